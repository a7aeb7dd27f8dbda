"""The wiring of beliefs: weighing what was heard, reflecting, and undoing."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from potato.character.beliefs import book, periods, reflection, snapshots, weighing
from potato.character.beliefs.book import State, Status
from potato.character.beliefs.periods import Chore
from potato.character.beliefs.snapshots import Line, Sort
from potato.conversation.meanings import Meanings
from potato.core.errors import BadInput
from potato.core.events import StandingChanged
from potato.inference.catalogue import LLMS

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


class Believing:
    def __init__(self, robot: Robot, meanings: Callable[[], Meanings]) -> None:
        self._robot, self._meanings = robot, meanings
        self._one_at_a_time = asyncio.Lock()
        self.rolling_back = False

    async def catch_up(self, most_arguments: float = math.inf) -> None:
        """Do every chore that is due, in order. Only arguments take model time, so only they are limited."""
        store, last = self._robot.store, None
        while most_arguments > 0:
            async with self._one_at_a_time:
                # A chore that is still there once done is left for next time, so that this always ends.
                if (due := await store.read(periods.due)) is None or due == last:
                    return
                now, chore = last = due
                if chore is Chore.WEIGH:
                    most_arguments -= await self._weigh()
                elif chore is Chore.COMMIT:
                    store.count("beliefs", "commit due")
                    await store.write(partial(book.commit, now=now))
                else:
                    await self._reflect(now)

    async def approve(self) -> list[Line]:
        async with self._one_at_a_time:
            approved = await self._robot.store.write(snapshots.approve)
        self._robot.bus.publish(StandingChanged())
        return approved

    async def roll_back(self, version: int | None) -> list[Line]:
        """To the version before this one, if none is given. Returns the lines that are gone."""
        robot = self._robot
        await self.catch_up()
        async with self._one_at_a_time:
            now = (await robot.store.read(snapshots.current)).version
            if not now:
                raise BadInput(
                    "There is no snapshot yet.", "One is written when Potato reflects on a belief."
                )
            version = now - 1 if version is None else version
            undone = await robot.store.read(partial(snapshots.undone_by, version=version))
            await robot.store.write(partial(snapshots.roll_back, version=version))
            robot.bus.publish(StandingChanged(urgent=True))
            self.rolling_back = True
            try:
                for line in undone:
                    topic = await robot.store.read(partial(book.topic, topic_id=line.topic_id))
                    text, memory_id = (topic.proposition, topic.memory_id) if topic else (line.text, None)
                    await robot.guard.bar(text, memory_id)
            finally:
                self.rolling_back = False
        return undone

    async def strike(self, reverted: str) -> None:
        """Give up whatever says the same as something that the owner reverted."""
        robot = self._robot
        held, snapshot = await robot.store.read(lambda db: (book.beliefs(db), snapshots.current(db)))
        topics = [each.id for each in held if await robot.guard.alike(each.proposition, reverted)]
        habits = [line.text for line in snapshot.lines if line.sort is Sort.HABIT]
        texts = [text for text in habits if await robot.guard.alike(text, reverted)]
        if topics or texts:
            await robot.store.write(lambda tx: snapshots.strike(tx, topics, texts, Status.REVERTED))
            robot.bus.publish(StandingChanged(urgent=True))

    async def _weigh(self) -> bool:
        """Returns whether it was an argument."""
        robot = self._robot
        for stance in await robot.store.read(partial(book.in_state, state=State.WAITING, most=1)):
            robot.store.count("beliefs", "chance")
            judges = robot.models.judges
            judge, llm = partial(judges.ask, "argument"), judges.slot.llm if self._tells_sides() else None
            found = await weighing.Scales(robot.store, self._meanings(), judge, llm).weigh(stance)
            why_not = await robot.store.write(partial(weighing.keep, found=found))
            for reason in filter(None, ("ran", why_not)):
                robot.store.count("beliefs", reason)
            return stance.kind.checkable
        return False

    def _tells_sides(self) -> bool:
        """The small model knows evidence when it sees it, which is easier than knowing what it shows."""
        judges = self._robot.models.judges
        return judges.trusts("argument") and judges.slot.name != LLMS["small"].name

    async def _reflect(self, now: int) -> None:
        robot = self._robot
        robot.store.count("reflection", "chance")
        draft = await robot.store.read(partial(reflection.draft, now=now))
        if not (draft.lines or draft.old.lines):
            robot.store.count("reflection", "nothing to do")
        draft = await reflection.guarded(draft, robot.guard.check)
        if await robot.store.write(partial(reflection.keep, draft=draft)):
            robot.store.count("reflection", "ran")
            if draft.lines or draft.old.lines:
                robot.bus.publish(StandingChanged())
