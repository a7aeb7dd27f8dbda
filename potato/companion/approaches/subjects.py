"""Something that Potato could bring up, and whether there is a reason to."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import StrEnum

from potato.conversation import words

FIRST_WORD_AFTER_S = 600.0
THEME_TURNS = 5
THEME_LASTS_S = 6 * 3600.0  # or wishing somebody luck would bar asking, next day, how it went
RESTATES_FROM = 0.7
_SAYS_NOTHING = "name like favourite good great nice day time thing sound oh play start learn"


class Trigger(StrEnum):
    CONVERSATION = "last conversation"
    MEMORY = "memory"
    THOUGHT = "thought"


class Reason(StrEnum):
    CALLBACK = "callback"
    NEW_TOPIC = "new topic"
    FIRST_WORD = "first word"


class Kind(StrEnum):
    PLAN = "plan"
    FEELING = "feeling"
    PROJECT = "project"
    FACT = "fact"
    NIGHTMARE = "nightmare"
    DREAM = "dream"
    FEAR = "fear"
    QUESTION = "question"
    SMALL_TALK = "small talk"


_CALLBACKS = (Kind.PLAN, Kind.FEELING, Kind.PROJECT, Kind.FACT)


@dataclass(frozen=True)
class Subject:
    kind: Kind
    key: str
    text: str
    theme: frozenset[str]
    memory_id: int | None = None


@dataclass(frozen=True)
class Said:
    """One of Potato's turns, asked for or not."""

    lived_s: float
    text: str
    theme: frozenset[str]
    heard: frozenset[str] = frozenset()  # the theme of the words that it answered


def theme(text: str) -> frozenset[str]:
    told = (word for word in words.content(text) if not (words.is_time(word) or words.is_number(word)))
    return frozenset(map(words.term, told)) - set(map(words.term, _SAYS_NOTHING.split()))


def reason(subject: Subject, earlier: Sequence[Said], silent_s: float) -> Reason | None:
    if subject.kind in _CALLBACKS:
        return Reason.CALLBACK
    is_new = all(subject.theme.isdisjoint(each.theme | each.heard) for each in earlier)
    if is_new and subject.kind is not Kind.SMALL_TALK:
        return Reason.NEW_TOPIC
    return Reason.FIRST_WORD if silent_s >= FIRST_WORD_AFTER_S else None


def repeats_a_theme(subject: Subject, earlier: Sequence[Said], lived_s: float) -> bool:
    lately = (each for each in earlier[-THEME_TURNS:] if lived_s - each.lived_s < THEME_LASTS_S)
    return any(subject.theme & each.theme for each in lately)


def restates(subject: Subject, earlier: Sequence[Said]) -> bool:
    """Much the same words, on the same subject. However long ago that was."""
    if not earlier:
        return False
    now, last = words.plain(subject.text).split(), words.plain(earlier[-1].text).split()
    alike = SequenceMatcher(None, now, last).ratio() >= RESTATES_FROM
    return alike and not subject.theme.isdisjoint(earlier[-1].theme)
