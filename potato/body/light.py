"""How light it is, by the best instrument that is working, and when the dark is welcome."""

import math
from datetime import datetime, timedelta

from hw.readings import Light, Sight
from potato.body.formulas import darkness_term
from potato.core.config.time import TimeConfig
from potato.core.timekeeper import Timekeeper

# A camera's exposure hides the true level, but only real darkness gives a dark frame. Undoing the usual
# gamma puts 10 lux at a brightness of 0.12 and 100 lux at 0.35.
WHITE_FRAME_LUX = 1000.0
GAMMA = 2.2

_METER, _PHOTORESISTOR, _CAMERA = range(3)


class Lighting:
    def __init__(self) -> None:
        self._by_device: dict[str, tuple[int, float]] = {}

    def sense(self, device: str, reading: Light | Sight) -> None:
        if isinstance(reading, Sight):
            if 0 <= reading.brightness <= 1:
                self._by_device[device] = (_CAMERA, WHITE_FRAME_LUX * reading.brightness**GAMMA)
        elif 0 <= reading.lux < math.inf:
            self._by_device[device] = (_PHOTORESISTOR if reading.rough else _METER, reading.lux)

    def lose(self, device: str) -> None:
        self._by_device.pop(device, None)

    @property
    def lux(self) -> float | None:
        return min(self._by_device.values())[1] if self._by_device else None

    @property
    def dark(self) -> bool:
        return (lux := self.lux) is not None and darkness_term(lux) > 0


def until_quiet_hours_change_s(time: Timekeeper, config: TimeConfig) -> float:
    if (now := time.now()) is None:
        return math.inf
    days, edges = (now.date(), now.date() + timedelta(days=1)), (config.quiet_from, config.quiet_until)
    changes_s = (datetime.combine(day, edge, time.zone).timestamp() for day in days for edge in edges)
    return min(change_s - now.timestamp() for change_s in changes_s if change_s > now.timestamp())
