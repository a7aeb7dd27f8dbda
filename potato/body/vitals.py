"""The battery, the heat and the disk, and the stress that they cause."""

from collections import defaultdict

from hw.readings import Battery, Disk, Sense, Temperature
from potato.body.doubt import Doubt
from potato.core.config.body import BodyConfig
from potato.core.feelings import Cause

BATTERY_JUMP_PERCENT = 5.0
HEAT_JUMP_CELSIUS = 10.0
RECOVERED_BY_PERCENT = 5.0  # a battery's voltage rises again whenever the load eases
COOLED_BY_CELSIUS = 3.0
LEAST_VOLTS = 2.0  # no board runs on less, so such a reading is a loose wire


def battery_stress(battery: Battery) -> float:
    return 0.0 if battery.charging else _ramp(battery.percent, none_at=30, full_at=5)


def heat_stress(celsius: float) -> float:
    return _ramp(celsius, none_at=75, full_at=90)


def disk_stress(free_bytes: int) -> float:
    return _ramp(free_bytes, none_at=1e9, full_at=1e8)


def _ramp(value: float, *, none_at: float, full_at: float) -> float:
    return round(max(0.0, min(1.0, (value - none_at) / (full_at - none_at))), 6)


def _same_charge(a: Battery, b: Battery) -> bool:
    return abs(a.percent - b.percent) <= BATTERY_JUMP_PERCENT


def _same_heat(a: Temperature, b: Temperature) -> bool:
    return abs(a.celsius - b.celsius) <= HEAT_JUMP_CELSIUS


class Vitals:
    """Each is None while unknown. A jump is doubted, and so is a first reading that is alarming."""

    def __init__(self, config: BodyConfig) -> None:
        self._config = config
        self.stresses: list[Cause] = []
        self._low = self._hot = False
        self._batteries: dict[str, Battery] = {}
        self._battery_doubts: defaultdict[str, Doubt[Battery]] = defaultdict(lambda: Doubt(_same_charge))
        self._heat_doubt = Doubt(_same_heat)
        self._heat: Temperature | None = None
        self._disk: Disk | None = None

    @property
    def battery(self) -> Battery | None:
        """Where two parts measure it, the higher: a floating wire must not shut the robot down."""
        return max(self._batteries.values(), key=lambda battery: battery.percent, default=None)

    @property
    def celsius(self) -> float | None:
        return self._heat.celsius if self._heat else None

    @property
    def low(self) -> bool:
        return self._low and self.battery is not None

    @property
    def critical(self) -> bool:
        battery, critical_percent = self.battery, self._config.critical_battery_percent
        return battery is not None and not battery.charging and battery.percent <= critical_percent

    @property
    def hot(self) -> bool:
        return self._hot and self._heat is not None

    def sense(self, device: str, reading: Battery | Temperature | Disk) -> bool:
        """Whether it was believed."""
        match reading:
            case Battery() if self._believes_battery(device, reading):
                self._batteries[device] = reading
            case Temperature() if self._believes_heat(reading):
                self._heat = reading
            case Disk() if reading.free_bytes >= 0:
                self._disk = reading
            case _:
                return False
        self.stresses = self._stresses()
        if battery := self.battery:
            low_percent = self._config.low_battery_percent + RECOVERED_BY_PERCENT * self._low
            self._low = self.critical or (not battery.charging and battery.percent <= low_percent)
        if self._heat:
            self._hot = self._heat.celsius > self._config.hot_celsius - COOLED_BY_CELSIUS * self._hot
        return True

    def _believes_battery(self, device: str, battery: Battery) -> bool:
        possible = battery.percent >= 0 and (battery.volts is None or battery.volts >= LEAST_VOLTS)
        last = self._batteries.get(device)
        expected = _same_charge(last, battery) if last else battery_stress(battery) == 0
        return possible and self._battery_doubts[device].believes(battery, expected=expected)

    def _believes_heat(self, heat: Temperature) -> bool:
        expected = _same_heat(self._heat, heat) if self._heat else heat_stress(heat.celsius) == 0
        return -60 < heat.celsius < 150 and self._heat_doubt.believes(heat, expected=expected)

    def lose(self, device: str, sense: Sense) -> None:
        if sense is Sense.BATTERY:
            self._batteries.pop(device, None)
            self._battery_doubts.pop(device, None)
        elif sense is Sense.HEAT:
            self._heat, self._heat_doubt = None, Doubt(_same_heat)
        elif sense is Sense.DISK:
            self._disk = None
        self.stresses = self._stresses()

    def _stresses(self) -> list[Cause]:
        causes = []
        if battery := self.battery:
            words = f"my battery is down to {battery.percent:.0f} percent"
            causes.append(Cause("battery", battery_stress(battery), words))
        if self._heat:
            words = f"I am too hot, at {self._heat.celsius:.0f} degrees"
            causes.append(Cause("heat", heat_stress(self._heat.celsius), words))
        if self._disk:
            causes.append(Cause("disk", disk_stress(self._disk.free_bytes), "my disk is nearly full"))
        return [cause for cause in causes if cause.strength]
