"""InvenSense MPU6050 and its relatives: acceleration and rotation."""

import math
import struct

from hw.driver import Absent, DeviceError
from hw.fifo import GRAVITY_M_S2, Counts, FifoImu
from hw.i2c import I2cChip
from hw.wiring import Wiring

ADDRESSES = (0x68, 0x69)
IDENTITIES = {
    0x68: "MPU6050",
    0x70: "MPU6500",
    0x71: "MPU9250",
    0x73: "MPU9255",
    0x74: "MPU6515",
    0x98: "ICM20689",
}

SMPLRT_DIV, CONFIG, GYRO_CONFIG, ACCEL_CONFIG, ACCEL_CONFIG_2 = 0x19, 0x1A, 0x1B, 0x1C, 0x1D
FIFO_EN, INT_ENABLE, INT_STATUS = 0x23, 0x38, 0x3A
USER_CTRL, PWR_MGMT_1, FIFO_COUNT, FIFO_DATA, WHO_AM_I = 0x6A, 0x6B, 0x72, 0x74, 0x75

FULL_RANGE, OVERFLOW = 0x18, 0x10
FRAME = struct.Struct(">6h")
LARGEST_FIFO_BYTES = 4096


def identify(chip: I2cChip, wiring: Wiring) -> "Mpu6050":
    identity = chip.read(WHO_AM_I, 1)[0]
    if identity in IDENTITIES or identity == wiring.imu_id:
        return Mpu6050(chip, IDENTITIES.get(identity, f"MPU with ID {identity:#04x}"))
    # A DS3231 clock shares this address, and is no fault.
    raise (Absent if identity in (0x00, 0xFF) else DeviceError)(
        f"The chip at {chip.where} has ID {identity:#04x}, which is no MPU6050 that Potato knows.",
        f'If it was sold as one, set devices.imu_id = {identity:#04x}. If not, set devices.imu = "off".',
    )


class Mpu6050(FifoImu):
    period_s = 0.01
    m_s2_per_count = GRAVITY_M_S2 / 2048
    rad_s_per_count = math.radians(1 / 16.4)

    def reset(self) -> None:
        self.chip.write(PWR_MGMT_1, 0x80)

    def configure(self) -> None:
        self.chip.write(PWR_MGMT_1, 0x01)  # awake, on the gyroscope's clock
        self.chip.write(CONFIG, 0x03)  # a 44 Hz filter, which also makes the divider's base 1 kHz
        self.chip.write(SMPLRT_DIV, 9)
        self.chip.write(GYRO_CONFIG, FULL_RANGE)
        self.chip.write(ACCEL_CONFIG, FULL_RANGE)
        if self.name != "MPU6050":
            self.chip.write(ACCEL_CONFIG_2, 0x03)  # the relatives filter acceleration separately
        self.chip.write(INT_ENABLE, OVERFLOW)
        self.chip.write(FIFO_EN, 0x78)  # acceleration, then rotation

    def configured(self) -> bool:
        return self.chip.read(ACCEL_CONFIG, 1)[0] == FULL_RANGE

    def restart_fifo(self) -> None:
        self.chip.write(USER_CTRL, 0x00)  # it resets only while it is off
        self.chip.write(USER_CTRL, 0x04)
        self.chip.read(INT_STATUS, 1)  # clears the overflow flag
        self.chip.write(USER_CTRL, 0x40)

    def drain(self) -> list[Counts] | None:
        waiting = int.from_bytes(self.chip.read(FIFO_COUNT, 2), "big")
        if waiting > LARGEST_FIFO_BYTES:
            raise self.chip.garbled(self.name)
        whole = waiting - waiting % FRAME.size
        data = self.chip.read(FIFO_DATA, whole) if whole else b""
        # An overflow drops bytes, not frames, so nothing read since can be trusted.
        return None if self.chip.read(INT_STATUS, 1)[0] & OVERFLOW else list(FRAME.iter_unpack(data))
