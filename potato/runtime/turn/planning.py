"""From a person's words to a plan for the reply, which may be made ahead on a guess at them."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from potato.conversation import answers, questions, topics
from potato.conversation.exact import Scare, Situation
from potato.conversation.meanings import Meanings
from potato.conversation.plans import Plan, Route
from potato.conversation.speakers import Audience
from potato.conversation.steering import Steering
from potato.conversation.turns import Turn
from potato.core.protocols import Heard
from potato.memory.memories import Kind, Memory
from potato.runtime.turn.contributions import Contributions

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

GUESS_KEEPS_S = 3.0  # a plan holds the time and the mood


@dataclass(frozen=True)
class _Guess:
    said: str
    audience: Audience
    made_at: float
    plan: asyncio.Task[Plan]


class Planning:
    def __init__(self, robot: Robot, recent: Callable[[], Awaitable[Sequence[Turn]]]) -> None:
        self._robot, self._recent = robot, recent
        self._parts = Contributions(robot)
        self._meanings = Meanings(robot.models.embed)
        self._guess: _Guess | None = None

    async def warm_up(self) -> None:
        await topics.warm_up(self._meanings)

    def guess(self, said: str) -> asyncio.Task[Plan] | None:
        """Begin on words that may turn out to be the message. None where that has been done already."""
        if self.guessed(said):
            return None
        robot, audience = self._robot, self._robot.company.audience
        plan = asyncio.create_task(self._steer(said, audience))
        self._guess = _Guess(said, audience, robot.clock.monotonic(), plan)
        return plan

    def guessed(self, said: str) -> asyncio.Task[Plan] | None:
        guess, robot = self._guess, self._robot
        if guess is None or (guess.said, guess.audience) != (said, robot.company.audience):
            return None
        return guess.plan if robot.clock.monotonic() - guess.made_at < GUESS_KEEPS_S else None

    def drop_guess(self) -> None:
        self._guess = None

    def forget(self) -> None:
        self._guess, self._meanings = None, Meanings(self._robot.models.embed)

    async def plan(self, said: str, greeting: str) -> Plan:
        if answer := await self._parts.answer(said):
            return Plan(Route.INTENT, answer.text, remember=answer.remember)
        if greeting and not questions.question(said):
            return Plan(Route.EXACT, greeting)
        if guessed := self.guessed(said):
            self._robot.store.count("replies", "prepared")
            return await guessed
        return await self._steer(said, self._robot.company.audience)

    async def _steer(self, said: str, audience: Audience) -> Plan:
        robot = self._robot
        battery, fright = robot.feeling.battery, robot.feeling.last_fright()
        situation = Situation(
            robot.config.persona.name,
            robot.feeling.now(),
            robot.time.lived(),
            robot.time.now(),
            battery.percent if battery else None,
            bool(battery and battery.charging),
            Scare(fright.threat, fright.words, fright.ago_s) if fright else None,
            robot.fears.weights(),
            audience,
        )
        recall = partial(self._recall, audience.speaker)
        plan = await Steering(robot.store, recall, self._meanings, situation, await self._recent()).plan(said)
        if plan.route is Route.DECLINED:
            return plan
        heard = Heard(said, audience.speaker, plan.route, bool(plan.sentences))
        return plan.under(await self._parts.influences(heard), robot.config.persona)

    async def _recall(self, speaker: str, text: str) -> list[Memory]:
        """Only this person's own words. A guest's are few among the owner's, and their name lifts them."""
        recalled = await self._robot.memory.recall(f"{speaker} {text}".strip(), answers.RECALLED, floor=0)
        found = (each.memory for each in recalled)
        return [memory for memory in found if memory.kind is Kind.CONVERSATION and memory.speaker == speaker]
