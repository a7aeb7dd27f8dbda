"""Turns on a Pi's I²C bus and header UART, in a way that can be undone."""

import re
from pathlib import Path

from deploy.board import Board
from deploy.steps import Steps

_BEGIN, _END, _TAKEN = "# Potato: begin", "# Potato: end", "# Taken out of cmdline.txt:"
_BLOCK = re.compile(rf"^{_BEGIN}\r?$.*?^{_END}\r?$\n?", re.MULTILINE | re.DOTALL)
_SERIAL_CONSOLE = re.compile(r"console=(serial0|ttyAMA0|ttyS0)\b")
# On a Pi 5, enable_uart would send the kernel's messages down the header, into the GPS.
_UART = {Board.PI_5: "dtparam=uart0=on", Board.OLDER_PI: "enable_uart=1"}


def enable_buses(steps: Steps, root: Path, board: Board) -> bool:
    """True if something changed, which takes a reboot."""
    if board not in _UART or not (folder := _boot_folder(root)):
        return False
    config, words = _read(folder)
    consoles = [word for word in words if _SERIAL_CONSOLE.match(word)]
    taken = " ".join([_TAKEN, *(consoles or _taken(config))])
    # [all] ends whichever section the file finished in.
    block = "\n".join([_BEGIN, "[all]", "dtparam=i2c_arm=on", _UART[board], taken, _END, ""])
    if _BLOCK.search(config):
        config = _BLOCK.sub(lambda _: block, config)
    else:
        config += block if config.endswith("\n") else f"\n{block}"
    changed = steps.write(folder / "config.txt", config.encode("latin-1"))
    if consoles:
        _write_cmdline(steps, folder, [word for word in words if word not in consoles])
    return changed or bool(consoles)


def undo(steps: Steps, root: Path) -> None:
    if not (folder := _boot_folder(root)):
        return
    config, words = _read(folder)
    if gone := [console for console in _taken(config) if console not in words]:
        _write_cmdline(steps, folder, gone + words)
    steps.write(folder / "config.txt", _BLOCK.sub("", config).encode("latin-1"))


def _boot_folder(root: Path) -> Path | None:
    """Since Bookworm, /boot/config.txt is only a note that says where the file has gone."""
    folders = (root / "boot/firmware", root / "boot")
    return next((f for f in folders if (f / "config.txt").exists() and (f / "cmdline.txt").exists()), None)


def _read(folder: Path) -> tuple[str, list[str]]:
    """Latin-1 gives every byte back as it was."""
    config, cmdline = (
        (folder / name).read_bytes().decode("latin-1") for name in ("config.txt", "cmdline.txt")
    )
    return config, cmdline.rstrip("\r\n").split(" ")


def _taken(config: str) -> list[str]:
    return " ".join(re.findall(rf"^{_TAKEN}(.*)", config, re.MULTILINE)).split()


def _write_cmdline(steps: Steps, folder: Path, words: list[str]) -> None:
    steps.write(folder / "cmdline.txt", f"{' '.join(words)}\n".encode("latin-1"))
