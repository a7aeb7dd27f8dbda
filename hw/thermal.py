"""The hottest of the kernel's thermal zones."""

from collections.abc import Sequence
from contextlib import suppress

from hw.board import Board
from hw.driver import Absent, DeviceError, Silence
from hw.readings import Sense, Temperature

_DUMMY_ZONES = ("PMIC-Die",)  # on Jetsons it always says 100 °C


class Thermal:
    name = "thermal zones"
    senses = (Sense.HEAT,)
    interval_s = 2.0

    def __init__(self, board: Board) -> None:
        self._board = board
        self._zones = [
            path.removesuffix("type") + "temp"
            for path in board.glob("/sys/class/thermal/thermal_zone*/type")
            if board.read_text(path).strip() not in _DUMMY_ZONES
        ]
        if not self._zones:
            raise Absent("This computer has no thermal zones.")

    def open(self, now: float) -> None:
        self._silence = Silence(now, 5.0)

    def poll(self, now: float) -> Sequence[Temperature]:
        possible = []
        for zone in self._zones:
            with suppress(OSError, ValueError):  # one that is powered down fails to read, or says -256 °C
                if -40 <= (celsius := int(self._board.read_text(zone)) / 1000) <= 125:
                    possible.append(celsius)
        if self._silence.too_long(now, heard=bool(possible)):
            raise DeviceError("No thermal zone gives a temperature.", "Look in /sys/class/thermal.")
        return (Temperature(now, max(possible)),) if possible else ()

    def close(self) -> None:
        pass
