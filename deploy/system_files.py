"""The files that the installer owns outside /opt/potato."""

import shlex
import subprocess
from pathlib import Path

from deploy.board import Board
from deploy.layout import USER, Layout
from deploy.source import SYSTEMD
from deploy.steps import Steps

UNITS = ("potato.service", "potato-poweroff.path", "potato-poweroff.service", "media-potato.mount")
SYSUSERS = "etc/sysusers.d/potato.conf"
SUDOERS = "etc/sudoers.d/potato"
_RULES = "etc/udev/rules.d/70-potato.rules"
_MODULES = "etc/modules-load.d/potato.conf"
_JETSON = "etc/systemd/system/potato.service.d/jetson.conf"
_LAUNCHER = "usr/local/bin/potato"
_COMPLETIONS = {
    "bash": "usr/local/share/bash-completion/completions/potato",
    "zsh": "usr/local/share/zsh/site-functions/_potato",
    "fish": "usr/local/share/fish/vendor_completions.d/potato.fish",
}
_MODES = {_LAUNCHER: 0o755, SUDOERS: 0o440}
_VERSIONED = (
    *(f"etc/systemd/system/{unit}" for unit in UNITS),
    *_COMPLETIONS.values(),
    _RULES,
    _MODULES,
    _JETSON,
    _LAUNCHER,
)

Files = dict[str, bytes]


def wanted(layout: Layout, board: Board, release: Path) -> Files:
    files = {f"etc/systemd/system/{unit}": (SYSTEMD / unit).read_bytes() for unit in UNITS}
    files[_RULES] = (SYSTEMD / "potato.rules").read_bytes()
    files[_MODULES] = b"i2c-dev\n"
    if board is Board.JETSON:
        files[_JETSON] = (SYSTEMD / "jetson.conf").read_bytes()
    python, root = shlex.quote(str(layout.current / "bin/python")), shlex.quote(str(layout.root))
    files[_LAUNCHER] = f'#!/bin/sh\nPOTATO_ROOT={root} exec {python} -I -m deploy.launcher "$@"\n'.encode()
    return files | {name: _completion(release, shell) for shell, name in _COMPLETIONS.items()}


def present(layout: Layout) -> Files:
    return {name: (layout.root / name).read_bytes() for name in _VERSIONED if (layout.root / name).exists()}


def lay_out(steps: Steps, layout: Layout, files: Files) -> None:
    """Makes these the only ones."""
    for name in _VERSIONED:
        if name in files:
            steps.write(layout.root / name, files[name], _MODES.get(name, 0o644))
        else:
            steps.remove(layout.root / name)


def admit(steps: Steps, layout: Layout, owners: list[str]) -> None:
    """Lets these people act as Potato's user, and as nobody else."""
    rule = (
        "# Lets the `potato` command run as the robot's own user. Its arguments can be conversation.\n"
        f"Defaults>{USER} !log_allowed\n"
        f"{', '.join(owners)} ALL=({USER}) NOPASSWD: ALL\n"
    )
    steps.write(layout.root / SUDOERS, rule.encode(), _MODES[SUDOERS])


def _completion(release: Path, shell: str) -> bytes:
    program = release / "bin/potato"
    if not program.exists():  # a dry run
        return b""
    env = {"_POTATO_COMPLETE": f"{shell}_source", "PATH": "/usr/bin:/bin"}
    return subprocess.run([program], env=env, stdout=subprocess.PIPE).stdout
