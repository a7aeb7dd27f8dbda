"""Potato's account of itself."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from potato.core.events import Announced, Forgotten, Frightened, Remembered, Reverted, StandingChanged
from potato.core.protocols import Claim
from potato.runtime.jobs import Job
from potato.runtime.part import Part

if TYPE_CHECKING:
    from potato.companion.accrual.journal import Journal
    from potato.companion.accrual.replay import Figures
    from potato.companion.narrative.passages import Passage
    from potato.runtime.robot import Robot
    from potato.runtime.wiring.narrating import Narrating

NAME = "narrative"


class Narrative(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._behind = True
        self._swept = False  # a revert on a stopped robot ends before anything can follow it up
        self._sweeping = asyncio.Lock()
        for kind in (Remembered, Frightened, Announced, Forgotten):
            robot.bus.on(kind, self._wake)
        robot.bus.on(Reverted, self._on_reverted)

    async def start(self) -> None:
        self.robot.jobs.add(Job(NAME, self._catch_up, lambda _: 0.0 if self._behind else math.inf))
        self.robot.jobs.add(Job("condensing", self._condense, self._until_condensing_s))

    async def passages(self, *, gone: bool = False) -> list[Passage]:
        await self._drop_the_reverted()
        return await self._read(gone=gone)

    async def in_the_prompt(self, speaker: str) -> list[Passage]:
        from potato.companion.narrative.passages import for_the_prompt

        return for_the_prompt(await self.passages(), speaker, self.robot.time.lived())

    async def standing(self, speaker: str) -> Sequence[str]:
        return [passage.addressed for passage in await self.in_the_prompt(speaker)]

    async def claims(self) -> Sequence[Claim]:
        believed = (each for each in await self.passages() if each.believed)
        return [Claim(each.text, NAME, each.id, each.form.rests_on, each.memory_ids) for each in believed]

    async def replay(self, *, other_rules: bool = True) -> list[Figures]:
        return await self.robot.store.read(partial(self._journal.figures, other_rules=other_rules))

    async def approve(self, passage: Passage) -> None:
        from potato.companion.narrative import holding

        await self.robot.store.write(partial(holding.release, passage=passage))
        self.robot.bus.publish(StandingChanged())

    async def revert(self, passage: Passage) -> None:
        self.robot.parts()  # on a stopped robot, a part that has not been made would not hear of it
        for seen in (entry.first for entry in passage.entries):
            has_their_words = passage.form.private and (seen.subject or seen.person)
            await self.robot.guard.bar(seen.text, seen.memory_id if has_their_words else None)
        await self._drop_the_reverted()

    async def erase(self, passages: Sequence[Passage], effect: str = "erased") -> int:
        from potato.memory import erasure

        if entries := [entry for passage in passages for entry in passage.entries]:
            await self.robot.store.write(partial(self._journal.erase, entries=entries, effect=effect))
            self.robot.bus.publish(StandingChanged(urgent=True))
            if effect == "erased":
                await self.robot.store.read(erasure.scrub)
        return len(passages)

    @cached_property
    def _journal(self) -> Journal:
        from potato.companion.accrual.journal import Journal
        from potato.companion.accrual.shelves import NARRATIVE

        return Journal(NARRATIVE)

    @cached_property
    def _narrating(self) -> Narrating:
        from potato.runtime.wiring.narrating import Narrating

        return Narrating(self.robot, self._journal)

    async def _read(self, *, gone: bool) -> list[Passage]:
        from potato.companion.narrative.holding import held_ids
        from potato.companion.narrative.passages import passages

        entries = self._journal.gone if gone else self._journal.held
        return await self.robot.store.read(lambda db: passages(entries(db), held_ids(db)))

    def _wake(self, _: object) -> None:
        if not self._behind:
            self._behind = True
            self.robot.jobs.wake()

    def _on_reverted(self, _: Reverted) -> None:
        self._swept = False
        if self.robot.live:
            self.robot.spawn(self._drop_the_reverted(), NAME)

    async def _drop_the_reverted(self) -> None:
        async with self._sweeping:
            if self._swept:
                return
            self._swept = True
            try:
                every = [*await self._read(gone=False), *await self._read(gone=True)]
                parts = [part for passage in every for part in passage.parts()]
                await self.erase(
                    [each for each in parts if await self.robot.guard.is_barred(each.text)], "reverted"
                )
            except BaseException:
                self._swept = False
                raise

    async def _catch_up(self) -> None:
        speaker, self._behind = self.robot.company.speaker, False
        try:
            before = await self.standing(speaker)
            await self._narrating.catch_up()
        except BaseException:
            self._behind = True
            raise
        if set(await self.standing(speaker)) != set(before):
            self.robot.bus.publish(StandingChanged())
            self.robot.jobs.wake()  # the first entry begins the first week

    def _until_condensing_s(self, last_s: float | None) -> float:
        from potato.companion.narrative.condensing import BEGUN_KEY, EVERY_S

        if (begun_s := self.robot.store.saved(BEGUN_KEY)) is None:
            return math.inf
        return float(last_s or begun_s) + EVERY_S - self.robot.time.lived()

    async def _condense(self) -> None:
        if await self._narrating.condense(await self.passages()):
            self.robot.bus.publish(StandingChanged())
