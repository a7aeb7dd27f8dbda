"""Which computer this is."""

import os
from enum import Enum
from pathlib import Path

STANDARD_PROFILE_BYTES = 3.4e9  # a 4 GB board, less what its firmware keeps


class Board(Enum):
    PI_5 = "Raspberry Pi 5"
    OLDER_PI = "Raspberry Pi 4 or older"
    JETSON = "Jetson"
    OTHER = "computer that is neither a Pi nor a Jetson"

    @property
    def is_pi(self) -> bool:
        return self in (Board.PI_5, Board.OLDER_PI)


def find_board(root: Path = Path("/")) -> Board:
    tree = root / "proc/device-tree/compatible"
    compatible = tree.read_bytes() if tree.exists() else b""
    if b"raspberrypi," in compatible:
        return Board.PI_5 if b"brcm,bcm2712" in compatible else Board.OLDER_PI
    return Board.JETSON if b"nvidia,tegra" in compatible else Board.OTHER


def memory_bytes() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def profile_for(board: Board) -> str:
    return "small" if board is Board.OLDER_PI or memory_bytes() < STANDARD_PROFILE_BYTES else "standard"
