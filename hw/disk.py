"""Free space where Potato keeps its memories."""

from collections.abc import Sequence
from pathlib import Path

from hw.board import Board
from hw.readings import Disk, Sense


class FreeDisk:
    name = "the home's file system"
    senses = (Sense.DISK,)
    interval_s = 5.0

    def __init__(self, board: Board, home: Path) -> None:
        self._board = board
        self._home = home

    def open(self, now: float) -> None:
        pass

    def poll(self, now: float) -> Sequence[Disk]:
        return (Disk(now, self._board.free_bytes(self._home)),)

    def close(self) -> None:
        pass
