"""An I²C bus that takes smbus2's real messages, and the shapes that chips on it share."""

import ctypes
import errno
import os
from collections.abc import Mapping
from typing import ClassVar, Literal, Protocol

from smbus2 import i2c_msg

from hw.emulated.cable import Cable, Failure
from hw.emulated.world import World

_READ = 0x0001  # I2C_M_RD


class Chip(Protocol):
    def power_on(self) -> None: ...

    def write(self, data: bytes) -> None: ...

    def read(self, length: int) -> bytes: ...


class Socket:
    """A chip on its cable. `written` keeps the first writes, for checking what probing did."""

    def __init__(self, chip: Chip, cable: Cable) -> None:
        self.chip = chip
        self.written: list[bytes] = []
        self.cable = cable
        self._power_ups = -1

    def transfer(self, message: i2c_msg) -> None:
        self.cable.require(errno.EREMOTEIO)
        if self._power_ups != self.cable.power_ups:
            self._power_ups = self.cable.power_ups
            self.chip.power_on()
        if message.flags & _READ:
            ctypes.memmove(message.buf, self.cable.carry(self.chip.read(message.len)), message.len)
        else:
            if len(self.written) < 100:
                self.written.append(bytes(message))
            self.chip.write(bytes(message))


class Bus:
    def __init__(self, sockets: Mapping[int, Socket]) -> None:
        self._sockets = sockets

    def i2c_rdwr(self, *i2c_msgs: i2c_msg) -> None:
        if any(socket.cable.failure is Failure.ZEROS for socket in self._sockets.values()):
            return  # a read's buffer starts as zeros
        for message in i2c_msgs:
            if message.addr not in self._sockets:
                raise OSError(errno.EREMOTEIO, os.strerror(errno.EREMOTEIO))
            self._sockets[message.addr].transfer(message)

    def close(self) -> None:
        pass


class WordChip:
    """A chip of 16-bit registers behind a pointer."""

    byte_order: ClassVar[Literal["big", "little"]] = "big"
    at_power_on: ClassVar[Mapping[int, int]] = {}

    def __init__(self, world: World) -> None:
        self.world = world
        self.power_on()

    def power_on(self) -> None:
        self.registers = dict(self.at_power_on)
        self._pointer = 0
        self._changed_at = self.world.now()

    @property
    def running_s(self) -> float:
        """Time since power-on or the last change of settings, which a conversion needs."""
        return self.world.now() - self._changed_at

    def write(self, data: bytes) -> None:
        self._pointer = data[0]
        if len(data) == 3:
            self.registers[self._pointer] = int.from_bytes(data[1:], self.byte_order)
            self._changed_at = self.world.now()

    def read(self, length: int) -> bytes:
        word = self.measurements().get(self._pointer, self.registers.get(self._pointer, 0))
        return (word & 0xFFFF).to_bytes(2, self.byte_order).ljust(length, b"\xff")[:length]

    def measurements(self) -> Mapping[int, int]:
        return {}
