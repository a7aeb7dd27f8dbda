"""What the battery drivers share: a reading that no lithium pack could give is not a flat battery."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from hw import lithium
from hw.driver import DeviceError, Silence
from hw.i2c import I2cChip
from hw.readings import Battery, Sense


class Gauge(ABC):
    """Both chips measure from power-on, so nothing is ever written to them."""

    name: ClassVar[str]
    senses = (Sense.BATTERY,)
    interval_s = 2.0

    def __init__(self, chip: I2cChip, cells: int) -> None:
        self._chip = chip
        self._cells = cells

    def open(self, now: float) -> None:
        self._silence = Silence(now, 5.0)

    def poll(self, now: float) -> Sequence[Battery]:
        volts, percent, charging = self.measure()
        possible = lithium.possible(volts / self._cells)
        if self._silence.too_long(now, heard=possible):
            raise DeviceError(
                f"The {self.name} reads {volts:.2f} V, which {self._cells} lithium cell(s) cannot give.",
                "Check the battery's leads, and devices.battery_cells for an INA219.",
            )
        return (Battery(now, min(percent, 100.0), charging, volts),) if possible else ()

    def close(self) -> None:
        self._chip.close()

    @abstractmethod
    def measure(self) -> tuple[float, float, bool]:
        """Volts, percent, and whether it is charging."""

    def _word(self, register: int, *, signed: bool = False) -> int:
        return int.from_bytes(self._chip.read(register, 2), "big", signed=signed)
