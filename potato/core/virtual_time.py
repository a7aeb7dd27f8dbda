"""A clock and an event loop that skip every wait, so that production code lives a year in minutes."""

import asyncio
import selectors
import uuid
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, TypeVar

T = TypeVar("T")


class VirtualClock:
    def __init__(self, start: datetime, *, synced: bool = True) -> None:
        self._elapsed_s = 0.0
        self._wall_at_start = start.timestamp()
        self._holds = 0
        self._boot_id = uuid.uuid4().hex
        self.is_synced = synced

    def monotonic(self) -> float:
        return self._elapsed_s

    def wall(self) -> float:
        return self._wall_at_start + self._elapsed_s

    def synced(self) -> bool:
        return self.is_synced

    def boot_id(self) -> str:
        return self._boot_id

    def step_wall(self, seconds: float) -> None:
        """Step the wall clock alone, as NTP or `date -s` would."""
        self._wall_at_start += seconds

    @contextmanager
    def hold(self) -> Iterator[None]:
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1

    def skip(self, seconds: float) -> bool:
        """Jump ahead, unless a worker is busy."""
        if not self._holds:
            self._elapsed_s += seconds
        return not self._holds

    def run(self, main: Coroutine[Any, Any, T]) -> T:
        """As `asyncio.run`, on this clock."""
        with asyncio.Runner(loop_factory=lambda: _VirtualLoop(self)) as runner:
            return runner.run(main)


class _SkippingSelector(selectors.DefaultSelector):
    def __init__(self, clock: VirtualClock) -> None:
        super().__init__()
        self._clock = clock

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        ready = super().select(0)
        if ready or timeout == 0 or (timeout is not None and self._clock.skip(timeout)):
            return ready
        return super().select(None)


class _VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self, clock: VirtualClock) -> None:
        super().__init__(_SkippingSelector(clock))
        self._clock = clock
        # The default of a nanosecond is lost in a float past about 200 days, and timers then never fire.
        self._clock_resolution = 1e-6

    def time(self) -> float:
        return self._clock.monotonic()
