"""A Raspberry Pi's own verdict on its power supply."""

from contextlib import suppress

from hw.board import Board


def undervoltage(board: Board) -> bool:
    """False on a board that cannot tell."""
    for path in board.glob("/sys/class/hwmon/hwmon*/name"):
        with suppress(OSError):
            if board.read_text(path).strip() == "rpi_volt":
                return board.read_text(path.removesuffix("name") + "in0_lcrit_alarm").strip() == "1"
    return False
