"""ROHM BH1750: light. It has no registers and no ID, and every byte written to it is a command."""

from collections.abc import Sequence
from contextlib import suppress

from hw.driver import Absent, DeviceError
from hw.i2c import I2cChip
from hw.readings import Light, Sense
from hw.wiring import AUTO, Wiring

ADDRESSES = (0x23, 0x5C)

POWER_DOWN, POWER_ON, CLEAR, MEASURE_CONTINUOUSLY = 0x00, 0x01, 0x07, 0x10
COUNTS_PER_LUX = 1.2
MEASUREMENT_S = 0.18


def identify(chip: I2cChip, wiring: Wiring) -> "Bh1750":
    high, low = chip.receive(2)
    chip.check_line()
    # A port expander can share 0x23, and a command would switch its pins. It sends one byte over and over.
    if high == low != 0 and wiring.light == AUTO:
        raise Absent(
            f"The chip at {chip.where} does not read like a BH1750.",
            'If it is one, set devices.light = "bh1750".',
        )
    return Bh1750(chip)


class Bh1750:
    name = "BH1750"
    senses = (Sense.LIGHT,)
    interval_s = 0.5

    def __init__(self, chip: I2cChip) -> None:
        self._chip = chip

    def open(self, now: float) -> None:
        self._was_zero = False
        self._start(now)

    def poll(self, now: float) -> Sequence[Light]:
        if now - self._started_at < MEASUREMENT_S:
            return ()
        counts = int.from_bytes(self._chip.receive(2), "big")
        was_zero, self._was_zero = self._was_zero, counts == 0
        if counts == 0:
            # It also reads zero after a brown-out. Darkness is a zero that outlasts a fresh start.
            self._chip.check_line()
            self._start(now)
            if not was_zero:
                return ()
        return (Light(now, counts / COUNTS_PER_LUX),)

    def close(self) -> None:
        with suppress(DeviceError):  # left as at power-on, which is how probing knows it best
            self._chip.write(CLEAR)
            self._chip.write(POWER_DOWN)
        self._chip.close()

    def _start(self, now: float) -> None:
        self._chip.write(POWER_ON)
        self._chip.write(MEASURE_CONTINUOUSLY)
        self._started_at = now
