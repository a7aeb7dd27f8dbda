"""Deciding what kind of reply a message gets. It changes nothing, so it may run on a guess at the words."""

import re
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from potato.conversation import (
    answers,
    corrections,
    discretion,
    exact,
    facts,
    frights,
    leads,
    learning,
    prompt,
    questions,
    recollection,
    sorrow,
    topics,
    words,
)
from potato.conversation.exact import Situation
from potato.conversation.meanings import Meanings
from potato.conversation.perspective import turned
from potato.conversation.phrasing import Phrasing
from potato.conversation.plans import Plan, Route
from potato.conversation.questions import Question, Source
from potato.conversation.speakers import OWNER, UNNAMED
from potato.conversation.statements import Statement
from potato.conversation.topics import Topic
from potato.conversation.turns import Turn
from potato.core.feelings import FRIGHTENED, Mood
from potato.memory import memories
from potato.memory.memories import Memory
from potato.memory.store import Store

SENTENCES_AT_LENGTH = 5
MOST_IN_A_NOTE = 2
_AT_LENGTH = re.compile(
    r"\b(story|poem|joke|riddle|explain|describe|in detail|tell me (more|all|about)|recipe|steps"
    r"|cheer me up|make me (laugh|smile))\b"
)
_COMFORTING = re.compile(
    r"\b(sorry|got you|safe|i am here|(do not|no need to) (worry|be)|there there|calm down)\b"
)
_OF_THE_PAST = re.compile(r"\b(happened|earlier|did|were|was|scared|frightened|yesterday|last night|why)\b")


