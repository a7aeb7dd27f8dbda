"""Starting and stopping the robot, and knowing whether it came up."""

import select
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from deploy.layout import Layout
from deploy.steps import SetupError, Steps

UNIT = "potato.service"
ENABLED = (UNIT, "potato-poweroff.path")
READY_PATIENCE_S = 300
# The models load after READY, and a version that dies there is no better than one that never starts.
SETTLE_S = 15


class Systemd:
    def __init__(self, steps: Steps) -> None:
        self._steps = steps

    def stop(self) -> None:
        if _property("LoadState") == "loaded":
            self._steps.run("systemctl", "stop", UNIT)

    def is_running(self) -> bool:
        return _property("ActiveState") == "active"

    def start(self, settle_s: float = SETTLE_S) -> None:
        self._steps.run("systemctl", "daemon-reload")
        try:
            self._steps.run("systemctl", "start", *ENABLED)
        except SetupError:
            raise SetupError(f"Potato did not become ready: see `journalctl -u {UNIT}`.") from None
        if not self._steps.dry_run:
            first = _property("MainPID")
            time.sleep(settle_s)
            if not self.is_running() or _property("MainPID") != first:
                raise SetupError(f"Potato started and then died: see `journalctl -u {UNIT}`.")


class Trial:
    """Under another root there is no systemd to ask, so the robot is run once as systemd would run it."""

    def __init__(self, steps: Steps, layout: Layout) -> None:
        self._steps, self._layout = steps, layout

    def stop(self) -> None:
        """A trial leaves nothing running."""

    def is_running(self) -> bool:
        return self._layout.current.exists()

    def start(self) -> None:
        if self._steps.dry_run:
            return
        with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as ear:
            address = Path(folder, "notify")
            ear.bind(str(address))
            address.chmod(0o666)
            address.parent.chmod(0o711)
            with subprocess.Popen(
                [*self._layout.as_user(), self._layout.potato, "run"],
                env=self._layout.user_environment() | {"NOTIFY_SOCKET": str(address)},
                cwd=self._layout.home,
                stdin=subprocess.DEVNULL,
            ) as robot:
                try:
                    ready = _hears_ready(ear, robot)
                finally:
                    robot.terminate()
        if not ready:
            raise SetupError("Potato did not become ready. Its own words are above.")


def _hears_ready(ear: socket.socket, robot: "subprocess.Popen[bytes]") -> bool:
    for _ in range(READY_PATIENCE_S * 10):
        if select.select([ear], [], [], 0.1)[0] and b"READY=1" in ear.recv(4096).split():
            return True
        if robot.poll() is not None:
            break
    return False


def _property(name: str) -> str:
    command = ["systemctl", "show", "--value", f"--property={name}", UNIT]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()
