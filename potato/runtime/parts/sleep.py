"""Sleeping, dreaming, and telling the owner of a nightmare."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any

from potato.core.errors import PotatoError
from potato.core.events import Addressed
from potato.core.protocols import Answer, Aside, Intent
from potato.core.timekeeper import DAY_S
from potato.memory.transaction import Transaction
from potato.runtime.jobs import Job
from potato.runtime.part import Part
from potato.sleep import diary, night, schedule, telling
from potato.sleep.diary import Dream
from potato.sleep.night import Night, Stage

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

SAFETY_CHECK_S = 60.0


@dataclass
class Slept:
    """What one call to `sleep` got done."""

    finished: bool = False
    faded: int = 0
    pruned: int = 0
    dream: Dream | None = None
    no_dream: str = ""  # why not
    eased: int | None = None  # None while it is not yet safe to rehearse


class Sleep(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._one_at_a_time = asyncio.Lock()
        self._sleeping: asyncio.Task[None] | None = None
        self._may_have_news = True  # spares the store a query for each turn
        self._asked_for: int | None = None  # the dream last told on request
        robot.bus.on(Addressed, self._wake)

    async def start(self) -> None:
        self.robot.jobs.add(Job("sleep", self._sleep_if_due, self._until_sleep_s))
        self.robot.jobs.add(Job("rehearsal", self._rehearse, self._until_rehearsal_s))

    async def sleep(self) -> Slept:
        """Sleep now, or go on with a sleep that was broken off. A person's words end it at once."""
        async with self._one_at_a_time:
            slept = Slept()
            self._sleeping = asyncio.create_task(self._sleep(slept))
            try:
                await asyncio.wait([self._sleeping])
                if not self._sleeping.cancelled():
                    self._sleeping.result()
                return slept
            finally:
                self._sleeping.cancel()
                self._sleeping = None
                self.robot.jobs.wake()

    @property
    def asleep(self) -> bool:
        return self._sleeping is not None

    async def worth_telling(self) -> Dream | None:
        """An untold nightmare, or else last night's dream."""
        store = self.robot.store
        if nightmare := await store.read(diary.untold):
            return nightmare
        for dream in await store.read(lambda db: diary.latest(db, 1)):
            if (
                not dream.told
                and dream.id != self._asked_for
                and self.robot.time.lived() - dream.lived_s < DAY_S
            ):
                return dream
        return None

    def status(self) -> dict[str, Any]:
        last = self._night()
        return {"asleep": self.asleep, "sleeps": last.number - (last.stage is not Stage.AWAKE)}

    def intents(self) -> Sequence[Intent]:
        return (self._asked_about_dreams,)

    def asides(self) -> Sequence[Aside]:
        return (self._news,)

    def _night(self) -> Night:
        return Night.from_json(self.robot.store.saved(night.SAVED_KEY))

    def _until_sleep_s(self, _: float | None = None) -> float:
        last, time = self._night(), self.robot.time
        if self._sleeping:
            return math.inf
        if last.stage is not Stage.AWAKE:
            return 0.0
        return schedule.wait_s(time.lived(), last.slept_s, time.wall(), time.zone)

    def _until_rehearsal_s(self, _: float | None) -> float:
        if not self._night().rehearsal_owed:
            return math.inf
        return 0.0 if self.robot.fears.safe() else SAFETY_CHECK_S

    async def _sleep_if_due(self) -> None:
        if self._until_sleep_s() <= 0:  # `potato sleep` may have got in first
            await self.sleep()

    def _wake(self, _: Addressed) -> None:
        if self._sleeping and self._sleeping.cancel():
            self.robot.store.count("sleep", "woken")

    async def _sleep(self, slept: Slept) -> None:
        robot = self.robot
        await self._count_chances()
        slept.faded, slept.pruned = await robot.store.write(
            lambda tx: night.begin(tx, robot.config.memory.cap)
        )
        if self._night().stage is Stage.FADED:
            robot.store.count("dream", "chance")
            try:
                slept.no_dream = await self._dream(slept)
            except PotatoError as error:  # a night without a dream still needs its backup
                robot.faults.report_error("dream", error)
                slept.no_dream = "a model failed"
            if slept.no_dream:
                robot.store.count("dream", slept.no_dream)
            elif slept.dream and slept.dream.score >= diary.NIGHTMARE_FROM:
                robot.store.count("nightmare", "chance")
        await robot.memory.consolidate()
        await robot.backups.nightly()
        safe = await self._safe_to_rehearse()

        def end(tx: Transaction) -> int | None:
            night.end(tx)
            return night.rehearse(tx, robot.config.trauma) if safe else None

        slept.eased = await robot.store.write(end)
        slept.finished = True
        if not safe:
            robot.store.count("rehearsal", "not safe yet")

    async def _count_chances(self) -> None:
        from potato.sleep import chances

        store = self.robot.store
        store.count("sleep", "chance")
        if self._night().stage is Stage.AWAKE:  # and not a sleep that is being resumed
            for mechanism in await store.read(chances.tonight):
                store.count(mechanism, "chance")

    async def _dream(self, slept: Slept) -> str:
        """Returns why there was no dream, if there was none."""
        robot, tonight, seed = self.robot, self._night(), self.robot.config.sleep.seed
        if not robot.config.sleep.dreams:
            return "turned off"
        if not robot.llm:
            return "no model"
        from potato.sleep import material

        random = Random(None if seed is None else f"{seed} {tonight.number}")
        await robot.memory.embed_waiting()
        drawn = await robot.store.read(lambda db: material.draw(db, tonight.day_began_s, random))
        if not drawn:
            return "nothing to dream of"
        llm = await robot.models.llm()
        from potato.sleep import dreaming

        if not (text := await dreaming.dream(llm, drawn, random)):
            return "the model rambled"
        judged = await robot.models.judges.ask("frightening", text)

        def keep(tx: Transaction) -> Dream | None:
            sources, leak = [memory.id for memory in drawn], robot.config.sleep.leak
            if not night.claim_dream(tx):
                return None
            return diary.write(tx, text, sources, judged.score, judged.by, leak=leak)

        async def wake_from_it() -> None:
            slept.dream = dream = await robot.store.write(keep)
            self._may_have_news = True
            if dream and dream.residue:
                robot.feeling.leak(dream.residue)

        await asyncio.shield(wake_from_it())  # being woken just now must not part a nightmare from its fear
        robot.faults.clear("dream")
        return "" if slept.dream else "its memories were erased"

    async def _safe_to_rehearse(self) -> bool:
        robot, fears = self.robot, await self.robot.fears.every()
        safe = robot.fears.safe()
        if safe and robot.config.trauma.rehearsals and any(fear.weight > fear.floor for fear in fears):
            robot.store.count("rehearsal", "chance")
        return safe

    async def _rehearse(self) -> None:
        if await self._safe_to_rehearse():
            await self.robot.store.write(lambda tx: night.rehearse(tx, self.robot.config.trauma))

    async def _news(self) -> str | None:
        store, may_have_news, self._may_have_news = self.robot.store, self._may_have_news, False
        if not may_have_news or await store.read(diary.untold) is None:
            return None
        try:
            dream = await store.write(diary.tell)
        except PotatoError:  # with no room to note that it was told, it would be told for ever
            return None
        return telling.unasked(dream, self.robot.time.lived()) if dream else None

    async def _asked_about_dreams(self, text: str) -> Answer | None:
        if not telling.asks_about_dreams(text):
            return None
        if self.robot.company.speaker:
            return Answer(telling.NOT_FOR_GUESTS, remember=False)
        store = self.robot.store
        dreams = [await store.write(diary.tell), *await store.read(lambda db: diary.latest(db, 1))]
        dream = next(filter(None, dreams), None)
        self._asked_for = dream.id if dream else None
        return Answer(telling.asked(dream, self.robot.time.lived()), remember=False)
