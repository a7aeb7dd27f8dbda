"""Amendments to who Potato is."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from potato.core.events import Replied, Reverted
from potato.core.feelings import FRIGHTENED
from potato.core.protocols import Answer, Aside, Claim, Heard, Influence, Intent
from potato.memory.transaction import Transaction
from potato.runtime.jobs import Job
from potato.runtime.part import Check, Part

if TYPE_CHECKING:
    from potato.runtime.robot import Robot
    from potato.runtime.wiring.amending import Amending


class Soul(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._offered: tuple[str, int | None] | None = None  # this turn's news, and the amendment in it
        self._stale = False  # SOUL.md and the prompt have yet to follow the store
        self._unswept = False  # something was reverted, and its like may still stand
        robot.bus.on(Replied, self._catch_up_soon)
        robot.bus.on(Reverted, self._catch_up_soon)

    @cached_property
    def amending(self) -> Amending:
        from potato.runtime.wiring.amending import Amending

        return Amending(self.robot)

    async def start(self) -> None:
        self.robot.jobs.add(Job("soul", self.amending.evolve, self.amending.wait_s))
        self.robot.spawn(self.amending.resume(), "soul")

    async def stop(self) -> None:
        await self._catch_up()  # a command on a stopped robot ends before its background work does

    async def checks(self) -> Sequence[Check]:
        from potato.character.soul import file

        await self.amending.mirror()
        if not (edits := file.kept_edits(self.robot.paths.soul)):
            return ()
        detail = f"An edit of SOUL.md was not obeyed, and is kept as {edits[-1].name}."
        return [Check("soul", "warn", detail, "Put what you want of it in [persona], then delete it.")]

    def intents(self) -> Sequence[Intent]:
        return (self._answered,)

    def asides(self) -> Sequence[Aside]:
        return (self._news,)

    async def standing(self, speaker: str) -> Sequence[str]:
        from potato.character.soul import effects

        return await self.robot.store.read(lambda db: effects.standing(db, speaker))

    async def influences(self, heard: Heard) -> Sequence[Influence]:
        from potato.character.soul import effects

        robot = self.robot
        if not (heard.model_speaks and robot.llm):
            return ()
        if not (applied := await robot.store.read(lambda db: effects.applied(db, heard.speaker))):
            return ()
        [vector] = await robot.models.embed([heard.said])
        name = robot.config.persona.name
        return await robot.store.read(lambda db: effects.influences(db, applied, heard.said, vector, name))

    async def claims(self) -> Sequence[Claim]:
        from potato.character.soul import effects

        return await self.robot.store.read(effects.claims)

    def replied(self, tx: Transaction, memory_id: int, reached: Sequence[Influence]) -> None:
        if self._offered is not None:
            (news, amendment_id), self._offered = self._offered, None
            self._stale |= self.amending.note_if_heard(tx, memory_id, news, amendment_id)

    async def _news(self) -> str | None:
        must_wait = self.robot.company.speaker or self.robot.feeling.now().mood in FRIGHTENED
        self._offered = None if must_wait else await self.amending.news()
        return self._offered[0] if self._offered else None

    async def _answered(self, text: str) -> Answer | None:
        from potato.character.soul import telling

        if (keeps := telling.keeps(text)) is None:
            return None
        if self.robot.company.speaker:
            return Answer("Only my owner can decide that.", remember=False)
        return Answer(await self.amending.answer(keep=keeps), remember=False)

    def _catch_up_soon(self, event: Replied | Reverted) -> None:
        self._unswept |= isinstance(event, Reverted)
        if self._stale or self._unswept:
            self.robot.spawn(self._catch_up(), "soul")

    async def _catch_up(self) -> None:
        stale, unswept, self._stale, self._unswept = self._stale, self._unswept, False, False
        try:
            if stale:
                await self.amending.changed(urgent=False)
            if unswept:
                await self.amending.drop_the_barred()
        except asyncio.CancelledError:
            self._stale, self._unswept = self._stale or stale, self._unswept or unswept
            raise
