"""Timers and reminders: set and cancelled by voice, and rung on time or owned up to as late."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from potato.core.errors import PotatoError
from potato.core.events import Addressed, ClockChanged, CompanyChanged, Replied
from potato.core.protocols import Answer, Intent
from potato.runtime.part import Part

if TYPE_CHECKING:
    from potato.companion.requests import Request
    from potato.companion.timers import Timer
    from potato.runtime.robot import Robot


class Timers(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._ringing = False
        self._changed = asyncio.Event()
        self._countdowns: dict[int, float] = {}  # the monotonic ends of those set since this boot
        self._untied: int | None = None
        self._asked_back: Request | None = None  # it lacked a time, or fitted several timers
        self._asked_of = ""
        self._messages_since_asking = 0
        robot.bus.on(ClockChanged, lambda _: self._changed.set())
        robot.bus.on(CompanyChanged, lambda _: self._changed.set())
        robot.bus.on(Addressed, self._on_addressed)
        robot.bus.on(Replied, self._on_replied)

    async def start(self) -> None:
        self._ringing = True
        self.robot.spawn(self._ring_when_due(), "timers")

    def intents(self) -> Sequence[Intent]:
        return [self._obey]

    async def every(self) -> list[Timer]:
        from potato.companion import timers

        # Lived time jumps by the downtime when the date is first trusted. A countdown begun since must not.
        robot, stored = self.robot, await self.robot.store.read(timers.every)
        ahead_s = robot.time.lived() - robot.clock.monotonic()
        true = {timer_id: ends + ahead_s for timer_id, ends in self._countdowns.items()}
        if any(abs(timer.due_lived_s - true.get(timer.id, timer.due_lived_s)) > 1 for timer in stored):
            await robot.store.write(lambda tx: timers.move(tx, true))
            return await robot.store.read(timers.every)
        return stored

    async def cancel(self, chosen: Sequence[Timer]) -> None:
        await self._remove(chosen, "cancelled")

    async def _remove(self, chosen: Sequence[Timer], why: str) -> None:
        from potato.companion import timers

        await self.robot.store.write(lambda tx: timers.remove(tx, chosen, why))
        for timer in chosen:
            self._countdowns.pop(timer.id, None)

    async def _ring_when_due(self) -> None:
        from potato.companion.timers import LATE_AFTER_S

        robot, rung, held = self.robot, set[int](), set[int]()
        while True:
            self._changed.clear()
            every, in_company = await self.every(), robot.company.guest_here
            waiting = [each for each in every if each.id not in rung and not (in_company and each.id in held)]
            timer = min(waiting, key=lambda timer: timer.left_s(robot.time), default=None)
            left_s = timer.left_s(robot.time) if timer else None
            due = left_s is not None and left_s < 0.01
            if timer and due and in_company and timer.is_private and not timer.speaker:
                held.add(timer.id)  # it rings in full once the guest has gone
                owner = robot.company.owner_name or "my owner"
                await robot.mouth.say(
                    f"Ding! A private reminder is due for {owner}, who can ask me what it is."
                )
            elif timer and left_s is not None and due:
                # Said, and only then removed: a power cut between the two repeats it rather than loses it.
                rung.add(timer.id)
                await robot.mouth.say(timer.announcement(-left_s))
                with suppress(PotatoError):
                    await self._remove([timer], "rang late" if -left_s > LATE_AFTER_S else "rang")
            else:
                with suppress(TimeoutError):
                    async with asyncio.timeout(left_s):
                        await self._changed.wait()

    async def _obey(self, text: str) -> Answer | None:
        from potato.companion import requests, timers
        from potato.companion.requests import Act
        from potato.conversation import discretion

        answering = self._messages_since_asking == 1 and self._asked_of == self.robot.company.speaker
        asked_back = self._asked_back if answering else None
        request = requests.parse(text) or (asked_back and requests.completed(asked_back, text))
        if request is None:
            return None
        if request.act is Act.REPEAT:
            return Answer("I can't repeat one. Give me a single time, and I'll do that.")
        if request.act is Act.SET:
            return Answer(await self._set(request))
        audience = self.robot.company.audience
        every = [timer for timer in await self.every() if timer.concerns(audience.speaker)]
        if audience.speaker and discretion.speaks_of_the_owner(text, audience):
            return Answer(audience.declined(), remember=False)
        if request.act is Act.LIST or not every:
            return Answer(timers.summary(every, self.robot.time), remember=False)
        chosen = timers.meant(every, request.label, self.robot.time)
        if not chosen:
            return Answer(f"I have none like that. {timers.summary(every, self.robot.time)}", remember=False)
        if len(chosen) > 1 and not re.search(r"\b(all|both|timers|reminders|alarms)\b", request.label, re.I):
            self._ask_back(request)
            return Answer(f"{timers.summary(chosen, self.robot.time)} Which one?", remember=False)
        await self.cancel(chosen)
        what = f"your {chosen[0].name}" if len(chosen) == 1 else f"all {len(chosen)}"
        return Answer(f"I've cancelled {what}.", remember=False)

    async def _set(self, request: Request) -> str:
        from potato.companion import timers

        robot = self.robot
        if request.when is None:
            self._ask_back(request)
            return "For how long?" if request.is_timer else "When?"
        try:
            timer = timers.planned(request, request.when, robot.time, len(await self.every()))
        except timers.Cannot as reason:
            return str(reason)
        timer = replace(timer, speaker=robot.company.speaker)
        ends = robot.clock.monotonic() + timer.left_s(robot.time)
        timer = replace(timer, id=await robot.store.write(lambda tx: timers.add(tx, timer)))
        if timer.length_s:
            self._countdowns[timer.id] = ends
        self._untied = timer.id
        self._changed.set()
        unless = " But I can only ring while I'm running, so start me up." if not self._ringing else ""
        return timer.confirmation(robot.time) + (
            unless or (" But I'm muted." if robot.mouth.loudness.muted else "")
        )

    def _ask_back(self, request: Request) -> None:
        self._asked_back, self._asked_of, self._messages_since_asking = request, self.robot.company.speaker, 0

    def _on_addressed(self, _: Addressed) -> None:
        self._messages_since_asking += 1

    def _on_replied(self, _: Replied) -> None:
        if (timer_id := self._untied) is not None and (said := self.robot.talk.last_memory_ids):
            from potato.companion import timers

            self._untied = None
            self.robot.spawn(self.robot.store.write(lambda tx: timers.tie(tx, timer_id, said[0])), "timers")
