"""Bringing up what the owner said. Code quotes or turns their own words, so a callback cannot be invented."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo

import apsw

from potato.companion.approaches import plans, told
from potato.companion.approaches.subjects import Kind, Subject, theme
from potato.companion.approaches.told import Told
from potato.conversation import words
from potato.conversation.perspective import turned
from potato.core.timekeeper import DAY_S
from potato.memory.memories import SAME_TALK_S, Memory

HOUR_S = 3600.0
REACHES_BACK_S = 45 * DAY_S
PLAN_STALE_S = 4 * DAY_S  # after it was over
FEELING_S, PROJECT_S = (2 * HOUR_S, 2 * DAY_S), (3 * HOUR_S, 14 * DAY_S)  # the ages at which to ask
FACT_FROM_S = 12 * HOUR_S

_FEELING = re.compile(
    r"^(?:\w+ )?i (?:(?:am|feel|am feeling) (?:(?!not)\w+ ){0,2}(?:worried|nervous|anxious|stressed"
    r"|exhausted|sad"
    r"|upset|down|low|lonely|unwell|poorly|ill|sick|overwhelmed|shattered|miserable|rough"
    r"|awful)\b(?! (?:at|in|on|of)\b)"
    r"|have (?:got )?an? (?:\w+ )?(?:\w*ache|migraine|cold|cough|fever|sore \w+)(?: today| again)?$)"
)
_PROJECT = re.compile(
    r"^(?:\w+ )?(?:i|we) (?:am|are|have been|have (?:just )?started|(?:just )?started) (?:\w+ly |still )?"
    r"(?:reading|writing|building|knitting|painting|restoring|redecorating|growing|training for|working on"
    r"|practi[sc]ing|saving for|sewing|studying for|revising for|trying to (?:learn|get|grow|write|fix))\b"
)
_ASKS_BY_SLOT = {
    "me: does ": "Have you had time for that lately?",
    "me: learn ": "How is that coming along?",
    "me: like ": "What's the appeal? I've only ever tried soil.",
    "me: job": "How has that been lately?",
    "me: grew": "What was that like?",
    "favourite ": "What won you over?",
}


@dataclass(frozen=True)
class Now:
    lived_s: float
    wall_s: float
    zone: tzinfo | None  # None is the system's

    def local(self, wall_s: float) -> datetime:
        """As naive local time."""
        return datetime.fromtimestamp(wall_s, self.zone).replace(tzinfo=None)


def of_the_last_conversation(db: apsw.Connection, now: Now) -> Iterator[Subject]:
    last, _ = _parted(told.lately(db, now.lived_s - REACHES_BACK_S))
    return _news(db, last, now)


def of_memory(db: apsw.Connection, now: Now) -> Iterator[Subject]:
    _, before = _parted(told.lately(db, now.lived_s - REACHES_BACK_S))
    yield from _news(db, before, now)
    for fact, slot, value in told.lasting(db, now.lived_s - FACT_FROM_S):
        if (asks := _about(slot, value)) and not told.overtaken(db, fact, told.since(db, fact)):
            text = f"You told me {turned(fact.sentence)}. {asks}"
            yield Subject(Kind.FACT, slot, text, theme(fact.sentence), fact.memory.id)


def is_an_interest(slot: str, value: str) -> bool:
    return slot.startswith(tuple(_ASKS_BY_SLOT)) and not re.search(
        r"\b(?:you|it|that|this|him|her|them|my)\b", value.lower()
    )


def _about(slot: str, value: str) -> str:
    who, _, aspect = slot.partition(": ")
    if aspect == "name" and words.is_someone(who):
        return f"How is {words.capitalised(value)} these days?"
    return (
        next(ask for start, ask in _ASKS_BY_SLOT.items() if slot.startswith(start))
        if is_an_interest(slot, value)
        else ""
    )


def _parted(newest_first: Sequence[Memory]) -> tuple[Sequence[Memory], Sequence[Memory]]:
    """The last conversation, and what came before it."""
    gaps = (
        at
        for at in range(1, len(newest_first))
        if newest_first[at - 1].lived_s - newest_first[at].lived_s > SAME_TALK_S
    )
    at = next(gaps, len(newest_first))
    return newest_first[:at], newest_first[at:]


def _news(db: apsw.Connection, memories: Sequence[Memory], now: Now) -> Iterator[Subject]:
    """A plan that has passed makes the best callback, so those come first."""
    statements = [each for memory in memories for each in told.statements(memory)]
    for read in (_passed_plan, _going_on):
        yield from filter(None, (read(db, each, now) for each in statements))


def _passed_plan(db: apsw.Connection, said: Told, now: Now) -> Subject | None:
    if said.memory.wall_s is None:  # nobody knows which day its "tomorrow" was
        return None
    span = plans.span(said.sentence, now.local(said.memory.wall_s))
    if span is None or not 0 <= (now.local(now.wall_s) - span.over).total_seconds() < PLAN_STALE_S:
        return None
    later = told.since(db, said)
    # Where they have spoken of it again with a time, or since it began, Potato has heard more than this.
    for each in later:
        at = None if each.wall_s is None else now.local(each.wall_s)
        if at is None or at >= span.begins or any(map(words.is_time, words.tokens(each.text))):
            return None
    if told.overtaken(db, said, later):
        return None
    grave = told.GRAVE.search(words.plain(said.sentence))
    return _quoting(
        Kind.PLAN, said, now, "I've been thinking of you. How are you?" if grave else "How did it go?"
    )


def _going_on(db: apsw.Connection, said: Told, now: Now) -> Subject | None:
    plain, age_s = words.plain(said.sentence), now.lived_s - said.memory.lived_s
    if _FEELING.search(plain) and FEELING_S[0] <= age_s < FEELING_S[1]:
        kind, asks = Kind.FEELING, "How are you feeling now?"
    elif _PROJECT.search(plain) and PROJECT_S[0] <= age_s < PROJECT_S[1] and not told.GRAVE.search(plain):
        kind, asks = Kind.PROJECT, "How is that going?"
    else:
        return None
    later = told.since(db, said)
    return None if later or told.overtaken(db, said, later) else _quoting(kind, said, now, asks)


def _quoting(kind: Kind, said: Told, now: Now, asks: str) -> Subject:
    """Word for word and with its day, so that their "tomorrow" still means what it meant."""
    quote = words.capitalised(said.sentence.rstrip(".!,: "))
    text = f'{_when(said.memory, now)} you said, "{quote}." {asks}'
    return Subject(kind, str(said.memory.id), text, theme(said.sentence), said.memory.id)


def _when(memory: Memory, now: Now) -> str:
    if memory.wall_s is None:
        return "A while ago"
    then = now.local(memory.wall_s)
    days = (now.local(now.wall_s).date() - then.date()).days
    if days <= 1:
        return "Yesterday" if days == 1 else "Earlier"
    return f"On {then:%A}" if days < 7 else f"On {then:%B} {then.day}"
