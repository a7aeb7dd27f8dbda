"""Vishay VEML7700: light. Its registers are 16 bits, little-endian."""

from collections.abc import Sequence

from hw.driver import Absent
from hw.i2c import I2cChip
from hw.readings import Light, Sense
from hw.wiring import AUTO, Wiring

ADDRESSES = (0x10,)

ALS_CONF, ALS, ID = 0x00, 0x04, 0x07
EIGHTH_GAIN_100_MS = b"\x00\x10"
# Its response bends above 1,000 lux. That is left uncorrected, as nothing is felt beyond 100.
LUX_PER_COUNT = 0.0042 * (800 / 100) * (2 / (1 / 8))
FIRST_MEASUREMENT_S = 0.25


def identify(chip: I2cChip, wiring: Wiring) -> "Veml7700":
    if chip.read(ID, 2)[0] != 0x81 and wiring.light == AUTO:
        raise Absent(
            f"The chip at {chip.where} lacks a VEML7700's ID.",
            'If it is one, set devices.light = "veml7700".',
        )
    return Veml7700(chip)


class Veml7700:
    name = "VEML7700"
    senses = (Sense.LIGHT,)
    interval_s = 0.5

    def __init__(self, chip: I2cChip) -> None:
        self._chip = chip

    def open(self, now: float) -> None:
        self._chip.write(ALS_CONF, *EIGHTH_GAIN_100_MS)
        self._started_at = now

    def poll(self, now: float) -> Sequence[Light]:
        if now - self._started_at < FIRST_MEASUREMENT_S:
            return ()
        counts = int.from_bytes(self._chip.read(ALS, 2), "little")
        if self._chip.read(ALS_CONF, 2) != EIGHTH_GAIN_100_MS:  # it restarts shut down, and reads zero
            raise self._chip.garbled(self.name)
        return (Light(now, counts * LUX_PER_COUNT),)

    def close(self) -> None:
        self._chip.close()
