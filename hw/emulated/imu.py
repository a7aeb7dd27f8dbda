"""Inertial chips: asleep until woken, sampling at the rate and range set, into FIFOs that overflow."""

import math
import random
import struct
from collections.abc import Iterator

from hw.emulated.world import GRAVITY_M_S2, World

_GYRO_BIAS_RAD_S = (0.012, -0.008, 0.005)
_NOISE = [random.Random(n).gauss(0.0, 1.0) for n in range(997)]
_ACCEL_NOISE_M_S2, _GYRO_NOISE_RAD_S = 0.02, 0.001


class _Imu:
    """A chip of byte registers behind a pointer. It catches up with the world whenever it is addressed."""

    def __init__(self, world: World, identity: int) -> None:
        self._world = world
        self.identity = identity
        self.rate_error = 0.0  # of its own oscillator, as a fraction
        self._sampled = 0
        self.power_on()

    def power_on(self) -> None:
        self.registers = bytearray(256)
        self.fifo = bytearray()
        self.overflowed = False
        self._pointer = 0
        self._sampled_at = self._world.now()

    def write(self, data: bytes) -> None:
        self._catch_up()
        self._pointer = data[0]
        for register, value in enumerate(data[1:], data[0]):
            self.registers[register] = value
            self._written(register, value)

    def read(self, length: int) -> bytes:
        self._catch_up()
        if self._pointer == self._fifo_register():
            data = bytes(self.fifo[:length])
            del self.fifo[:length]
            return data.ljust(length, b"\0")
        return bytes(self._value(register) for register in range(self._pointer, self._pointer + length))

    def _samples(self, rate_hz: float, per_g: float, per_deg_s: float) -> Iterator[list[int]]:
        """Counts since the last call: three of acceleration, three of rotation."""
        now = self._world.now()
        if not rate_hz:
            self._sampled_at = now
            return
        period_s = 1 / rate_hz / (1 + self.rate_error)
        due = int((now - self._sampled_at + 1e-7) / period_s)
        start, self._sampled_at = self._sampled_at, self._sampled_at + due * period_s
        per_m_s2, per_rad_s = per_g / GRAVITY_M_S2, math.degrees(per_deg_s)
        for n in range(max(0, due - 1000), due):  # more than any FIFO holds
            accel, gyro = self._world.motion_at(start + (n + 1) * period_s)
            self._sampled += 1
            noise = _NOISE[(at := self._sampled * 7 % 990) : at + 3]
            counts = [(a + e * _ACCEL_NOISE_M_S2) * per_m_s2 for a, e in zip(accel, noise, strict=True)]
            counts += [
                (w + bias + e * _GYRO_NOISE_RAD_S) * per_rad_s
                for w, bias, e in zip(gyro, _GYRO_BIAS_RAD_S, noise, strict=True)
            ]
            yield [max(-32768, min(32767, round(count))) for count in counts]

    def _push(self, data: bytes, capacity: int) -> None:
        self.fifo += data
        if len(self.fifo) > capacity:
            del self.fifo[:-capacity]
            self.overflowed = True

    def _catch_up(self) -> None:
        raise NotImplementedError

    def _fifo_register(self) -> int:
        raise NotImplementedError

    def _written(self, register: int, value: int) -> None:
        raise NotImplementedError

    def _value(self, register: int) -> int:
        raise NotImplementedError


