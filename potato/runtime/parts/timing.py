"""Keeps time honest: notices clock steps, takes the time from the owner or a GPS, and saves lived time."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from hw.readings import Fix
from potato.core.errors import PotatoError
from potato.core.events import ClockChanged
from potato.core.timekeeper import DAY_S
from potato.memory.transaction import Transaction
from potato.runtime.part import Check, Part
from potato.runtime.sensed import Sensed

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

# A receiver whose week number has rolled over is 19.6 years out, and a cold one says 1980 or 2080.
EARLIEST_S = datetime(2026, 1, 1, tzinfo=UTC).timestamp()
PLAUSIBLE_SPAN_S = 19 * 365 * DAY_S
STEP_S = 5.0
AGREEING_FIXES = 3


class Timing(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._offset_s = self._wall_offset_s()
        self._gps_offset_s = math.inf
        self._gps_agreed = 0
        robot.bus.on(Sensed, self._on_sensed)

    def restore(self) -> None:
        """A time that the owner gave holds until power-off, and so across processes."""
        told, clock = self.robot.store.saved("timing.told"), self.robot.clock
        if told and told["boot_id"] == clock.boot_id():
            self.robot.time.trust(clock.monotonic() + told["offset_s"])
            self.notice_step()

    async def start(self) -> None:
        self.robot.spawn(self._save_lived_time(), "clock")

    async def tell(self, wall_s: float) -> None:
        robot = self.robot
        told = {"boot_id": robot.clock.boot_id(), "offset_s": wall_s - robot.clock.monotonic()}
        robot.time.trust(wall_s)
        self.notice_step()

        def keep(tx: Transaction) -> None:
            tx.save("timing.told", told)
            tx.record("clock", "set")

        await robot.store.write(keep)

    def notice_step(self) -> None:
        """Publish ClockChanged if the trusted time has stepped, come or gone since the last call."""
        before, now = self._offset_s, self._wall_offset_s()
        self._offset_s = now
        if before != now and (before is None or now is None or abs(now - before) > STEP_S):
            self.robot.bus.publish(ClockChanged())

    def status(self) -> dict[str, Any]:
        now = self.robot.time.now()
        return {
            "time": now and now.isoformat(timespec="seconds"),
            "lived_days": round(self.robot.time.lived() / DAY_S, 4),
        }

    async def checks(self) -> Sequence[Check]:
        if self.robot.time.wall() is not None:
            return [Check("clock", "ok", "The time is trusted.")]
        fix = "Run `potato clock set`, fit an RTC or a GPS, or set time.trust_system."
        return [Check("clock", "warn", "Nothing vouches for the time, so there are no quiet hours.", fix)]

    def _wall_offset_s(self) -> float | None:
        wall_s = self.robot.time.wall()
        return None if wall_s is None else wall_s - self.robot.clock.monotonic()

    def _on_sensed(self, sensed: Sensed) -> None:
        time = self.robot.time
        for fix in sensed.readings:
            if not isinstance(fix, Fix) or fix.utc is None or time.wall() is not None:
                continue
            earliest_s = max(EARLIEST_S, (time.checkpoint().anchor_wall_s or 0.0) - DAY_S)
            if not 0 <= fix.utc.timestamp() - earliest_s < PLAUSIBLE_SPAN_S:
                continue
            offset_s = fix.utc.timestamp() - fix.t
            self._gps_agreed = self._gps_agreed + 1 if abs(offset_s - self._gps_offset_s) < STEP_S else 1
            self._gps_offset_s = offset_s
            if self._gps_agreed >= AGREEING_FIXES:
                time.trust(self.robot.clock.monotonic() + offset_s)
                self.robot.store.count("clock", "set from GPS")
                self.notice_step()

    async def _save_lived_time(self) -> None:
        # Every write saves it. Doubling the gap loses at most half of a short, silent life to a power cut,
        # and spares the SD card in a long one.
        gap_s = 300.0
        while True:
            await asyncio.sleep(gap_s)
            gap_s = min(2 * gap_s, DAY_S / 4)
            self.notice_step()
            with suppress(PotatoError):  # a full disk has its own fault
                await self.robot.store.write(lambda tx: None)
