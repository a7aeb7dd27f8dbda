"""TI INA219: a pack's volts and current. The charge is estimated from the volts."""

from hw import lithium
from hw.driver import Absent
from hw.gauge import Gauge
from hw.i2c import I2cChip
from hw.wiring import AUTO, Wiring

ADDRESSES = (0x40, 0x41, 0x42, 0x43, 0x44, 0x45)

CONFIG, SHUNT_VOLTS, BUS_VOLTS = 0x00, 0x01, 0x02
CONFIG_AT_POWER_ON = b"\x39\x9f"  # 32 V, ±320 mV, continuous: just what is wanted
CHARGING_SHUNT_V = 0.001  # 10 mA through 0.1 Ω, 100 mA through 0.01 Ω


def identify(chip: I2cChip, wiring: Wiring) -> "Ina219":
    # It has no ID, and servo drivers and humidity sensors share its addresses.
    if chip.read(CONFIG, 2) != CONFIG_AT_POWER_ON and wiring.battery == AUTO:
        raise Absent(
            f"The chip at {chip.where} does not read like an INA219.",
            'If it is one, set devices.battery = "ina219" and devices.battery_address.',
        )
    # Never guessed: a 9 V supply would pass for three flat cells, and Potato would shut down.
    if wiring.battery_cells is None:
        raise Absent(
            f"There is an INA219 at {chip.where}, but Potato does not know what it measures.",
            "Set devices.battery_cells to the number of lithium cells in series.",
        )
    return Ina219(chip, wiring.battery_cells, wiring.battery_shunt_reversed)


class Ina219(Gauge):
    name = "INA219"

    def __init__(self, chip: I2cChip, cells: int, shunt_reversed: bool) -> None:
        super().__init__(chip, cells)
        self._volts_per_shunt_count = -10e-6 if shunt_reversed else 10e-6

    def measure(self) -> tuple[float, float, bool]:
        # Not the current register: that needs a calibration, which a load spike can erase.
        shunt_v = self._word(SHUNT_VOLTS, signed=True) * self._volts_per_shunt_count
        volts = (self._word(BUS_VOLTS) >> 3) * 0.004
        return volts, lithium.cell_percent(volts / self._cells), shunt_v > CHARGING_SHUNT_V
