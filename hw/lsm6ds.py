"""ST LSM6DS3 and LSM6DSOX: acceleration and rotation. They differ only in their FIFOs."""

import math
import struct

from hw.driver import Absent
from hw.fifo import GRAVITY_M_S2, Counts, FifoImu
from hw.i2c import I2cChip
from hw.wiring import Wiring

ADDRESSES = (0x6A, 0x6B)

WHO_AM_I, CTRL1_XL, CTRL2_G, CTRL3_C = 0x0F, 0x10, 0x11, 0x12
FIFO_MODE, FIFO_STATUS = 0x0A, 0x3A
DS3_FIFO_DECIMATION, DS3_FIFO_DATA = 0x08, 0x3E
DSOX_FIFO_RATES, DSOX_FIFO_DATA = 0x09, 0x78

ACCEL_104_HZ_16_G, GYRO_104_HZ_2000_DEG_S = 0x44, 0x4C
BYPASS, CONTINUOUS, OVERRUN = 0x00, 0x06, 0x4000
GYRO_TAG, ACCEL_TAG = 1, 2


def identify(chip: I2cChip, wiring: Wiring) -> "Lsm6ds":
    match chip.read(WHO_AM_I, 1)[0]:
        case 0x69:
            return Lsm6ds3(chip, "LSM6DS3")
        case 0x6A:
            return Lsm6ds3(chip, "LSM6DS3TR-C")
        case 0x6C:
            return Lsm6dsox(chip, "LSM6DSOX")
        case other:
            raise Absent(f"The chip at {chip.where} has ID {other:#04x}, so it is no LSM6DS3 or LSM6DSOX.")


class Lsm6ds(FifoImu):
    period_s = 1 / 104
    m_s2_per_count = 0.488e-3 * GRAVITY_M_S2
    rad_s_per_count = math.radians(0.070)

    def reset(self) -> None:
        self.chip.write(CTRL3_C, 0x01)

    def configure(self) -> None:
        self.chip.write(CTRL3_C, 0x44)  # block update, auto-increment
        self.chip.write(CTRL1_XL, ACCEL_104_HZ_16_G)
        self.chip.write(CTRL2_G, GYRO_104_HZ_2000_DEG_S)

    def configured(self) -> bool:
        return self.chip.read(CTRL1_XL, 1)[0] == ACCEL_104_HZ_16_G


class Lsm6ds3(Lsm6ds):
    def restart_fifo(self) -> None:
        self.chip.write(FIFO_MODE, BYPASS)
        self.chip.write(DS3_FIFO_DECIMATION, 0x09)  # both sensors, every sample
        self.chip.write(FIFO_MODE, 0x20 | CONTINUOUS)  # at 104 Hz

    def drain(self) -> list[Counts] | None:
        status, next_of_six = struct.unpack("<2H", self.chip.read(FIFO_STATUS, 4))
        if status & OVERRUN:
            return None
        skipped = -(next_of_six & 0x3FF) % 6  # the words are untagged: rotation, then acceleration
        frames = ((status & 0xFFF) - skipped) // 6
        if frames <= 0:
            return []
        data = self.chip.read(DS3_FIFO_DATA, 2 * skipped + 12 * frames)[2 * skipped :]
        return [words[3:] + words[:3] for words in struct.iter_unpack("<6h", data)]


class Lsm6dsox(Lsm6ds):
    def restart_fifo(self) -> None:
        self.chip.write(FIFO_MODE, BYPASS)
        self.chip.write(DSOX_FIFO_RATES, 0x44)  # both sensors at 104 Hz
        self.chip.write(FIFO_MODE, CONTINUOUS)
        self._halves: dict[int, list[int]] = {}

    def drain(self) -> list[Counts] | None:
        status = int.from_bytes(self.chip.read(FIFO_STATUS, 2), "little")
        if status & OVERRUN:
            return None
        data = self.chip.read(DSOX_FIFO_DATA, 7 * (status & 0x3FF)) if status & 0x3FF else b""
        frames: list[Counts] = []
        for tag, *axes in struct.iter_unpack("<B3h", data):
            self._halves[tag >> 3] = axes  # the other half of a sample may come with the next poll
            if GYRO_TAG in self._halves and ACCEL_TAG in self._halves:
                frames.append(self._halves.pop(ACCEL_TAG) + self._halves.pop(GYRO_TAG))
        return frames
