"""What Potato makes of each person."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from potato.core.events import StandingChanged
from potato.runtime.part import Part

if TYPE_CHECKING:
    from potato.companion.accrual.entries import Entry
    from potato.companion.accrual.journal import Journal
    from potato.companion.accrual.replay import Figures


class Picture(Part):
    async def traits(self, speaker: str | None = "") -> list[Entry]:
        """None is everybody."""
        return _of(speaker, await self.robot.store.read(self._journal.held))

    async def gone(self, speaker: str | None = "") -> list[Entry]:
        return _of(speaker, await self.robot.store.read(self._journal.gone))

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


def _of(speaker: str | None, entries: list[Entry]) -> list[Entry]:
    return [each for each in entries if speaker is None or each.first.person.casefold() == speaker.casefold()]