class Mpu6050(_Imu):
    """Any other identity makes it one of the 6500 kind, with half the FIFO."""

    def __init__(self, world: World, identity: int = 0x68) -> None:
        super().__init__(world, identity)

    def power_on(self) -> None:
        super().power_on()
        self.registers[0x6B] = 0x40  # asleep
        self._deaf_until = -math.inf

    def write(self, data: bytes) -> None:
        super().write(data[:1] if self._world.now() < self._deaf_until else data)

    def _catch_up(self) -> None:
        r = self.registers
        base_hz = 8000 if r[0x1A] & 7 in (0, 7) else 1000
        running = not r[0x6B] & 0x40 and r[0x6A] & 0x40
        per_g, per_deg_s = 16384 >> (r[0x1C] >> 3 & 3), (131, 65.5, 32.8, 16.4)[r[0x1B] >> 3 & 3]
        for counts in self._samples(base_hz / (1 + r[0x19]) if running else 0, per_g, per_deg_s):
            words = counts[:3] * bool(r[0x23] & 0x08) + counts[3:] * (r[0x23] & 0x70 == 0x70)
            self._push(struct.pack(f">{len(words)}h", *words), 1024 if self.identity == 0x68 else 512)

    def _fifo_register(self) -> int:
        return 0x74

    def _written(self, register: int, value: int) -> None:
        if register == 0x6B and value & 0x80:
            self.power_on()
            self._deaf_until = self._world.now() + 0.09
        if register == 0x6A and value & 0x04:
            self.fifo.clear()
            self.registers[0x6A] &= ~0x04

    def _value(self, register: int) -> int:
        if register == 0x3A:  # cleared by reading
            overflowed, self.overflowed = self.overflowed, False
            return 0x10 * (overflowed and bool(self.registers[0x38] & 0x10))
        special = {0x72: len(self.fifo) >> 8, 0x73: len(self.fifo) & 0xFF, 0x75: self.identity}
        return special.get(register, self.registers[register])


class _Lsm6ds(_Imu):
    def _measure(self, fifo_on: bool) -> Iterator[list[int]]:
        accel, gyro = self.registers[0x10], self.registers[0x11]
        rate_hz = 6.5 * 2 ** (accel >> 4) if fifo_on and accel >> 4 and gyro >> 4 else 0
        milli_g, milli_deg_s = (0.061, 0.488, 0.122, 0.244)[accel >> 2 & 3], 8.75 * 2 ** (gyro >> 2 & 3)
        return self._samples(
            rate_hz if self.registers[0x0A] & 7 == 6 else 0, 1000 / milli_g, 1000 / milli_deg_s
        )

    def _written(self, register: int, value: int) -> None:
        if register == 0x12 and value & 0x01:
            self.power_on()
        if register == 0x0A and not value & 7:  # bypass mode
            self.fifo.clear()
            self.overflowed = False

    def _status(self, register: int, level: int) -> int:
        special = {0x0F: self.identity, 0x3A: level & 0xFF, 0x3B: level >> 8 | 0x40 * self.overflowed}
        return special.get(register, self.registers[register])


class Lsm6ds3(_Lsm6ds):
    """Its FIFO holds bare words, and a pattern register says which of the six is next."""

    def __init__(self, world: World, identity: int = 0x69) -> None:
        super().__init__(world, identity)

    def _catch_up(self) -> None:
        for counts in self._measure(self.registers[0x08] == 0x09 and self.registers[0x0A] >> 3 > 0):
            self._push(struct.pack("<6h", *counts[3:], *counts[:3]), 8190 if self.identity == 0x69 else 4094)

    def _fifo_register(self) -> int:
        return 0x3E

    def _value(self, register: int) -> int:
        words = len(self.fifo) // 2
        return -words % 6 if register == 0x3C else self._status(register, words)


class Lsm6dsox(_Lsm6ds):
    """Its FIFO holds entries of a tag and three words."""

    def __init__(self, world: World) -> None:
        super().__init__(world, 0x6C)

    def _catch_up(self) -> None:
        for counts in self._measure(self.registers[0x09] & 0x0F > 0 and self.registers[0x09] >> 4 > 0):
            slot = self._sampled % 4 << 1
            self._push(struct.pack("<B3hB3h", 0x08 | slot, *counts[3:], 0x10 | slot, *counts[:3]), 512 * 7)

    def _fifo_register(self) -> int:
        return 0x78

    def _value(self, register: int) -> int:
        return self._status(register, len(self.fifo) // 7)
