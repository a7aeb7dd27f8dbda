"""Potato's account of itself."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from potato.runtime.part import Part

if TYPE_CHECKING:
    from potato.companion.accrual.journal import Journal
    from potato.companion.accrual.replay import Figures


class Narrative(Part):
    async def replay(self, *, other_rules: bool = True) -> list[Figures]:
        return await self.robot.store.read(lambda db: self._journal.figures(db, other_rules=other_rules))

    @cached_property
    def _journal(self) -> Journal:
        from potato.companion.accrual.journal import Journal
        from potato.companion.accrual.shelves import NARRATIVE

        return Journal(NARRATIVE)
