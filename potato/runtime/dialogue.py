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
from potato.conversation.prompt import Prompt
from potato.conversation.steering import Steering
from potato.conversation.turns import Turn
from potato.core.errors import PotatoError
from potato.core.events import Replied
from potato.memory import memories
from potato.memory.memories import Kind, Memory
from potato.memory.transaction import Transaction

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
        self._prompt: Prompt | None = None
        self._making_prompt = asyncio.Lock()
        self._guess: _Guess | None = None
        self._erasures = 0

    async def warm_up(self) -> None:
        with suppress(PotatoError):  # the models part reports its own faults
            await self._robot.models.llm()
            await topics.warm_up(self._meanings)
            prompt = await self._ready_prompt()
            await prompt.llm.prefill(prompt.so_far(), idle=True)

    def prepare(self, text: str) -> None:
        said = words.unaddressed(text, self._robot.config.persona.name)
        if not self._guessed(said):
            self._guess = _Guess(said, self._robot.clock.monotonic(), asyncio.create_task(self._plan(said)))
            self._robot.spawn(self._work_ahead(self._guess), "conversation")

    async def turn(self, text: str, *, learn: bool) -> Reply:
        robot, persona = self._robot, self._robot.config.persona
        said, erasures = words.unaddressed(text, persona.name), self._erasures
        await self._recent()
        speech = robot.mouth.begin()
        try:
            plan, remember = await self._decide(said)
            if plan.route is Route.FACT and plan.opening and not learn:  # it would be reading back a lie
                plan = Plan(Route.EXACT, f"If that was meant for me, say {persona.name} and tell me again.")
            replies = [turn.reply for turn in await self._recent()]
            heard = [turn.said for turn in await self._recent()][-3:]
            known = " ".join([persona.name, persona.owner, persona.address, *heard, said, plan.opening])
            check = SentenceCheck(
                robot.feeling.now().mood, persona.taboo, replies, known if plan.personal else None
            )
            gate = Gate(speech.add, check, (persona.name, persona.owner), lambda: speech.running_dry)
            # What merely answers a question may be said before the disk has it. Nothing else is.
            if plan.route not in (Route.FACT, Route.INTENT):
                gate.say(plan.opening)
            memory_id = await self._remember(said, plan, learn=learn) if remember else None
            if plan.route in (Route.FACT, Route.INTENT):
                gate.say(plan.opening)
            await self._let_the_model_speak(said, plan, gate, speech, replies)
            for aside in (aside for part in robot.parts() for aside in part.asides()):
                if plan.route is not Route.INTENT and not speech.cut:
                    gate.say(await aside() or "")
        finally:
            spoken = await speech.finish()
        self._guess = None
        if memory_id is not None and erasures == self._erasures:
            await self._keep(Turn(said, spoken, plan.note, memory_id), plan, gate)
        robot.bus.publish(Replied(spoken))
        self._settle_later(wipe=erasures != self._erasures)
        return Reply(spoken, plan.recalled, plan.route)

    def forget_since(self, memory_id: int) -> None:
        self._erasures += 1
        self._guess = None
        self._meanings = Meanings(self._robot.models.embed)
        if self.earlier is not None:
            self.earlier = [turn for turn in self.earlier if turn.memory_id < memory_id]
        if self._prompt:
            self._prompt.forget_since(memory_id)
            self._settle_later(wipe=True)

    async def _recent(self) -> list[Turn]:
        if self.earlier is None:
            self.earlier = await self._robot.store.read(turns.recent)
        return self.earlier

    async def _ready_prompt(self) -> Prompt:
        async with self._making_prompt:
            if self._prompt is None:
                prompt = Prompt(await self._robot.models.llm(), self._robot.config.persona)
                await prompt.llm.keep_prefix(prompt.start)
                prompt.resume(await self._recent())
                self._prompt = prompt
            return self._prompt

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
        return await Steering(
            robot.store, self._recall, self._meanings, situation, await self._recent()
        ).plan(said)

    async def _recall(self, text: str) -> list[Memory]:
        """Never a dream, nor Potato's own account of a fright."""
        recalled = await self._robot.memory.recall(text, answers.RECALLED, floor=0)
        return [each.memory for each in recalled if each.memory.kind is Kind.CONVERSATION]

    async def _work_ahead(self, guess: _Guess) -> None:
        with suppress(PotatoError):  # the turn will meet it again, and report it
            plan = await guess.plan
            if plan.opening or plan.lead:
                self._robot.mouth.prepare(plan.opening or plan.lead)
            elif self._prompt and guess is self._guess:
                await self._prompt.llm.prefill(self._prompt.for_reply(guess.said, plan.note, ""))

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

        if plan.sentences and not self._robot.llm:
            self._robot.store.count("replies", "no model")
        elif plan.sentences and await go_on():
            await writing.write(await self._ready_prompt(), said, plan, gate, replies, go_on)
        if plan.sentences and not gate.said:
            gate.say(writing.instead(plan, Phrasing(replies)))

    async def _keep(self, turn: Turn, plan: Plan, gate: Gate) -> None:
        recalled = [memory.id for memory in plan.recalled]

        def keep(tx: Transaction) -> list[Turn]:
            turns.add(tx, turn.memory_id, turn.reply, recalled)
            tx.record("replies", plan.route, memory=turn.memory_id, recalled=recalled)
            for flaw in gate.dropped:
                tx.record("sentence check", "dropped", flaw=flaw, memory=turn.memory_id)
            return turns.recent(tx.db)

        self._robot.store.count("sentence check", "replies checked")
        if self._prompt:
            self._prompt.add(turn)
        self.earlier = await self._robot.store.write(keep)
        if turn.reply:
            await self._robot.memory.touch(recalled)

    def _settle_later(self, *, wipe: bool) -> None:
        if self._prompt:
            self._robot.spawn(self._settle(self._prompt, wipe=wipe), "conversation")

    async def _settle(self, prompt: Prompt, *, wipe: bool) -> None:
        """Between turns, bring the cache up to where the next person's words will go."""
        if wipe:
            await prompt.llm.wipe(keep=prompt.llm.cached(prompt.so_far()))
        if self._robot.talk.busy:
            return
        if dropped := await prompt.compact():
            with suppress(PotatoError):
                await self._robot.store.write(lambda tx: tx.record("compaction", "compacted", turns=dropped))
        if not self._robot.talk.busy:
            await prompt.llm.prefill(prompt.so_far(), idle=True)
