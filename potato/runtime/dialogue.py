"""The wiring of a turn: intents, steering, the model, the mouth and the store."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from potato.conversation import answers, facts, topics, turns, words, writing
from potato.conversation.drift import SentenceCheck
from potato.conversation.exact import Scare, Situation
from potato.conversation.gate import Gate
from potato.conversation.meanings import Meanings
from potato.conversation.phrasing import Phrasing
from potato.conversation.plans import Plan, Reply, Route
from potato.conversation.steering import Steering
from potato.conversation.turns import Turn
from potato.core.errors import PotatoError
from potato.core.events import Replied
from potato.core.protocols import Heard
from potato.memory import memories
from potato.memory.memories import Kind, Memory
from potato.memory.transaction import Transaction
from potato.runtime.prompting import Prompting

if TYPE_CHECKING:
    from potato.runtime.robot import Robot
    from potato.voice.speech import Speech

GUESS_KEEPS_S = 3.0  # a plan holds the time and the mood


@dataclass(frozen=True)
class _Guess:
    said: str
    made_at: float
    plan: asyncio.Task[Plan]


class Dialogue:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self.earlier: list[Turn] | None = None  # read from the store on first need
        self._meanings = Meanings(robot.models.embed)
        self._prompting = Prompting(robot, self._recent)
        self._guess: _Guess | None = None
        self._erasures = 0

    async def warm_up(self) -> None:
        try:
            await self._robot.models.llm()
            await topics.warm_up(self._meanings)
        except PotatoError:  # the models part reports its own faults
            return
        await self._prompting.warm_up()

    def prepare(self, text: str) -> None:
        said = words.unaddressed(text, self._robot.config.persona.name)
        if not self._guessed(said):
            self._guess = _Guess(said, self._robot.clock.monotonic(), asyncio.create_task(self._plan(said)))
            self._robot.spawn(self._work_ahead(self._guess), "conversation")

    async def turn(self, text: str, *, learn: bool) -> Reply:
        robot, name = self._robot, self._robot.config.persona.name
        said, erasures = words.unaddressed(text, name), self._erasures
        earlier = await self._recent()
        speech = robot.mouth.begin()
        try:
            plan, remember = await self._decide(said)
            if plan.route is Route.FACT and plan.text and not learn:  # it would be reading back a lie
                plan = Plan(Route.EXACT, f"If that was meant for me, say {name} and tell me again.")
            gate = self._gate(said, plan, speech, earlier)
            # What merely answers a question may be said before the disk has it. Nothing else is.
            at_once = plan.route not in (Route.FACT, Route.INTENT)
            gate.say(plan.text if at_once else "")
            memory_id = await self._remember(said, plan, learn=learn) if remember else None
            gate.say("" if at_once else plan.text)
            if plan.sentences:
                await self._let_the_model_speak(said, plan, gate, speech, [turn.reply for turn in earlier])
            for aside in (aside for part in robot.parts() for aside in part.asides()):
                if plan.route is not Route.INTENT and not speech.cut:
                    gate.say(await aside() or "")
        finally:
            spoken = await speech.finish()
        self._guess = None
        if memory_id is not None and erasures == self._erasures:
            await self._keep(Turn(said, spoken, plan.note, memory_id), plan, gate)
        robot.bus.publish(Replied(spoken))
        self._prompting.settle_later(wipe=erasures != self._erasures)
        return Reply(spoken, plan.recalled, plan.route)

    def forget_since(self, memory_id: int) -> None:
        self._erasures += 1
        self._guess = None
        self._meanings = Meanings(self._robot.models.embed)
        if self.earlier is not None:
            self.earlier = [turn for turn in self.earlier if turn.memory_id < memory_id]
        if prompt := self._prompting.loaded:
            prompt.forget_since(memory_id)
            self._prompting.settle_later(wipe=True)

    async def _recent(self) -> list[Turn]:
        if self.earlier is None:
            self.earlier = await self._robot.store.read(turns.recent)
        return self.earlier

    def _guessed(self, said: str) -> _Guess | None:
        guess = self._guess
        fresh = guess and guess.said == said and self._robot.clock.monotonic() - guess.made_at < GUESS_KEEPS_S
        return guess if fresh else None

    async def _decide(self, said: str) -> tuple[Plan, bool]:
        for intent in (intent for part in self._robot.parts() for intent in part.intents()):
            if answer := await intent(said):
                return Plan(Route.INTENT, answer.text), answer.remember
        if guess := self._guessed(said):
            self._robot.store.count("replies", "prepared")
            return await guess.plan, True
        return await self._plan(said), True

    async def _plan(self, said: str) -> Plan:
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
        )
        steering = Steering(robot.store, self._recall, self._meanings, situation, await self._recent())
        plan = await steering.plan(said)
        heard = Heard(said, robot.company.speaker, plan.route, bool(plan.sentences))
        return plan.under([each for part in robot.parts() for each in await part.influences(heard)])

    async def _recall(self, text: str) -> list[Memory]:
        """Never a dream, nor Potato's own account of a fright."""
        recalled = await self._robot.memory.recall(text, answers.RECALLED, floor=0)
        return [each.memory for each in recalled if each.memory.kind is Kind.CONVERSATION]

    async def _work_ahead(self, guess: _Guess) -> None:
        with suppress(PotatoError):  # the turn will meet it again, and report it
            plan = await guess.plan
            if plan.text or plan.lead:
                self._robot.mouth.prepare(plan.text or plan.lead)
            elif (prompt := self._prompting.loaded) and guess is self._guess:
                await prompt.llm.prefill(prompt.for_reply(guess.said, plan.note, ""))

    def _gate(self, said: str, plan: Plan, speech: Speech, earlier: list[Turn]) -> Gate:
        persona = self._robot.config.persona
        heard = [persona.name, persona.owner, persona.address, *(turn.said for turn in earlier[-3:]), said]
        known = " ".join(heard) if plan.route is Route.FACT else None
        check = SentenceCheck(
            self._robot.feeling.now().mood, persona.taboo, [turn.reply for turn in earlier], known
        )
        return Gate(speech.add, check, (persona.name, persona.owner), lambda: speech.running_dry)

    async def _remember(self, said: str, plan: Plan, *, learn: bool) -> int:
        earlier = await self._recent()
        fear, focus = self._robot.feeling.now().sensed_fear, earlier[-1].about if earlier else ()

        def remember(tx: Transaction) -> int:
            memory_id = memories.add(tx, said, fear=fear)
            if learn and plan.route is not Route.INTENT:
                facts.learn(tx, memory_id, said, focus)
            return memory_id

        return await self._robot.store.write(remember)

    async def _let_the_model_speak(
        self, said: str, plan: Plan, gate: Gate, speech: Speech, replies: list[str]
    ) -> None:
        async def go_on() -> bool:
            await speech.take_turns()
            return not speech.cut

        if not self._robot.llm:
            self._robot.store.count("replies", "no model")
        elif await go_on():
            await writing.write(await self._prompting.ready(), said, plan, gate, replies, go_on)
        if not gate.said:
            gate.say(writing.instead(plan, Phrasing(replies)))

    async def _keep(self, turn: Turn, plan: Plan, gate: Gate) -> None:
        recalled, parts = [memory.id for memory in plan.recalled], self._robot.parts()
        reached = [(each.mechanism, each.id) for each in plan.influences]

        def keep(tx: Transaction) -> list[Turn]:
            turns.add(tx, turn.memory_id, turn.reply, recalled)
            tx.record("replies", plan.route, memory=turn.memory_id, recalled=recalled, influences=reached)
            for part in parts:
                part.replied(tx, turn.memory_id, plan.influences)
            for flaw in gate.dropped:
                tx.record("sentence check", "dropped", flaw=flaw, memory=turn.memory_id)
            return turns.recent(tx.db)

        self._robot.store.count("sentence check", "replies checked")
        if prompt := self._prompting.loaded:
            prompt.add(turn)
        self.earlier = await self._robot.store.write(keep)
        if turn.reply:
            await self._robot.memory.touch(recalled)
