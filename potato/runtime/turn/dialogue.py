"""One turn: who is speaking, the plan, the mouth and the store."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from potato.companion.approaches import told
from potato.conversation import learning, turns, words, writing
from potato.conversation.drift import SentenceCheck
from potato.conversation.gate import Gate
from potato.conversation.phrasing import Phrasing
from potato.conversation.plans import Plan, Reply, Route
from potato.conversation.speakers import OWNER
from potato.conversation.turns import Turn
from potato.core.errors import PotatoError
from potato.core.events import Replied
from potato.memory import memories
from potato.memory.transaction import Transaction
from potato.runtime.turn.contributions import Contributions
from potato.runtime.turn.planning import Planning
from potato.runtime.turn.prompting import Prompting
from potato.voice.pieces import FIRST_PHRASE_WORDS

if TYPE_CHECKING:
    from potato.runtime.robot import Robot
    from potato.voice.speech import Speech

OWN_NEWS_WAITS_S = 6 * 3600  # after the person's bad news


class Dialogue:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._parts = Contributions(robot)
        self.prompting = Prompting(robot)
        self._planning = Planning(robot, self.prompting.recent)
        self._erasures = 0
        self._sombre_until_s = 0.0

    async def warm_up(self) -> None:
        try:
            await self._robot.models.llm()
            await self._planning.warm_up()
        except PotatoError:  # the models part reports its own faults
            return
        await self.prompting.warm_up()

    def prepare(self, text: str) -> None:
        said = words.unaddressed(text, self._robot.config.persona.name)
        if self.prompting.speaker == self._robot.company.speaker and (guess := self._planning.guess(said)):
            self._robot.spawn(self._work_ahead(said, guess), "conversation")

    async def turn(self, text: str, *, learn: bool) -> Reply:
        robot = self._robot
        said, erasures = words.unaddressed(text, robot.config.persona.name), self._erasures
        async with robot.company.hearing(said) as greeting:
            speaker = robot.company.speaker
            self.prompting.turn_to(speaker)
            earlier = await self.prompting.recent()
            speech = robot.mouth.begin()
            try:
                plan = await self._plan(said, greeting, learn=learn)
                gate = self._gate(said, plan, speech, earlier)
                # What merely answers a question may be said before the disk has it. Nothing else is.
                at_once = plan.route not in (Route.FACT, Route.INTENT)
                gate.say(plan.text if at_once else "")
                memory_id = await self._remember(said, plan, earlier, learn=learn) if plan.remember else None
                gate.say("" if at_once else plan.text)
                worded = await self._word(said, plan, gate, speech, earlier) if plan.sentences else 0
                if self._has_room_for_own_news(said, plan):
                    await self._parts.asides(gate.say, lambda: not speech.cut)
            finally:
                spoken = await speech.finish()
            self._planning.drop_guess()
            if memory_id is not None and erasures == self._erasures:
                about = tuple(memory.id for memory in plan.recalled)
                await self._keep(Turn(said, spoken, plan.note, memory_id, about, speaker), plan, gate, worded)
            robot.bus.publish(Replied(spoken))
        self.prompting.await_the_owner()
        self.prompting.settle_later(wipe=erasures != self._erasures)
        return Reply(spoken, plan.recalled, plan.route, speaker)

    def forget_since(self, memory_id: int) -> None:
        self._erasures += 1
        self._planning.forget()
        self.prompting.forget_since(memory_id)

    async def _work_ahead(self, said: str, guess: asyncio.Task[Plan]) -> None:
        with suppress(PotatoError):  # the turn will meet it again, and report it
            plan = await guess
            if plan.text or len(plan.lead.split()) >= FIRST_PHRASE_WORDS:  # enough to speak by itself
                self._robot.mouth.prepare(plan.text or plan.lead)
            elif (prompt := self.prompting.current) and guess is self._planning.guessed(said):
                await prompt.llm.prefill(prompt.for_reply(said, plan.note, plan.lead))

    async def _plan(self, said: str, greeting: str, *, learn: bool) -> Plan:
        plan, name = await self._planning.plan(said, greeting), self._robot.config.persona.name
        if plan.route is Route.FACT and plan.text and not learn:  # it would be reading back a lie
            return Plan(Route.EXACT, f"If that was meant for me, say {name} and tell me again.")
        return plan

    def _has_room_for_own_news(self, said: str, plan: Plan) -> bool:
        now_s = self._robot.time.lived()
        if told.is_bad_news(said):
            self._sombre_until_s = now_s + OWN_NEWS_WAITS_S
        if now_s < self._sombre_until_s or self._robot.company.guest_near:
            return False
        return plan.route is not Route.INTENT

    def _gate(self, said: str, plan: Plan, speech: Speech, earlier: Sequence[Turn]) -> Gate:
        persona = self._robot.config.persona
        names = (persona.name, persona.owner, self._robot.company.speaker)
        heard = [*names, persona.address, *(turn.said for turn in earlier[-3:]), said]
        known = " ".join(heard) if plan.route is Route.FACT else None
        replies = [turn.reply for turn in earlier]
        remark, asked = ("", said[-words.LONGEST_CHARS :]) if plan.question else (said, "")
        not_there = persona.owner if self._robot.company.speaker != OWNER else ""
        mood = self._robot.feeling.now().mood
        check = SentenceCheck(mood, persona.taboo, replies, known, remark, not_there, persona.name, asked)
        return Gate(speech.add, check, names, lambda: speech.running_dry)

    async def _remember(self, said: str, plan: Plan, earlier: Sequence[Turn], *, learn: bool) -> int:
        robot, focus = self._robot, earlier[-1].about if earlier else ()
        fear, audience = robot.feeling.now().sensed_fear, robot.company.audience

        def remember(tx: Transaction) -> int:
            memory_id = memories.add(tx, said, speaker=audience.speaker, fear=fear)
            if not learn:
                turns.mark_overheard(tx, memory_id)
            elif plan.route is not Route.INTENT:
                learning.learn(tx, memory_id, said, focus, but_a_name=audience.misnamed)
            return memory_id

        robot.store.count("memory", "chance")
        return await robot.store.write(remember)

    async def _word(self, said: str, plan: Plan, gate: Gate, speech: Speech, earlier: Sequence[Turn]) -> int:
        """Let the model speak. Returns how many characters of the reply are its own."""
        replies = [turn.reply for turn in earlier]

        async def go_on() -> bool:
            await speech.take_turns()
            return not speech.cut

        if not self._robot.llm:
            self._robot.store.count("replies", "no model")
        elif await go_on():
            await writing.write(await self.prompting.ready(), said, plan, gate, replies, go_on)
        if not (worded := len(gate.said)) or gate.unfinished:
            gate.say(writing.instead(plan, Phrasing(replies)))
        return worded

    async def _keep(self, turn: Turn, plan: Plan, gate: Gate, worded: int) -> None:
        detail = {
            "memory": turn.memory_id,
            "recalled": turn.about,
            "influences": [(each.mechanism, each.id) for each in plan.influences],
            "worded": worded,
        }

        def keep(tx: Transaction) -> None:
            turns.add(tx, turn.memory_id, turn.reply, turn.about)
            tx.record("replies", plan.route, **detail)
            for flaw in gate.dropped:
                tx.record("sentence check", "dropped", flaw=flaw, memory=turn.memory_id)

        self._robot.store.count("sentence check", "replies checked")
        self.prompting.add(turn)
        await self._parts.keep(keep, turn.memory_id, plan.influences)
        if turn.reply:
            await self._robot.memory.touch(turn.about)
