"""Idle jobs: run one at a time when they are due, nobody is talking, and the body can afford it."""

from __future__ import annotations

import asyncio
import math
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from potato.core.events import Addressed, ClockChanged, Replied
from potato.inference.meter import charging

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

LONGEST_NAP_S = 6 * 3600.0
BODY_CHECK_S = 5.0
RETRY_S = 900.0
WAKING_S = 0.5  # whoever started the robot has the store first


@dataclass(frozen=True)
class Job:
    """`run` is cancelled by heat, a low battery or shutdown, and then begun again: it must bear that."""

    name: str
    run: Callable[[], Awaitable[object]]
    # Seconds until it is due (zero or less is now), given the lived time at which it last finished.
    wait_s: Callable[[float | None], float]
    quiet_s: float = 30.0  # how long a conversation must have rested


class Jobs:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self.model_s: defaultdict[str, float] = defaultdict(float)  # real seconds since start, by job
        self._states: dict[str, str] = {}
        self._one_at_a_time = asyncio.Lock()
        self._woken = asyncio.Event()
        self._talked_at = -math.inf
        self._in_turn = False
        robot.bus.on(Addressed, self._on_talk)
        robot.bus.on(Replied, self._on_talk)
        robot.bus.on(ClockChanged, lambda _: self.wake())

    def add(self, job: Job) -> None:
        self._states[job.name] = "waiting"
        self._robot.spawn(self._keep(job), job.name)

    def wake(self) -> None:
        """Ask every job again when it is due."""
        self._woken.set()
        self._woken = asyncio.Event()

    def status(self) -> list[dict[str, Any]]:
        return [{"name": name, "state": state} for name, state in self._states.items()]

    def _on_talk(self, event: Addressed | Replied) -> None:
        self._talked_at = self._robot.clock.monotonic()
        self._in_turn = isinstance(event, Addressed)

    async def _keep(self, job: Job) -> None:
        robot, key = self._robot, f"job.{job.name}"
        await asyncio.sleep(WAKING_S)
        while True:
            woken = self._woken
            if (wait_s := job.wait_s(robot.store.saved(key))) > 0:
                self._states[job.name] = "waiting"
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(max(wait_s, 0.01), LONGEST_NAP_S)):
                        await woken.wait()
            elif (pause_s := self._pause_s(job)) > 0:
                await asyncio.sleep(pause_s)
            else:
                try:
                    if await self._attempt(job):
                        await robot.store.write(lambda tx: tx.save(key, tx.lived_s))
                        robot.faults.clear(job.name)
                except Exception as error:
                    self._states[job.name] = "failed"
                    robot.faults.report_error(job.name, error)
                    await asyncio.sleep(RETRY_S)

    def _pause_s(self, job: Job) -> float:
        # A turn that failed never replied, so being in one counts only for so long.
        rest_s = max(job.quiet_s, 120.0) if self._in_turn else job.quiet_s
        if not self._robot.feeling.idle_allowed:
            reason, pause_s = "hot or low on battery", 30.0
        elif (left_s := self._talked_at + rest_s - self._robot.clock.monotonic()) > 0:
            reason, pause_s = "in conversation", min(max(left_s, 0.01), 1.0)
        else:
            return 0.0
        if self._states[job.name] != f"paused: {reason}":
            self._states[job.name] = f"paused: {reason}"
            self._robot.store.count(job.name, reason)
        return pause_s

    async def _attempt(self, job: Job) -> bool:
        async with self._one_at_a_time:
            if self._pause_s(job) > 0:
                return False
            self._states[job.name] = "running"
            with charging(self.model_s, job.name):
                task = asyncio.ensure_future(job.run())
            try:
                while self._robot.feeling.idle_allowed:
                    if (await asyncio.wait([task], timeout=BODY_CHECK_S))[0]:
                        task.result()
                        return True
                return False
            finally:
                task.cancel()
