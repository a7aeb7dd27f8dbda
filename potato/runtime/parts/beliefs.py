"""Opinions, and what moves them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING

from potato.core.errors import PotatoError
from potato.core.events import Forgotten, Replied, Reverted, StandingChanged
from potato.core.protocols import Claim, Heard, Influence
from potato.memory.transaction import Transaction
from potato.runtime.jobs import Job
from potato.runtime.part import Part

if TYPE_CHECKING:
    from potato.conversation.meanings import Meanings
    from potato.runtime.robot import Robot
    from potato.runtime.wiring.believing import Believing

QUIET_S = 5.0  # short, since an opinion should not lag far behind the talk
MOST_WHILE_ASKED = 25  # arguments that are weighed while somebody waits at a keyboard
VIEWS_IN_THE_PROMPT = 2


class Beliefs(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._due = False
        self._reverted: list[str] = []
        robot.bus.on(Replied, self._on_replied)
        robot.bus.on(Forgotten, self._on_forgotten)
        robot.bus.on(Reverted, self._on_reverted)

    async def start(self) -> None:
        from potato.character.beliefs import periods

        if self.robot.config.beliefs.enabled:
            self._due = await self.robot.store.read(periods.due) is not None
            self.robot.jobs.add(Job("beliefs", self._think, lambda _: 0 if self._due else math.inf, QUIET_S))

    async def stop(self) -> None:
        await self._strike()  # a command on a stopped robot ends before its background work does

    @cached_property
    def believing(self) -> Believing:
        from potato.runtime.wiring.believing import Believing

        return Believing(self.robot, lambda: self._meanings)

    async def catch_up(self) -> None:
        """For somebody who types, and so leaves no idle time. What cannot be weighed now goes on waiting."""
        if self.robot.config.beliefs.enabled:
            with suppress(PotatoError):
                await self.believing.catch_up(MOST_WHILE_ASKED)

    async def ready_for(self, text: str) -> None:
        """Catch up, if this asks for an opinion."""
        from potato.character.beliefs import asking

        if (asked := asking.asked_in(text)) and (asked.of_potato or asked.contentious or not self.robot.live):
            await self.catch_up()

    async def influences(self, heard: Heard) -> Sequence[Influence]:
        from potato.character.beliefs import holding, scene

        robot = self.robot
        if not robot.config.beliefs.enabled or robot.talk.overheard:
            return ()
        private = bool(heard.speaker) or not robot.company.guest_near
        now = await robot.store.read(partial(scene.read, lived_s=robot.time.lived()))
        stand = await holding.Holding(heard, now, robot.store, self._meanings, private=private).stand()
        return (stand,) if stand else ()

    def replied(self, tx: Transaction, memory_id: int, reached: Sequence[Influence]) -> None:
        from potato.character.beliefs import book, periods, scene

        if self.robot.config.beliefs.enabled and not self.robot.talk.overheard:  # a television is no witness
            stand = next((each for each in reached if isinstance(each, scene.Stand)), None)
            book.hear(tx, memory_id, stand.kind if stand else None, stand.id if stand else 0)
            self._due = periods.due(tx.db) is not None

    async def standing(self, speaker: str) -> Sequence[str]:
        from potato.character.beliefs import snapshots, wording

        if not self.robot.config.beliefs.enabled:
            return ()
        views = await self.robot.store.read(snapshots.views)
        return [wording.addressed(text) for text in views[:VIEWS_IN_THE_PROMPT]]

    async def claims(self) -> Sequence[Claim]:
        from potato.character.beliefs import snapshots

        return await self.robot.store.read(snapshots.claims)

    async def worded(self, topic_id: int) -> str:
        """Potato's view on a topic, or nothing where it has none."""
        from potato.character.beliefs import book, wording

        belief = await self.robot.store.read(partial(book.topic, topic_id=topic_id))
        return wording.view(belief) if belief and belief.evidence else ""

    @cached_property
    def _meanings(self) -> Meanings:
        from potato.conversation.meanings import Meanings

        return Meanings(self.robot.models.embed)

    async def _think(self) -> None:
        await self.believing.catch_up()
        self._due = False

    async def _strike(self) -> None:
        while self._reverted:
            await self.believing.strike(self._reverted[0])
            del self._reverted[:1]

    def _on_replied(self, _: Replied) -> None:
        if self._due:
            self.robot.jobs.wake()

    def _on_forgotten(self, _: Forgotten) -> None:
        vars(self).pop("_meanings", None)  # it is keyed by people's words
        self._due = True
        self.robot.jobs.wake()
        self.robot.bus.publish(StandingChanged(urgent=True))

    def _on_reverted(self, event: Reverted) -> None:
        if not self.believing.rolling_back:
            self._reverted.append(event.text)
            if len(self._reverted) == 1:
                self.robot.spawn(self._strike(), "beliefs")
