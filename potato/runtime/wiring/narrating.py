"""The self-narrative's idle work: from events to entries, by way of the guard."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from potato.companion.accrual.entries import Observation
from potato.companion.accrual.journal import Journal
from potato.companion.narrative import condensing, holding, noticing
from potato.companion.narrative.forms import FORMS
from potato.companion.narrative.passages import Passage
from potato.core.protocols import Verdict
from potato.memory.transaction import Transaction

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

CURSOR_KEY = "narrative.read"
ROWS_AT_ONCE = 500
_OUTCOMES = ("ran", "blocked", "seen today")  # an event counts as the first that came of it


class Narrating:
    def __init__(self, robot: Robot, journal: Journal) -> None:
        self._robot, self._journal = robot, journal

    async def catch_up(self) -> None:
        store = self._robot.store
        while True:
            after_id = store.saved(CURSOR_KEY, 0)
            events, last_id = await store.read(partial(noticing.events, after_id=after_id, most=ROWS_AT_ONCE))
            for event in events:
                await self._consider(event)
                await asyncio.sleep(0)  # an event may await nothing, and a reflex must not wait for a backlog
            if last_id > after_id:
                await store.write(partial(Transaction.save, key=CURSOR_KEY, value=last_id))
            if last_id < after_id + ROWS_AT_ONCE:
                return

    async def condense(self, passages: Sequence[Passage]) -> bool:
        """Whether any were joined."""
        store, joined = self._robot.store, False
        store.count("condensing", "chance")
        if not (groups := condensing.kindred(passages)):
            store.count("condensing", "nothing to do")
        elif planned := condensing.plan(groups):
            for passage in planned:
                # Each part has been allowed already, so a mere doubt about the whole does not stop it.
                if Verdict.BLOCKED not in await self._verdicts(passage.text):
                    await store.write(partial(condensing.keep, passage=passage))
                    joined = True
            store.count("condensing", "ran" if joined else "blocked")
        return joined

    async def _consider(self, event: noticing.Event) -> None:
        store = self._robot.store
        if event.telling:
            store.count("narrative", "chance")
        local = None if event.wall_s is None else self._robot.time.local(event.wall_s)
        if outcomes := [await self._write(seen) for seen in noticing.notice(event, local)]:
            store.count("narrative", min(outcomes, key=_OUTCOMES.index))

    async def _write(self, seen: Observation) -> str:
        store, implied = self._robot.store, FORMS[seen.form].implied(seen.polarity, seen.subject)
        if await store.read(partial(holding.seen_that_day, seen=seen)):
            return "seen today"
        if (held := await store.read(partial(holding.was_held, text=seen.text))) is None:
            if Verdict.BLOCKED in (verdicts := await self._verdicts(*implied, seen.text)):
                return "blocked"
            # Only a person's words can be in doubt. Without a trusted judge, the guard doubts everything.
            held = bool(implied) and Verdict.HELD in verdicts
        if implied:
            seen = replace(seen, vector=(await self._robot.models.embed([seen.subject]))[0].tobytes())

        def keep(tx: Transaction) -> None:
            if (id := self._journal.add(tx, seen)) and held:
                holding.hold(tx, id)
            condensing.begin(tx)

        await store.write(keep)
        return "ran"

    async def _verdicts(self, *texts: str) -> list[Verdict]:
        return [(await self._robot.guard.check(text)).verdict for text in texts]
