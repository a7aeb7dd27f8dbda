"""Deciding what kind of reply a message gets. It changes nothing, so it may run on a guess at the words."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from potato.conversation import answers, corrections, exact, facts, questions, recollection, topics, words
from potato.conversation.exact import Situation
from potato.conversation.meanings import Meanings
from potato.conversation.perspective import turned
from potato.conversation.phrasing import Phrasing
from potato.conversation.plans import Plan, Route
from potato.conversation.questions import Question, Source
from potato.conversation.topics import Topic
from potato.conversation.turns import Turn
from potato.core.feelings import Mood
from potato.memory import memories
from potato.memory.memories import Kind
from potato.memory.store import Store

if TYPE_CHECKING:
    from potato.memory.recall import Recalled

CANDIDATES = 20
SAME_FRIGHT = 0.35  # the cosine between a question and the memory of an episode
_AT_LENGTH = re.compile(r"\b(story|poem|explain|describe|in detail|tell me (more|all|about)|recipe|steps)\b")
_OF_THE_PAST = re.compile(r"\b(happened|earlier|did|were|was|scared|frightened|yesterday|last night|why)\b")


class Steering:
    def __init__(
        self, store: Store, recall: Callable[[str, int], Awaitable[Sequence[Recalled]]], meanings: Meanings
    ) -> None:
        self._store, self._recall, self._meanings = store, recall, meanings

    async def plan(self, text: str, situation: Situation, earlier: Sequence[Turn]) -> Plan:
        say = Phrasing([turn.reply for turn in earlier])
        focus = [*earlier[-1].about, earlier[-1].memory_id] if earlier else []
        topic = topics.by_pattern(text)
        question = questions.question(text)
        if question is not None and topic is None:
            question, plan = await self._from_memory(
                await self._resolved(text, question, focus), situation, say
            )
            if plan:
                return plan
            if question.source is not Source.MEMORY:
                topic = await topics.by_example(
                    question, self._meanings, troubled=situation.feelings.mood is not Mood.CALM
                )
            if question.source is Source.MEMORY or topic is Topic.PRIVATE:
                return Plan(Route.ABSTAINED, exact.unknown(say))
        if plan := _exactly(topic, words.plain(text), situation, say):
            return plan
        told = await self._store.read(lambda db: facts.read(db, text, focus))
        note = _mood_note(situation)
        if told and question is None:
            return Plan(Route.FACT, recollection.acknowledged(told, say), 1, note, personal=True)
        return Plan(Route.CHAT, "", _length(words.plain(text), situation), note)

    async def _resolved(self, text: str, question: Question, focus: Sequence[int]) -> Question:
        """ "And where does she live?" is about whoever was last spoken of."""
        if not re.search(r"\b(s?he|him|his|her)\b", question.text) or any(
            map(words.is_someone, question.asked.nouns)
        ):
            return question
        last = await self._store.read(lambda db: facts.told_in(db, focus))
        return (last and questions.question(corrections.resolve(text, last[0].statement))) or question

    async def _from_memory(
        self, question: Question, situation: Situation, say: Phrasing
    ) -> tuple[Question, Plan | None]:
        """The question comes back too: it may turn out to name somebody whom the person has spoken of."""
        if question.source is Source.MODEL or (question.source is Source.EITHER and not question.asked.words):
            return question, None
        recalled = await self._recall(question.text or "today", CANDIDATES)
        frights = [
            each.memory
            for each in recalled
            if each.memory.kind is Kind.EPISODE and each.cosine >= SAME_FRIGHT
        ]
        if frights and question.of_potato:
            opening = recollection.fright(frights[0], situation, say)
            return question, Plan(Route.RECALLED, opening, 1, recalled=(frights[0],), personal=True)
        told = [each.memory for each in recalled if each.memory.kind is Kind.CONVERSATION]
        if question.asked.words:
            candidates = await self._store.read(partial(answers.gather, question=question, recalled=told))
            question, found = candidates.question, await answers.choose(candidates, self._meanings)
        else:
            found = await self._store.read(partial(answers.in_general, question=question, recalled=told))
        if not found.statements or not (
            found.sure or question.of_the_asker or question.source is Source.MEMORY
        ):
            return question, None
        sources = tuple(
            await self._store.read(partial(memories.by_id, ids=[each.memory_id for each in found.statements]))
        )
        opening = recollection.answer(question, found, sources, situation, say)
        if not found.sure:
            return question, Plan(Route.UNSURE, opening, recalled=sources)
        return question, Plan(Route.RECALLED, opening, 1, _mood_note(situation), sources, personal=True)


def _exactly(topic: Topic | None, said: str, situation: Situation, say: Phrasing) -> Plan | None:
    match topic:
        case Topic.FEELING:
            opening = exact.feeling(situation, say, of_the_past=bool(_OF_THE_PAST.search(said)))
            return Plan(Route.FEELING, opening, 1, personal=True)
        case Topic.FEARS if situation.feelings.mood is not Mood.CALM:
            return _exactly(Topic.FEELING, said, situation, say)
        case Topic.FEARS:
            return Plan(Route.FEELING, exact.fears(situation, say))
        case Topic.TIME:
            return Plan(Route.EXACT, exact.time(situation.now, say))
        case Topic.DATE:
            return Plan(Route.EXACT, exact.date(situation.now, say, tomorrow="tomorrow" in said))
        case Topic.BATTERY:
            return Plan(Route.EXACT, exact.battery(situation, say))
        case Topic.ABILITIES:
            return Plan(Route.EXACT, exact.abilities())
        case Topic.OUTSIDE:
            return Plan(Route.EXACT, exact.outside(say))
        case Topic.ERRAND:
            return Plan(Route.EXACT, exact.errand(say))
    return None


def _mood_note(situation: Situation) -> str:
    """Nothing when calm: a person waits for every token of a note."""
    feelings = situation.feelings
    if feelings.mood is Mood.CALM:
        return ""
    return f"You are {feelings.mood}" + (
        f" because {turned(exact.causes(feelings))}." if feelings.causes else "."
    )


def _length(said: str, situation: Situation) -> int:
    if situation.feelings.mood is Mood.TERRIFIED:
        return 1
    return 6 if _AT_LENGTH.search(said) else 2