class Steering:
    """Made for one message. `recall` gives the person's own words that are nearest to a text."""

    def __init__(
        self,
        store: Store,
        recall: Callable[[str], Awaitable[Sequence[Memory]]],
        meanings: Meanings,
        situation: Situation,
        earlier: Sequence[Turn],
    ) -> None:
        self._store, self._recall, self._meanings, self._situation = store, recall, meanings, situation
        self._replies = [turn.reply for turn in earlier]
        self._in_the_prompt = {turn.memory_id for turn in earlier[-10:]}
        self._say = Phrasing(self._replies)
        self._focus = [*earlier[-1].about, earlier[-1].memory_id] if earlier else []
        self._audience, self._speaker = situation.audience, situation.audience.speaker
        self._troubled = situation.feelings.mood is not Mood.CALM

    async def plan(self, text: str) -> Plan:
        said, question, topic = words.plain(text), questions.question(text), topics.by_pattern(text)
        bad_news = sorrow.in_words(text)
        wants_a_fact = question is not None and question.source is not Source.MODEL
        if bad_news and (bad_news in sorrow.URGENT or not wants_a_fact):
            return Plan(Route.EXACT, sorrow.comfort(bad_news, self._say))
        if threat := frights.spoken_of(text):
            episode = await self._store.read(partial(frights.latest, threat=threat))
            if self._troubled and (episode or question):
                return await self._feeling(said)
            if episode or question:
                reply = frights.retold(episode, self._situation.lived_s, self._say)
                return Plan(Route.FEELING, reply, recalled=(episode,) if episode else ())
        if question and not topic:
            question, plan = await self._of_somebodys_life(text, question)
            if plan:
                return plan
            if question.source is not Source.MEMORY:
                topic = await topics.by_example(
                    question, self._meanings, troubled=self._troubled or self._situation.lately_scared
                )
            if question.source is Source.MEMORY or (topic is Topic.PRIVATE and not question.of_what_to_do):
                plan = discretion.unremembered(question, self._audience, self._say)
                return plan or Plan(Route.ABSTAINED, exact.unknown(self._say))
        if topic is Topic.FEELING or (topic is Topic.FEARS and self._troubled):
            return await self._feeling(said)
        if topic is Topic.FEARS:
            worst = await self._store.read(frights.latest)
            return Plan(
                Route.FEELING, exact.fears(self._situation, self._say), recalled=(worst,) if worst else ()
            )
        if reply := exact.answer(topic, said, self._situation, self._say):
            return Plan(Route.EXACT, reply)
        return await self._chat(text, question)

    async def _of_somebodys_life(self, text: str, question: Question) -> tuple[Question, Plan | None]:
        """A sure memory of the speaker's comes first, then declining another's, then a doubtful one."""
        if (resolved := await self._with_pronouns_resolved(text, question)) != text:
            question = questions.question(resolved) or question
        question, plan = await self._from_memory(question)
        if (plan and plan.route is Route.RECALLED) or (self._speaker == OWNER and not self._audience.others):
            return question, plan
        decline = partial(discretion.about_another, question=question, text=resolved, audience=self._audience)
        return question, await self._store.read(decline) or plan

    async def _feeling(self, said: str) -> Plan:
        of_the_past, scare = bool(_OF_THE_PAST.search(said)), self._situation.scare
        reply = exact.feeling(self._situation, self._say, of_the_past=of_the_past)
        episode = None
        if of_the_past and scare and not self._troubled:
            episode = await self._store.read(partial(frights.latest, threat=scare.threat))
        return Plan(Route.FEELING, reply, recalled=(episode,) if episode else ())

    async def _chat(self, text: str, question: Question | None) -> Plan:
        name, mood = self._situation.name, self._situation.feelings.mood
        read = partial(learning.read, text=text, focus=self._focus, speaker=self._speaker)
        told = [] if question else await self._store.read(read)
        told = learning.without_names(told) if self._audience.misnamed else told
        if plan := discretion.not_theirs_to_change(text, told, self._audience):
            return plan
        if reply := recollection.read_back(told, self._say):
            return Plan(Route.FACT, reply)
        if told:
            return Plan(Route.FACT, sentences=1, note=prompt.note(name, mood))
        if self._troubled and re.search(r"\byou (seem|sound|look)\b", words.plain(text)):
            return await self._feeling("")
        if mood in FRIGHTENED and (not question or question.of_potato):
            if not any(felt in each for felt in FRIGHTENED for each in self._replies[-3:]):
                return await self._feeling("")  # nobody that frightened makes small talk without saying so
            if _COMFORTING.search(words.plain(text)):
                return Plan(Route.FEELING, exact.comforted(mood, self._say))
        about_people = partial(answers.about_people_in, text=text, speaker=self._speaker)
        in_company = self._speaker == OWNER and self._audience.guest_near
        known = [] if in_company else await self._store.read(about_people)
        known = [each for each in known if each.memory_id not in self._in_the_prompt][:MOST_IN_A_NOTE]
        sources = await self._sources(known)
        note = prompt.note(name, mood, [turned(each.text) for each in known])
        at_length = _AT_LENGTH.search(words.plain(text)) and mood is not Mood.TERRIFIED
        lead = "" if mood in FRIGHTENED and not question else leads.of_a_reply(text, question, self._replies)
        sentences = SENTENCES_AT_LENGTH if at_length else 1
        return Plan(Route.CHAT, "", sentences, lead, note, sources, question=question)

    async def _sources(self, statements: Sequence[Statement]) -> tuple[Memory, ...]:
        ids = [each.memory_id for each in statements]
        return tuple(await self._store.read(partial(memories.by_id, ids=ids))) if ids else ()

    async def _with_pronouns_resolved(self, text: str, question: Question) -> str:
        """ "And where does she live?" is about whoever was last spoken of."""
        if not re.search(r"\b(s?he|him|his|her)\b", question.text) or any(
            map(words.is_someone, question.asked.nouns)
        ):
            return text
        last = await self._store.read(partial(facts.told_in, memory_ids=self._focus))
        return corrections.resolve(text, last[0].statement) if last else text

    async def _from_memory(self, question: Question) -> tuple[Question, Plan | None]:
        """The question comes back too: it may turn out to name somebody whom the person has spoken of."""
        if question.source is Source.MODEL or (question.source is Source.EITHER and not question.asked.words):
            return question, None
        if self._speaker == UNNAMED:  # earlier ones may have been other people
            return question, None
        # What may be about the world is answered from memory only on its own words, which keywords find.
        recalled = await self._recall(question.text) if question.text and question.personal else []
        if question.asked.words:
            candidates = await self._store.read(
                partial(answers.gather, question=question, recalled=recalled, speaker=self._speaker)
            )
            question, found = candidates.question, await answers.choose(candidates, self._meanings)
        else:
            found = await self._store.read(
                partial(answers.in_general, question=question, recalled=recalled, speaker=self._speaker)
            )
        if not found.statements or not (found.sure or (question.personal and not question.of_what_to_do)):
            return question, None
        sources = await self._sources(found.statements)
        reply = recollection.answer(question, found, sources, self._situation.lived_s, self._say)
        return question, Plan(Route.RECALLED if found.sure else Route.UNSURE, reply, recalled=sources)
