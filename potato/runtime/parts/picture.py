"""What Potato makes of each person."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from potato.core.events import Remembered, StandingChanged
from potato.core.protocols import Answer, Intent
from potato.memory.memories import Memory
from potato.memory.transaction import Transaction
from potato.runtime.jobs import Job
from potato.runtime.part import Part

if TYPE_CHECKING:
    from potato.companion.accrual.entries import Entry, Observation
    from potato.companion.accrual.journal import Journal
    from potato.companion.accrual.replay import Figures
    from potato.companion.picture.reading import Reader
    from potato.runtime.robot import Robot

NAME = "picture"
LATELY_GONE = 20  # evicted entries that may still be recognised


class Picture(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._behind = True
        self._reader: Reader | None = None
        robot.bus.on(Remembered, self._wake)

    async def start(self) -> None:
        self.robot.jobs.add(Job(NAME, self._read_one, self._until_reading_s))

    def intents(self) -> Sequence[Intent]:
        return (self._asked,)

    async def standing(self, speaker: str) -> Sequence[str]:
        from potato.companion.picture.portrait import for_the_prompt

        return for_the_prompt(await self.traits(speaker), speaker or "Your owner", self.robot.time.lived())

    async def traits(self, speaker: str | None = "") -> list[Entry]:
        """None is everybody."""
        return _of(speaker, await self.robot.store.read(self._journal.held))

    async def gone(self, speaker: str | None = "") -> list[Entry]:
        return _of(speaker, await self.robot.store.read(self._journal.gone))

    async def observations(self) -> list[Observation]:
        return await self.robot.store.read(self._journal.observations)

    async def replay(self, *, other_rules: bool = True) -> list[Figures]:
        return await self.robot.store.read(lambda db: self._journal.figures(db, other_rules=other_rules))

    async def erase(self, speaker: str | None) -> int:
        return await self.erase_entries([*await self.traits(speaker), *await self.gone(speaker)])

    async def erase_entries(self, entries: Sequence[Entry]) -> int:
        from potato.memory import erasure

        if erased := await self.robot.store.write(lambda tx: self._journal.erase(tx, entries)):
            self.robot.bus.publish(StandingChanged(urgent=True))
            await self.robot.store.read(erasure.scrub)
        return erased

    @cached_property
    def _journal(self) -> Journal:
        from potato.companion.accrual.journal import Journal
        from potato.companion.accrual.shelves import PICTURE

        return Journal(PICTURE)

    def _wake(self, _: Remembered) -> None:
        self._behind = True
        self.robot.jobs.wake()

    def _until_reading_s(self, _: float | None) -> float:
        if not self._behind:
            return math.inf
        from potato.companion.picture.unread import SAVED_KEY, Bookmark

        return Bookmark(**self.robot.store.saved(SAVED_KEY, {})).wait_s(self.robot.time.lived())

    async def _read_one(self) -> None:
        from potato.companion.picture import unread

        self._behind = False
        try:
            found = await self.robot.store.read(unread.next_remark)
        except BaseException:
            self._behind = True
            raise
        if found:
            self._behind = True
            self.robot.store.count(NAME, "chance")
            await self._keep(found[0], await self._observe(found[1], found[0].speaker))

    async def _observe(self, remark: str, speaker: str) -> Observation | None:
        robot = self.robot
        if not robot.llm:
            robot.store.count(NAME, "no model")
            return None
        from potato.companion.picture.asking import Asker
        from potato.companion.picture.reading import Reader

        self._reader = self._reader or Reader(Asker(await robot.models.llm()), robot.models.embed)
        entries = [*await self.traits(speaker), *(await self.gone(speaker))[-LATELY_GONE:]]
        seen = await self._reader.read(remark, entries)
        robot.store.count(NAME, "ran" if seen else "saw no trait")
        return seen

    async def _keep(self, memory: Memory, seen: Observation | None) -> None:
        from potato.companion.picture import unread

        def keep(tx: Transaction) -> None:
            unread.mark(tx, memory.id)
            if seen:
                whose = replace(seen, person=memory.speaker, memory_id=memory.id)
                self._journal.add(tx, replace(whose, lived_s=memory.lived_s, wall_s=memory.wall_s))

        before = await self.standing(memory.speaker)
        await self.robot.store.write(keep)
        if await self.standing(memory.speaker) != before:
            self.robot.bus.publish(StandingChanged())

    async def _asked(self, text: str) -> Answer | None:
        from potato.companion.picture import portrait

        company, erasing = self.robot.company, portrait.asks_to_erase_it(text)
        if not erasing and not portrait.asks_for_it(text):
            return None
        if company.audience.in_doubt or self.robot.talk.overheard:
            return Answer(company.declined(), remember=False)
        if erasing:
            await self.erase(company.speaker)
            return Answer("I've wiped my picture of you. I still remember what you said.", remember=False)
        return Answer(
            portrait.aloud(await self.traits(company.speaker), self.robot.time.lived()), remember=False
        )


def _of(speaker: str | None, entries: list[Entry]) -> list[Entry]:
    return [each for each in entries if speaker is None or each.first.person.casefold() == speaker.casefold()]
