"""A temporary root with two people in it: ana, who owns the robot, and bo, who does not."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from deploy import llama, source
from deploy.board import find_board
from deploy.environment import Toolbox, user_cache
from deploy.layout import SYSTEM_PATH, Layout
from deploy.steps import Steps
from potato.runtime.serving import client
from tests.support import wait_until

CHECKOUT = Path(__file__).parents[2]
INSTALLER = CHECKOUT / "deploy/install.sh"
PI_4 = b"raspberrypi,4-model-b\0brcm,bcm2711\0"
PI_5 = b"raspberrypi,5-model-b\0brcm,bcm2712\0"
JETSON = b"nvidia,p3768-0000+p3767-0005\0nvidia,tegra234\0"
CONFIG_TXT = b"dtparam=audio=on\n\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n"
CMDLINE_TXT = b"console=serial0,115200 console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait\n"
PEOPLE = {"root": 0, "ana": 61001, "bo": 61002}

# The root's accounts stand in for this machine's, for this one process and its children.
_ENTER = """
for name in passwd group shadow sudoers.d; do mount --bind "$0/etc/$name" "/etc/$name" || exit; done
exec "$@"
"""


def uv(*arguments):
    Toolbox(Steps(), user_cache()).uv(*arguments)


def llama_wheel():
    found = llama.Build.for_this_machine(source.LOCK, find_board()).cached(user_cache())
    assert found, "run `make test`, which compiles llama.cpp once for all these tests"
    return found


def fill(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)


def board_root(root, compatible):
    boot = {"boot/firmware/config.txt": CONFIG_TXT, "boot/firmware/cmdline.txt": CMDLINE_TXT}
    fill(root, {"proc/device-tree/compatible": compatible} | (boot if compatible != JETSON else {}))
    return root


class Machine:
    def __init__(self, root, installer):
        llama_wheel()
        self._installer = installer
        self.root, self.layout = board_root(root, PI_4), Layout(root)
        tables = {
            "passwd": "{0}:x:{1}:{1}::{2}/home/{0}:/bin/sh\n",
            "group": "{0}:x:{1}:\n",
            "shadow": "{0}:*:20000:0:99999:7:::\n",
        }
        for table, row in tables.items():
            fill(root, {f"etc/{table}": "".join(row.format(*each, root) for each in PEOPLE.items()).encode()})
        for name, uid in PEOPLE.items():
            self.home(name).mkdir(0o700, parents=True)
            os.chown(self.home(name), uid, uid)

    def home(self, who):
        return self.root / "home" / who

    def install(self, *arguments, installer=None):
        # To save time: uv and its downloads are shared, and modules are compiled only as they are needed.
        self.layout.cache.mkdir(parents=True, exist_ok=True)
        if not (tools := self.layout.cache / "tools").exists() and (user_cache() / "tools").exists():
            tools.symlink_to(user_cache() / "tools")
        env = os.environ | {"UV_CACHE_DIR": str(user_cache().with_name("uv")), "UV_COMPILE_BYTECODE": "0"}
        line = [installer or self._installer, "--root", self.root, *arguments]
        return subprocess.run(line, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True)

    def run(self, who, *command, **variables):
        """As over ssh: in their home, with nothing of ours in the environment."""
        login = ["setpriv", f"--reuid={who}", f"--regid={who}", "--init-groups", *command]
        return subprocess.run(
            ["unshare", "--mount", "sh", "-c", _ENTER, self.root, *login],
            env={
                "HOME": str(self.home(who)),
                "PATH": f"{self.root}/usr/local/bin:{SYSTEM_PATH}",
                **variables,
            },
            cwd=self.home(who),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            start_new_session=True,
        )

    def potato(self, who, *arguments):
        done = self.run(who, "potato", *arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def memories(self):
        return [memory["text"] for memory in self.potato("ana", "memory", "list")["memories"]]

    @contextmanager
    def running(self):
        layout = self.layout
        env = {
            "POTATO_ROOT": str(self.root),
            "NOTIFY_SOCKET": str(self.root / "unheard"),
            "PATH": SYSTEM_PATH,
        }
        line = [*layout.as_user(), layout.potato, "run"]
        with subprocess.Popen(line, env=env | {"HOME": str(layout.home)}, cwd=layout.home) as robot:
            try:
                wait_until(
                    lambda: robot.poll() is not None or client.is_running(layout.agents / "potato/socket")
                )
                yield
            finally:
                robot.terminate()
