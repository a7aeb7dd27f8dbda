"""A copy of what the robot senses, kept for another process to collect."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from potato.core.events import Addressed
from potato.runtime.sensed import Sensed, SenseLost

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

LEASE_S = 30.0  # a command that was killed must not leave Potato unable to remember a fright
_MOST_EVENTS = 10_000  # more than a lease's worth


class Tap:
    """With `rehearsing`, nothing that Potato feels is remembered until the tap is closed."""

    def __init__(self, robot: Robot, rehearsing: bool, on_close: Callable[[], object]) -> None:
        self._events: deque[dict[str, Any]] = deque(maxlen=_MOST_EVENTS)
        self._clock = robot.clock
        self._open = ExitStack()
        self._open.callback(on_close)
        self._open.callback(robot.watchers.on(Sensed, self._sensed))
        self._open.callback(robot.watchers.on(SenseLost, lambda lost: self._keep("Lost", lost.device)))
        self._open.callback(robot.watchers.on(Addressed, lambda _: self._keep("Addressed", "")))
        if rehearsing:
            self._open.enter_context(robot.feeling.rehearsing())
        self._lease = asyncio.get_running_loop().call_later(LEASE_S, self.close)

    def collect(self) -> list[dict[str, Any]]:
        """Everything since the last call, which also renews the lease."""
        self._lease.cancel()
        self._lease = asyncio.get_running_loop().call_later(LEASE_S, self.close)
        events = list(self._events)
        self._events.clear()
        return events

    def close(self) -> None:
        self._lease.cancel()
        self._open.close()

    def _sensed(self, sensed: Sensed) -> None:
        for reading in sensed.readings:
            self._events.append({"kind": type(reading).__name__, "device": sensed.device, **asdict(reading)})

    def _keep(self, kind: str, device: str) -> None:
        self._events.append({"kind": kind, "device": device, "t": self._clock.monotonic()})
