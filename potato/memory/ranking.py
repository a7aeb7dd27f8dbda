"""How well each candidate answers a cue: a weighted sum of plain signals."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from potato.memory import time_words
from potato.memory.candidates import Candidates, Floats
from potato.memory.memories import SAME_TALK_S, Kind

WEIGHTS = {
    "meaning": 5.2,
    "keywords": 0.4,
    "speaker": 2.3,
    "in_period": 3.9,
    "just_after_period": 0.55,
    "length": 0.25,
    "asks": -0.55,
    "only_asks": -2.0,
    "dates_something": 0.5,
    "answers_when": 1.5,
    "names_something": 0.6,
    "dream": -1.0,
    "importance": 0.02,
    "meaning_of_question_before": 3.2,
    "meaning_two_before": 1.4,
    "meaning_after": 1.3,
    "meaning_of_conversation": 4.6,
    "meaning_of_related": 0.0,
    "keywords_nearby": 1.9,
    "keywords_after": -0.6,
    "keywords_of_conversation": 0.9,
    "opens_conversation": 0.5,
}
UNRELATED = 0.15  # the usual cosine of two texts that have nothing to do with each other
_DATING = {
    *("yesterday", "today", "tonight", "tomorrow", "ago", "last", "next", "recently"),
    *("week", "weeks", "weekend", "month", "months", "year", "years", *time_words.WEEKDAYS),
}
_QUESTION = re.compile(r"(wh(at|o|ere|ich|y)s?|how|(when )?(do|does|did|is|are|can))\b", re.IGNORECASE)
_POINTING_BACK = {"it", "she", "he", "they", "her", "his", "him", "them", "their"}


@dataclass(frozen=True)
class Wording:
    """What can be told of a text without the query."""

    words: frozenset[str]
    length: float
    asks: bool
    only_asks: bool
    names_something: bool


def _wording(text: str) -> Wording:
    words = re.findall(r"\w+", text.lower())
    asks = "?" in text or (text[-1] not in ".!" and _QUESTION.match(text) is not None)
    return Wording(
        frozenset(words),
        float(np.log1p(len(words))),
        asks,
        asks and not re.search(r"[.!]( |$)", text),
        re.search(r'[a-z] "?[A-Z][a-z]', text) is not None,
    )


class Ranking:
    """Each array has one value for each of `memories`."""

    def __init__(self, found: Candidates, wordings: dict[int, Wording]) -> None:
        self.memories = [found.memories[memory_id] for memory_id in sorted(found.memories)]
        wordings |= {m.id: _wording(m.text) for m in self.memories if m.id not in wordings}
        self._found = found
        self._wordings = [wordings[memory.id] for memory in self.memories]
        self._ids = np.array([memory.id for memory in self.memories], np.int64)
        self._lived_s = _floats(memory.lived_s for memory in self.memories)
        self._spoken = np.array([memory.kind is Kind.CONVERSATION for memory in self.memories], bool)
        self._asks = _floats(wording.asks for wording in self._wordings)
        self._only_asks = _floats(wording.only_asks for wording in self._wordings)
        self._rarity = _floats(word.rarity * bool(len(word.holders)) for word in found.keywords)
        self._holds = np.array([np.isin(self._ids, word.holders) for word in found.keywords], float)
        self._holds = self._holds.reshape(len(found.keywords), len(self._ids))
        period = found.cue.period
        self._days_after = _floats(period.days_after(m) if period else -1.0 for m in self.memories)
        names = {*period.names} - {"may"} if period else set()
        self._in_period = np.maximum(
            self._days_after == 0, _floats(bool(w.words & names) for w in self._wordings)
        )
        self.cosine = _floats(found.cosines.get(memory.id, 0.0) for memory in self.memories)

    def scores(self, *, in_context: bool) -> Floats:
        signals = self._own_signals() | (self._context_signals() if in_context else {})
        return sum((WEIGHTS[name] * values for name, values in signals.items()), np.zeros(len(self._ids)))

    def relevance(self) -> Floats:
        """0 to 1, and unlike a score comparable between queries: is this memory about the query at all?"""
        cue = self._found.cue
        # Here a word that no memory holds counts against them all: a dog's name is not found by "called".
        rarity = _floats(word.rarity for word in self._found.keywords)
        share = rarity @ self._holds / (rarity.sum() or 1.0)
        own = np.maximum(self.cosine, share**2)
        if cue.period:
            only_a_time = {*cue.keywords} <= {*cue.period.names}
            own = own + (1 - own) * self._in_period * (1.0 if only_a_time else 0.15)
        follows_on = np.maximum(
            self._turn(self._asks, -1), [bool(w.words & _POINTING_BACK) for w in self._wordings]
        )
        relevance: Floats = np.maximum(own, 0.8 * follows_on * self._turn(own, -1)).clip(0, 1)
        return relevance

    def _own_signals(self) -> dict[str, Floats]:
        cue, wordings = self._found.cue, self._wordings
        dates_something = _floats(bool(wording.words & _DATING) for wording in wordings)
        return {
            "meaning": self.cosine,
            "keywords": self._matched(self._holds),
            "speaker": _floats(memory.speaker in cue.speakers for memory in self.memories),
            "in_period": self._in_period,
            "just_after_period": _floats(0 < days < 8 for days in self._days_after),
            "length": _floats(wording.length for wording in wordings),
            "asks": self._asks,
            "only_asks": self._only_asks,
            "dates_something": dates_something,
            "answers_when": dates_something * cue.asks_when,
            "names_something": _floats(wording.names_something for wording in wordings),
            "dream": _floats(memory.kind is Kind.DREAM for memory in self.memories),
            "importance": _floats(memory.importance for memory in self.memories),
        }

    def _context_signals(self) -> dict[str, Floats]:
        meaning, holds = np.maximum(0, self.cosine - UNRELATED), self._holds
        of_related = np.zeros(len(self._ids))
        if self._found.related:
            seeds, others = np.searchsorted(self._ids, np.array(self._found.related).T)
            np.maximum.at(of_related, others, meaning[seeds])
        nearby = np.max([holds, *(self._turn(holds, step) for step in (-2, -1, 1))], axis=0)
        follows_a_turn = self._turn(np.ones(len(self._ids)), -1)
        return {
            "meaning_of_question_before": self._turn(meaning * self._asks, -1) * (1 - self._only_asks),
            "meaning_two_before": self._turn(meaning, -2),
            "meaning_after": self._turn(meaning, 1),
            "meaning_of_conversation": self._best_in_conversation(meaning),
            "meaning_of_related": of_related,
            "keywords_nearby": self._matched(nearby),
            "keywords_after": self._matched(self._turn(holds, 1)),
            "keywords_of_conversation": self._matched(self._best_in_conversation(holds)),
            "opens_conversation": np.isin(self._ids - 1, self._ids) * (1 - follows_a_turn),
        }

    def _matched(self, holds: Floats) -> Floats:
        return self._rarity @ holds / (float(np.linalg.norm(self._rarity)) or 1.0)

    def _turn(self, values: Floats, step: int) -> Floats:
        """For each memory, the value of the turn `step` later in the same conversation; else zero."""
        other = np.searchsorted(self._ids, self._ids + step).clip(max=len(self._ids) - 1)
        adjoining = (self._ids[other] == self._ids + step) & self._spoken & self._spoken[other]
        shifted: Floats = values[..., other] * (
            adjoining & (abs(self._lived_s[other] - self._lived_s) <= SAME_TALK_S)
        )
        return shifted

    def _best_in_conversation(self, values: Floats) -> Floats:
        opens = abs(np.diff(self._lived_s, prepend=-np.inf)) > SAME_TALK_S
        return np.maximum.reduceat(values, np.flatnonzero(opens), axis=-1)[..., np.cumsum(opens) - 1]


def _floats(values: Iterable[float]) -> Floats:
    return np.fromiter(values, np.float64)
