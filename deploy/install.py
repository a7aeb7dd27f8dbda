"""Installs Potato as a service that starts with the board. Run it again to update or to repair."""

import argparse
import os
import platform
import pwd
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from deploy import boot, packages, release, system_files
from deploy.board import Board, find_board, profile_for
from deploy.environment import user_cache
from deploy.layout import SYSTEM_PATH, Layout
from deploy.service import ENABLED, Systemd, Trial
from deploy.source import SYSTEMD
from deploy.steps import SetupError, Steps, exit_after, say
from deploy.update import Update

JETSON_CONSOLE = "nvgetty.service"  # a login on the header UART


@dataclass(frozen=True)
class Installer:
    steps: Steps
    layout: Layout
    board: Board

    def install(self, owners: list[str], profile: str | None) -> None:
        steps, layout = self.steps, self.layout
        say(f"Installing Potato on a {self.board.value}.")
        if layout.is_live:
            packages.install_missing(steps, packages.TO_SERVE)
        new = release.build(steps, layout, self.board, _callers_caches())
        self._make_user(owners, profile or profile_for(self.board))
        update = Update(steps, layout, self._service())
        steps.begin("Fetching the models")
        update.as_user(new / "bin/potato", "models", "pull")
        try:
            update.switch_to(new, system_files.wanted(layout, self.board, new))
        finally:
            release.remove_others(steps, layout, layout.current.resolve())
        self._systemctl("enable", *ENABLED)
        needs_reboot = self._open_buses()
        if not steps.dry_run:
            say("Potato is installed. Next: `potato setup`, and then `potato doctor`.")
            if needs_reboot:
                say("Reboot first, to turn on I²C and the UART.")

    def uninstall(self) -> None:
        steps, layout = self.steps, self.layout
        steps.begin("Removing the service")
        self._service().stop()
        if enabled := [unit for unit in ENABLED if (layout.units / unit).exists()]:
            self._systemctl("disable", *(["--now"] if layout.is_live else []), *enabled)
        if self.board is Board.JETSON:
            self._systemctl("unmask", JETSON_CONSOLE)
        system_files.lay_out(steps, layout, {})
        for name in (system_files.SUDOERS, system_files.SYSUSERS):
            steps.remove(layout.root / name)
        boot.undo(steps, layout.root)
        for folder in (layout.program, layout.cache):
            steps.remove(folder)
        if layout.is_live:
            steps.run("systemctl", "daemon-reload")
        say(f"The memories and models stay in {layout.home}, and the config in {layout.config.parent}.")

    def _make_user(self, owners: list[str], profile: str) -> None:
        steps, layout = self.steps, self.layout
        steps.begin("Making the service's user and folders")
        steps.write(layout.root / system_files.SYSUSERS, (SYSTEMD / "potato.sysusers").read_bytes())
        steps.run("systemd-sysusers", f"--root={layout.root}", "potato.conf")
        if not os.path.lexists(layout.config):
            steps.write(layout.config, f'[models]\nprofile = "{profile}"\n'.encode())
        # Models and config are open to all, for `potato sense` and the like. What Potato knows is not.
        steps.run("install", "-d", "-m", "755", layout.home, layout.config.parent)
        steps.run("install", "-d", "-m", "700", layout.agents, layout.private)
        steps.run("chown", "-R", layout.user_ids(), layout.home, layout.config.parent)
        if owners:
            system_files.admit(steps, layout, owners)

    def _open_buses(self) -> bool:
        steps = self.steps
        steps.begin("Opening the buses to it")
        if self.board is Board.JETSON:
            self._systemctl("mask", *(["--now"] if self.layout.is_live else []), JETSON_CONSOLE)
        if self.layout.is_live:
            if self.board is not Board.OTHER:
                steps.run("modprobe", "i2c-dev")
            steps.run("udevadm", "control", "--reload")
            steps.run("udevadm", "trigger", *(f"--subsystem-match={s}" for s in ("i2c-dev", "gpio", "tty")))
        return boot.enable_buses(steps, self.layout.root, self.board)

    def _service(self) -> Systemd | Trial:
        return Systemd(self.steps) if self.layout.is_live else Trial(self.steps, self.layout)

    def _systemctl(self, *arguments: str) -> None:
        root = [] if self.layout.is_live else [f"--root={self.layout.root}"]
        self.steps.run("systemctl", "--quiet", *root, *arguments)


def _callers_caches() -> list[Path]:
    caller = os.environ.get("SUDO_USER")
    return [user_cache(), *(Path(p.pw_dir, ".cache/potato") for p in pwd.getpwall() if p.pw_name == caller)]


def _login(name: str) -> str:
    # It goes into a sudoers file, where a syntax error locks everybody out and capitals name an alias.
    if not re.fullmatch(r"[a-z_][a-z0-9_.-]*", name):
        raise argparse.ArgumentTypeError(f"{name!r} is not a login name")
    return name


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="install.sh", description=__doc__)
    option = parser.add_argument
    option("--dry-run", action="store_true", help="show what would be done, and change nothing")
    option("--uninstall", action="store_true", help="remove the service, and keep the memories and config")
    option(
        "--owner",
        action="append",
        type=_login,
        metavar="LOGIN",
        help="who may use `potato` without a password; may be repeated (default: whoever first ran sudo)",
    )
    option("--profile", choices=["standard", "small"], help="for a first install (default: by board and RAM)")
    option(
        "--root", type=Path, default="/", metavar="DIR", help="try it in a folder, leaving this machine alone"
    )
    return parser


def _run(options: argparse.Namespace) -> None:
    layout = Layout(options.root.resolve())
    if not options.dry_run:
        if os.geteuid():
            raise SetupError("The installer needs root. Run it with sudo, or add --dry-run to see its plan.")
        if layout.is_live and not Path("/run/systemd/system").is_dir():
            raise SetupError("systemd is not running here. Use `make run`, or try the install with --root.")
    if sys.maxsize < 2**32:
        raise SetupError(f"Potato needs a 64-bit system, and this {platform.machine()} one is 32-bit.")
    os.umask(0o022)
    for name in [name for name in os.environ if name.startswith("POTATO_")]:
        del os.environ[name]  # the service will not see them, so the install must not follow them
    os.environ["PATH"] = f"{os.environ.get('PATH', '')}:{SYSTEM_PATH}".lstrip(":")
    installer = Installer(Steps(options.dry_run), layout, find_board(layout.root))
    if options.uninstall:
        installer.uninstall()
        return
    caller = os.environ.get("SUDO_USER", "root")
    first = caller != "root" and not os.path.lexists(layout.root / system_files.SUDOERS)
    try:
        owners = options.owner or ([_login(caller)] if first else [])
    except argparse.ArgumentTypeError as error:
        raise SetupError(f"{error}. Name the owner with --owner.") from None
    installer.install(owners, options.profile)


def main() -> None:
    options = _parser().parse_args()
    exit_after(lambda: _run(options))
