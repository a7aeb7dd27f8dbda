"""Battery gauges. Both run from power-on and need no setting up."""

from collections.abc import Mapping
from typing import ClassVar

from hw.emulated.i2c import WordChip
from hw.emulated.world import World
from hw.lithium import cell_volts


class Max17048(WordChip):
    at_power_on: ClassVar[Mapping[int, int]] = {0x08: 0x0012}

    def measurements(self) -> Mapping[int, int]:
        percent, percent_per_h = self.world.battery_percent, 25.0 if self.world.charging else -12.0
        return {
            0x02: round(cell_volts(percent) / 78.125e-6),
            0x04: round(percent * 256),
            0x16: round(percent_per_h / 0.208),
        }


class Ina219(WordChip):
    """Across a 0.1 Ω shunt, with current into the pack positive."""

    at_power_on: ClassVar[Mapping[int, int]] = {0x00: 0x399F}

    def __init__(self, world: World, cells: int) -> None:
        super().__init__(world)
        self._cells = cells

    def measurements(self) -> Mapping[int, int]:
        volts = self._cells * cell_volts(self.world.battery_percent)
        shunt_volts = 0.1 * (0.5 if self.world.charging else -0.8)
        return {0x01: round(shunt_volts / 10e-6), 0x02: round(volts / 0.004) << 3 | 0x02}
