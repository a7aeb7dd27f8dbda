"""Conversation: one turn at a time, from a person's words to what was really spoken."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from potato.core.errors import Busy
from potato.core.events import Addressed, Forgotten
from potato.memory import memories
from potato.runtime.part import Part

if TYPE_CHECKING:
    from potato.conversation.plans import Reply
    from potato.runtime.dialogue import Dialogue
    from potato.runtime.robot import Robot

MOST_WAITING = 8


class Talk(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._one_at_a_time = asyncio.Lock()
        self._waiting = 0
        robot.bus.on(Forgotten, self._on_forgotten)

    async def start(self) -> None:
        if self.robot.llm:
            self.robot.spawn(self.warm_up(), "conversation")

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
                return await self._dialogue.turn(text, learn=learn)
        finally:
            self._waiting -= 1

    def prepare(self, text: str) -> None:
        """Recall and prefill on a guess at the words. A turn with the same words takes the work over."""
        if text.strip() and not self.busy:
            self._dialogue.prepare(text.strip())

    @property
    def busy(self) -> bool:
        return self._waiting > 0

    @property
    def last_memory_ids(self) -> Sequence[int]:
        """What "that" means, during a turn: the words of the one before, and the memories it drew on."""
        earlier = self._dialogue.earlier or []
        return (earlier[-1].memory_id, *earlier[-1].about) if earlier else ()

    @cached_property
    def _dialogue(self) -> Dialogue:
        from potato.runtime.dialogue import Dialogue

        return Dialogue(self.robot)

    def _on_forgotten(self, event: Forgotten) -> None:
        self._dialogue.forget_since(min(event.memory_ids))
