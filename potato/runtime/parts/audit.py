"""Checking Potato's claims about itself, and accounting for what it says."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from potato.core.errors import PotatoError
from potato.core.events import Addressed, Replied
from potato.core.protocols import Answer, Influence, Intent
from potato.memory.transaction import Transaction
from potato.runtime.part import Part
from potato.runtime.wiring.witness import Witness

if TYPE_CHECKING:
    from potato.runtime.robot import Robot
    from potato.runtime.wiring.auditing import Auditing
    from potato.runtime.wiring.explaining import Explaining

FELT_KEY = "why.felt"
SET_ANSWER_KEY = "why.set_answer"


class Audit(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._witness = Witness(robot)
        # When its last reply was given, if that left no row: a list of timers, for example.
        self.set_answer_s: float | None = robot.store.saved(SET_ANSWER_KEY)
        self._felt: dict[str, Any] = {}
        self._kept = self._accounting = False  # what has become of this turn
        robot.bus.on(Addressed, self._on_addressed)
        robot.bus.on(Replied, self._on_replied)

    @cached_property
    def auditing(self) -> Auditing:
        from potato.runtime.wiring.auditing import Auditing

        return Auditing(self.robot)

    @cached_property
    def explaining(self) -> Explaining:
        from potato.runtime.wiring.explaining import Explaining

        return Explaining(self.robot)

    async def start(self) -> None:
        self.robot.spawn(self._witness.make_rounds(), "counting chances")

    async def stop(self) -> None:
        if self.set_answer_s != self.robot.store.saved(SET_ANSWER_KEY):
            with suppress(PotatoError):
                await self.robot.store.write(lambda tx: tx.save(SET_ANSWER_KEY, self.set_answer_s))

    def intents(self) -> Sequence[Intent]:
        return (self._asked_to_account,)

    def replied(self, tx: Transaction, memory_id: int, reached: Sequence[Influence]) -> None:
        self._kept = True
        tx.save(FELT_KEY, self._felt | {"memory": memory_id})
        tx.save(SET_ANSWER_KEY, None)

    def felt_at(self, memory_id: int) -> dict[str, Any]:
        """The mood, its causes and the readings when these words were answered, if they were the last."""
        felt: dict[str, Any] = self.robot.store.saved(FELT_KEY, {})
        return felt if felt.get("memory") == memory_id else {"mood": "", "causes": [], "readings": {}}

    async def _asked_to_account(self, text: str) -> Answer | None:
        from potato.audit.asking import Asked, asked

        if (question := asked(text)) is None:
            return None
        self._accounting = True
        answer = self.explaining.aloud() if question is Asked.WHY else self.auditing.own_up(question)
        return Answer(await answer, remember=False)

    def _on_addressed(self, _: Addressed) -> None:
        now = self.robot.feeling.now()
        causes = [cause.kind for cause in now.causes]
        self._felt = {"mood": now.mood, "causes": causes, "readings": self.robot.feeling.readings()}

    def _on_replied(self, _: Replied) -> None:
        if self._kept:
            self.set_answer_s = None
        else:
            self.robot.store.count("replies", "not kept")
            if not self._accounting:  # asked twice, it gives the same account
                self.set_answer_s = self.robot.time.lived()
        self._kept = self._accounting = False
