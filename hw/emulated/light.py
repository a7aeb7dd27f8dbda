"""Lux meters, which read zero until they have been started and have had time to measure."""

from collections.abc import Mapping
from typing import ClassVar

from hw.emulated.i2c import WordChip
from hw.emulated.world import World


class Bh1750:
    """It has no registers: every byte written is a command."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.power_on()

    def power_on(self) -> None:
        self._counts = 0
        self._measuring_since: float | None = None
        self._counts_per_lux = 1.2

    def write(self, data: bytes) -> None:
        self._measure()
        for command in data:
            if command == 0x00:
                self._measuring_since = None
            elif command == 0x07:
                self._counts = 0
            elif command in (0x10, 0x11):
                self._measuring_since = self._world.now()
                self._counts_per_lux = 1.2 if command == 0x10 else 2.4

    def read(self, length: int) -> bytes:
        self._measure()
        return self._counts.to_bytes(2, "big").ljust(length, b"\xff")[:length]

    def _measure(self) -> None:
        if self._measuring_since is not None and self._world.now() - self._measuring_since >= 0.18:
            self._counts = min(0xFFFF, round(self._world.lux * self._counts_per_lux))


class Veml7700(WordChip):
    byte_order = "little"
    at_power_on: ClassVar[Mapping[int, int]] = {0x00: 0x0001, 0x07: 0xC481}  # shut down

    def measurements(self) -> Mapping[int, int]:
        config = self.registers[0x00]
        gain = (1, 2, 1 / 8, 1 / 4)[config >> 11 & 3]
        integration_ms = {0x0: 100, 0x1: 200, 0x2: 400, 0x3: 800, 0x8: 50, 0xC: 25}[config >> 6 & 0xF]
        if config & 1 or self.running_s < 2 * integration_ms / 1000:
            return {}
        return {0x04: min(0xFFFF, round(self.world.lux / (0.0042 * 800 / integration_ms * 2 / gain)))}
