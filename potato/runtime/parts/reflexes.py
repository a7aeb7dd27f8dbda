"""What Potato does without thinking. Nothing here waits on a model."""

from __future__ import annotations

import asyncio
import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hw.readings import Battery, Temperature
from potato.body import formulas, wording
from potato.body.motion.jolt import Jolt, Kind
from potato.core.errors import PotatoError
from potato.core.events import Fault
from potato.core.timekeeper import DAY_S
from potato.memory.transaction import Transaction
from potato.runtime.part import Part
from potato.runtime.parts.feeling import Cued
from potato.runtime.sensed import Sensed, SenseLost

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

WARY_KEY = "reflexes.wary"
LAST_CHANCE_S = 15.0  # for someone to plug it in, or for a sagging battery to recover
POWER_OFF_FILE = "poweroff"


class Reflexes(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._vitals = robot.feeling.vitals  # made first, so it has had each reading by the time we do
        self._said_low = self._was_hot = self._shutting_down = False
        self._wary_s: float | None = robot.store.saved(WARY_KEY)
        robot.bus.on(Jolt, self._on_jolt)
        robot.bus.on(Cued, self._on_cue)
        robot.bus.on(Sensed, self._on_sensed)
        robot.bus.on(SenseLost, lambda _: self._mind_heat())

    def _on_jolt(self, jolt: Jolt) -> None:
        if jolt.kind is Kind.DROP:
            self.robot.mouth.yelp()
            self.robot.spawn(self._record("yelp", free_fall_s=jolt.free_fall_s), "reflexes")

    def _on_cue(self, cue: Cued) -> None:
        fears, now_s = self.robot.fears, self.robot.time.lived()
        if cue.threat not in fears.traumas() or formulas.dread(fears.weights()[cue.threat]):
            return
        if self._wary_s is not None and now_s - self._wary_s < DAY_S:
            self.robot.store.count("reflex", "already wary today")
            return
        self._wary_s = now_s
        self._say(wording.WARY[cue.threat], "wary word", threat=cue.threat)

    def _on_sensed(self, event: Sensed) -> None:
        if any(isinstance(reading, Battery | Temperature) for reading in event.readings):
            self._mind_battery()
            self._mind_heat()

    def _mind_battery(self) -> None:
        if (battery := self._vitals.battery) is None:
            return
        if self._vitals.critical and not self._shutting_down:
            self._shutting_down = True
            self._say(wording.BATTERY_CRITICAL, "critical battery", percent=battery.percent)
            self.robot.spawn(self._shut_down(), "reflexes")
        elif self._vitals.low and not self._said_low:
            self._say(wording.BATTERY_LOW, "low battery", percent=battery.percent)
        self._said_low = self._vitals.low
        if not self._vitals.low:
            self._shutting_down = False
            self.robot.faults.clear("power")

    def _mind_heat(self) -> None:
        was_hot, self._was_hot = self._was_hot, self._vitals.hot
        if not self._vitals.hot:
            self.robot.faults.clear("heat")
        elif not was_hot:
            problem = f"The board passed {self.robot.config.body.hot_celsius:g} °C, so idle jobs are paused."
            self.robot.faults.report(Fault("heat", problem, "Give it air, or fit a fan.", wording.TOO_HOT))
            self.robot.spawn(self._record("too hot", celsius=self._vitals.celsius), "reflexes")

    async def _shut_down(self) -> None:
        with suppress(PotatoError):  # a full disk is no reason to run the battery flat
            await self.robot.feeling.checkpoint()
        await asyncio.sleep(LAST_CHANCE_S)
        if not self._vitals.critical:
            self._shutting_down = False
            self.robot.store.count("reflex", "battery recovered")
            return
        # The service may not power the board off. A root unit watches its runtime directory and does.
        folder = os.environ.get("RUNTIME_DIRECTORY") if self.robot.config.body.power_off else None
        hint = "Powering off." if folder else "Plug it in or shut it down now."
        self.robot.faults.report(Fault("power", "The battery is almost empty.", hint))
        await self._record("power off" if folder else "cannot power off")
        if folder:
            await self.robot.worker("power off").run(Path(folder, POWER_OFF_FILE).touch)

    def _say(self, words: str, effect: str, **detail: Any) -> None:
        self.robot.spawn(self.robot.mouth.say(words), "reflexes")
        self.robot.spawn(self._record(effect, **detail), "reflexes")

    async def _record(self, effect: str, **detail: Any) -> None:
        def write(tx: Transaction) -> None:
            tx.record("reflex", effect, **detail)
            tx.save(WARY_KEY, wary_s)

        wary_s = self._wary_s
        with suppress(PotatoError):
            await self.robot.store.write(write)
