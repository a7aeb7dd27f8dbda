"""Conversation: one turn at a time, from a person's words to what was really spoken."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from potato.conversation.speakers import OWNER, UNNAMED
from potato.core.errors import Busy
from potato.core.events import Addressed, CompanyChanged, Forgotten, Replied, StandingChanged
from potato.memory import memories
from potato.runtime.jobs import Job
from potato.runtime.part import Part

if TYPE_CHECKING:
    from potato.conversation.plans import Reply
    from potato.runtime.robot import Robot
    from potato.runtime.turn.dialogue import Dialogue

MOST_WAITING = 8
# Changed standing lines cost a few hundred tokens, which nobody must wait for and no day needs often.
STANDING_EVERY_S, STANDING_QUIET_S = 4 * 3600.0, 300.0


class Talk(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._one_at_a_time = asyncio.Lock()
        self._waiting = 0
        self._standing_changed = False
        self.overheard = False  # for the length of a turn whose words may not have been meant for Potato
        robot.bus.on(Forgotten, self._on_forgotten)
        robot.bus.on(StandingChanged, self._on_standing_changed)
        robot.bus.on(CompanyChanged, self._on_company_changed)
        robot.bus.on(Replied, self._on_replied)

    async def start(self) -> None:
        if self.robot.llm:
            self.robot.spawn(self.warm_up(), "conversation")
            self.robot.jobs.add(
                Job("standing lines", self._catch_up, self._until_catching_up_s, STANDING_QUIET_S)
            )

    async def warm_up(self) -> None:
        """Load and evaluate all that the first turn would otherwise wait for."""
        await self._dialogue.warm_up()

    async def turn(self, text: str, source: str = "typed", *, learn: bool = True) -> Reply:
        """`learn` is False for words that may not have been meant for Potato: no fact is made of them."""
        text = memories.checked(text)
        if self._waiting >= MOST_WAITING:
            raise Busy("Too many messages are waiting for an answer.", "Try again in a moment.")
        self.robot.parts()  # on a stopped robot, a part hears events only once it has been made
        self.robot.bus.publish(Addressed(text, source))  # before the wait, so that "stop" can end it
        self._waiting += 1
        try:
            async with self._one_at_a_time:
                self.overheard = not learn
                return await self._dialogue.turn(text, learn=learn)
        finally:
            self._waiting -= 1

    def prepare(self, text: str) -> None:
        """Recall and prefill on a guess at the words. A turn with the same words takes the work over."""
        if text.strip() and not self.busy:
            self._dialogue.prepare(text.strip())

    def said_unasked(self, text: str, about: Sequence[int] = ()) -> None:
        """So that the next turn knows what it is an answer to. `about` is the memories that it drew on."""
        self.robot.spawn(self._dialogue.prompting.add_unasked(text, about), "conversation")

    def let_go(self, memory_ids: Sequence[int]) -> None:
        """Take these turns out of the model's sight. The store keeps them."""
        self._dialogue.prompting.let_go(memory_ids)

    def start_afresh(self) -> None:
        """The model loses sight of all but the last turn. The store keeps them."""
        self._dialogue.prompting.start_afresh()

    async def standing(self, speaker: str) -> Sequence[str]:
        if speaker == OWNER:
            return ()
        return [f"You are now talking to {'a guest' if speaker == UNNAMED else speaker}, not to your owner."]

    @property
    def in_prompt(self) -> Sequence[str]:
        """The standing lines that the model now has."""
        prompt = self._dialogue.prompting.current
        return prompt.standing if prompt else ()

    @property
    def busy(self) -> bool:
        return self._waiting > 0

    @property
    def last_memory_ids(self) -> Sequence[int]:
        """What "that" means, during a turn: the words of the one before, and the memories it drew on."""
        last = (self._dialogue.prompting.earlier or [])[-1:]
        return [each for turn in last for each in (turn.memory_id, *turn.about) if each]

    @cached_property
    def _dialogue(self) -> Dialogue:
        from potato.runtime.turn.dialogue import Dialogue

        return Dialogue(self.robot)

    def _on_forgotten(self, event: Forgotten) -> None:
        self._dialogue.forget_since(min(event.memory_ids))

    def _on_company_changed(self, _: CompanyChanged) -> None:
        if not self.busy and "_dialogue" in vars(self):
            self._dialogue.prompting.await_the_owner()

    def _on_standing_changed(self, event: StandingChanged) -> None:
        if not self.robot.llm or "_dialogue" not in vars(self):
            return
        if event.urgent:
            self._dialogue.prompting.settle_later(wipe=True)
        elif not self._standing_changed:
            self._standing_changed = True
            self.robot.jobs.wake()

    def _on_replied(self, _: Replied) -> None:
        if self.robot.llm and (prompt := self._dialogue.prompting.current) and prompt.cut_short:
            self._on_standing_changed(StandingChanged())

    def _until_catching_up_s(self, last_s: float | None) -> float:
        if not self._standing_changed:
            return math.inf
        return 0.0 if last_s is None else last_s + STANDING_EVERY_S - self.robot.time.lived()

    async def _catch_up(self) -> None:
        self._standing_changed = False
        try:
            await self._dialogue.prompting.catch_up()
        except BaseException:
            self._standing_changed = True
            raise
