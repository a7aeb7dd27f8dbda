"""Which of the things that Potato is doing at once is the one to show."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from potato.core.events import Activity, ActivityChanged, Bus

_FOREMOST_FIRST = (Activity.SPEAKING, Activity.LISTENING, Activity.THINKING)


class Activities:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._under_way: Counter[Activity] = Counter()
        self.shown = Activity.IDLE

    @contextmanager
    def doing(self, activity: Activity) -> Iterator[None]:
        self._count(activity, +1)
        try:
            yield
        finally:
            self._count(activity, -1)

    def _count(self, activity: Activity, change: int) -> None:
        self._under_way[activity] += change
        foremost = next((each for each in _FOREMOST_FIRST if self._under_way[each]), Activity.IDLE)
        if foremost != self.shown:
            self.shown = foremost
            self._bus.publish(ActivityChanged(foremost))
