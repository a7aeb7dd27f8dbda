"""Potato's account of itself."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from potato.core.events import Announced, Forgotten, Frightened, Remembered, Reverted, StandingChanged
from potato.core.protocols import Claim, Verdict
from potato.memory.transaction import Transaction
from potato.runtime.jobs import Job
from potato.runtime.part import Part

if TYPE_CHECKING:
    from potato.companion.accrual.entries import Observation
    from potato.companion.accrual.journal import Journal
    from potato.companion.accrual.replay import Figures
    from potato.companion.narrative.forms import Form
    from potato.companion.narrative.noticing import Event
    from potato.companion.narrative.passages import Passage
    from potato.runtime.robot import Robot

NAME = "narrative"
CURSOR_KEY, BEGUN_KEY = "narrative.read", "narrative.begun"
ROWS_AT_ONCE = 500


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
        for entry in passage.entries:
            its_words = entry.first.memory_id if passage.form.private else None
            await self.robot.guard.bar(entry.first.text, its_words)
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
        from potato.companion.narrative import noticing

        store, before = self.robot.store, await self._choice()
        self._behind = False
        try:
            while True:
                after_id = store.saved(CURSOR_KEY, 0)
                events, last_id = await store.read(
                    partial(noticing.events, after_id=after_id, most=ROWS_AT_ONCE)
                )
                for event in events:
                    await self._consider(event)
                await store.write(partial(Transaction.save, key=CURSOR_KEY, value=last_id))
                if last_id < after_id + ROWS_AT_ONCE:
                    break
        except BaseException:
            self._behind = True
            raise
        if await self._choice() != before:
            self.robot.bus.publish(StandingChanged())

    async def _choice(self) -> set[str]:
        return set(await self.standing(self.robot.company.speaker))

    async def _consider(self, event: Event) -> None:
        from potato.companion.narrative import noticing

        store = self.robot.store
        if event.telling:
            store.count(NAME, "chance")
        local = None if event.wall_s is None else self.robot.time.local(event.wall_s)
        outcomes = {await self._write(seen) for seen in noticing.notice(event, local)}
        if outcomes:
            store.count(NAME, min(outcomes, key=("ran", "blocked", "seen today").index))

    async def _write(self, seen: Observation) -> str:
        from potato.companion.narrative import holding
        from potato.companion.narrative.forms import FORMS

        store, form = self.robot.store, FORMS[seen.form]
        if await store.read(partial(holding.seen_that_day, seen=seen)):
            return "seen today"
        if (held := await store.read(partial(holding.was_held, text=seen.text))) is None:
            if (
                verdict := await self._verdict(form, *form.implied(seen.polarity, seen.subject), seen.text)
            ) is Verdict.BLOCKED:
                return "blocked"
            held = verdict is Verdict.HELD
        if form.implies:
            seen = replace(seen, vector=(await self.robot.models.embed([seen.subject]))[0].tobytes())

        def keep(tx: Transaction) -> None:
            if (id := self._journal.add(tx, seen)) and held:
                holding.hold(tx, id)
            if begins:
                tx.save(BEGUN_KEY, tx.lived_s)

        begins = store.saved(BEGUN_KEY) is None
        await store.write(keep)
        if begins:
            self.robot.jobs.wake()
        return "ran"

    async def _verdict(self, form: Form, *texts: str) -> Verdict:
        """Only a person's words can be in doubt. A sentence that is all code's need only not be blocked."""
        verdicts = [(await self.robot.guard.check(text)).verdict for text in texts]
        if Verdict.BLOCKED in verdicts:
            return Verdict.BLOCKED
        return Verdict.HELD if Verdict.HELD in verdicts and form.implies else Verdict.ALLOWED

    def _until_condensing_s(self, last_s: float | None) -> float:
        if (begun_s := self.robot.store.saved(BEGUN_KEY)) is None:
            return math.inf
        from potato.companion.narrative.condensing import EVERY_S

        return float(last_s or begun_s) + EVERY_S - self.robot.time.lived()

    async def _condense(self) -> None:
        from potato.companion.narrative import condensing

        store = self.robot.store
        store.count("condensing", "chance")
        if not (groups := condensing.kindred(await self.passages())):
            store.count("condensing", "nothing to do")
            return
        planned = condensing.plan(groups)
        # Each part has been allowed already, so a mere doubt about the whole does not stop it.
        allowed = [
            each for each in planned if await self._verdict(each.form, each.text) is not Verdict.BLOCKED
        ]
        for passage in allowed:
            await store.write(partial(condensing.keep, passage=passage))
        if allowed:
            store.count("condensing", "ran")
            self.robot.bus.publish(StandingChanged())
        elif planned:
            store.count("condensing", "blocked")
