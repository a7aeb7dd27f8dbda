"""Staying in character: the fuller check, realignment, and the identity's conversations."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from potato.character.gravity.tally import EVERY_REPLIES, SAVED_KEY, Tally
from potato.core.errors import PotatoError
from potato.core.events import Replied
from potato.core.protocols import Heard, Influence
from potato.memory.transaction import Transaction, saved_in
from potato.runtime.part import Part
from potato.runtime.wiring.conversations import Conversations

if TYPE_CHECKING:
    from potato.character.gravity.check import Issue, Spoken
    from potato.character.gravity.register import Register
    from potato.runtime.robot import Robot

NAME = "gravity"
LETS_GO_AFTER_S = 3 * 3600.0


@dataclass(frozen=True)
class Checked:
    replies: Sequence[Spoken]
    issues: Sequence[Issue]
    servile: Sequence[str]  # the sentences that the embedder took for an assistant's


class Gravity(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self.conversations = Conversations(robot)
        self._one_at_a_time = asyncio.Lock()
        self._waiting: asyncio.Task[None] | None = None
        self._replied = False
        self._resting: asyncio.Task[None] | None = None
        robot.bus.on(Replied, self._on_replied)

    @property
    def tally(self) -> Tally:
        return Tally(**self.robot.store.saved(SAVED_KEY, {}))

    async def start(self) -> None:
        self.conversations.start()
        self._schedule()

    async def stop(self) -> None:
        if self._replied and self.tally.wait_s(self.robot.time.lived()) <= 0:
            with suppress(PotatoError):  # `potato say` on a stopped robot ends as soon as it has replied
                await self.check(meaning=False)
        await self.conversations.stop()

    def status(self) -> dict[str, Any]:
        latest = self.conversations.latest
        conversation = {"number": latest.number, "turns": latest.turns, "open": latest.open}
        return self.tally.counters() | {"conversation": conversation}

    async def influences(self, heard: Heard) -> Sequence[Influence]:
        tally = self.tally
        if not (tally.owed and heard.model_speaks):
            return ()
        from potato.character.gravity.realignment import short_form

        return [Influence(NAME, tally.failed, note=short_form(self.robot.config.persona, tally.owed))]

    def replied(self, tx: Transaction, memory_id: int, reached: Sequence[Influence]) -> None:
        realigned = any(each.mechanism == NAME for each in reached)
        tally = _change(tx, lambda tally: tally.replied(tx.lived_s, realigned=realigned))
        if realigned:
            tx.record(NAME, "realigned", check=tally.failed, memory=memory_id)
        self.conversations.keep(tx)

    async def check(self, text: str | None = None, *, meaning: bool = True) -> Checked:
        """Check a text, or else the latest replies. `meaning` lets the embedder read them too."""
        self.robot.store.count(NAME, "chance")
        async with self._one_at_a_time:
            return await self._check(text, meaning=meaning)

    async def _check(self, text: str | None, *, meaning: bool) -> Checked:
        from potato.character.gravity import check

        robot, before, taboo = self.robot, self.tally, self.robot.config.persona.taboo
        kept = [] if text else await robot.store.read(check.latest)
        fresh = [each for each in kept if each.memory_id > before.checked_up_to]
        replies = [check.Spoken(text)] if text else kept[-max(len(fresh), EVERY_REPLIES) :]
        servile = await self.servile(*(each.text for each in replies)) if meaning else []
        # Drift that an earlier check has met is shown again, and calls for no second realignment.
        new = check.issues(replies if text else fresh, taboo, servile)
        issues = check.issues(replies, taboo, servile)

        def after(tally: Tally, lived_s: float) -> Tally:
            if not text:
                tally = tally.saw(before.unchecked, kept[-1].memory_id if kept else 0, lived_s)
            if text or fresh:
                tally = tally.counted(drifted=bool(new))
            return tally.drifted(new[0].kind) if new else tally.stayed_clean(len(fresh))

        def keep(tx: Transaction) -> None:
            tally = _change(tx, lambda tally: after(tally, tx.lived_s))
            if new:
                tx.record(NAME, "drift", check=tally.failed, kinds=sorted({issue.kind for issue in new}))
            if tally.held > before.held:
                tx.record(NAME, "held", check=tally.failed)

        robot.store.count(NAME, "ran")
        if new and not text:
            robot.talk.start_afresh()  # a note alone cannot outweigh a run of its own bland replies
        await robot.store.write(keep)
        return Checked(replies, issues, servile)

    async def servile(self, *texts: str) -> list[str]:
        """Their sentences that mean what an assistant's do."""
        from potato.conversation import words

        try:
            return await self._register.servile([each for text in texts for each in words.sentences(text)])
        except PotatoError:  # the patterns need no model
            self.robot.store.count(NAME, "no embedder")
            return []

    def _on_replied(self, _: Replied) -> None:
        self._replied = True
        self._schedule()
        if self._resting:
            self._resting.cancel()
        if self.robot.llm:
            self.robot.spawn(self._leave_any_rut(), NAME)
            self._resting = self.robot.spawn(self._let_go_after_a_rest(), NAME)

    async def _leave_any_rut(self) -> None:
        from potato.character.gravity import check

        if worn := check.in_a_rut(await self.robot.store.read(check.latest)):
            self.robot.talk.let_go(worn)
            with suppress(PotatoError):
                await self.robot.store.write(lambda tx: tx.record(NAME, "left a rut", memories=worn))

    async def _let_go_after_a_rest(self) -> None:
        """So that each conversation takes its manner from the persona, and not from the one before."""
        from potato.character.gravity import check

        await asyncio.sleep(LETS_GO_AFTER_S)
        replies = await self.robot.store.read(check.latest)
        self.robot.talk.let_go([each.memory_id for each in replies if each.worded])

    def _schedule(self) -> None:
        """Not an idle job: it has to run between two turns, and takes no time of the language model's."""

        async def when_due() -> None:
            await asyncio.sleep(wait_s)
            self._waiting = None
            with suppress(PotatoError):  # a full disk is reported by the turn that meets it
                await self.check(meaning=self.robot.llm)

        if self._waiting:
            self._waiting.cancel()
        if (wait_s := self.tally.wait_s(self.robot.time.lived())) < math.inf:
            self._waiting = self.robot.spawn(when_due(), NAME)

    @cached_property
    def _register(self) -> Register:
        from potato.character.gravity.register import Register

        return Register(self.robot.models.embed)


def _change(tx: Transaction, how: Callable[[Tally], Tally]) -> Tally:
    tally = how(Tally(**saved_in(tx.db, SAVED_KEY, {})))
    tx.save(SAVED_KEY, asdict(tally))
    return tally
