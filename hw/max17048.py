"""Maxim MAX17048: the charge of one lithium cell."""

from hw.driver import Absent
from hw.gauge import Gauge
from hw.i2c import I2cChip
from hw.wiring import Wiring

ADDRESSES = (0x36,)

VCELL, SOC, VERSION, CRATE = 0x02, 0x04, 0x08, 0x16
CHARGING_PERCENT_PER_H = 1.0  # a resting cell's estimate creeps up more slowly than this


def identify(chip: I2cChip, wiring: Wiring) -> "Max17048":
    if int.from_bytes(chip.read(VERSION, 2), "big") & 0xFFF0 != 0x0010:
        raise Absent(f"The chip at {chip.where} is no MAX17048.")
    return Max17048(chip, cells=1)


class Max17048(Gauge):
    name = "MAX17048"

    def measure(self) -> tuple[float, float, bool]:
        percent, percent_per_h = self._word(SOC) / 256, self._word(CRATE, signed=True) * 0.208
        volts = self._word(VCELL) * 78.125e-6  # last, so that a bus that failed meanwhile shows in it
        return volts, percent, percent_per_h > CHARGING_PERCENT_PER_H
