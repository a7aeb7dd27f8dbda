"""How well each candidate answers a cue: a weighted sum of plain signals."""

from collections.abc import Iterable

import numpy as np

from potato.memory.candidates import Candidates, Floats
from potato.memory.memories import EDGE_WEIGHTS, OF_CHARACTER, SAME_TALK_S, Edge, Kind

# Log odds that a memory is the one asked for. docs/memory.md says how they were fitted.
WEIGHTS = {
    "meaning": 9.0,
    "keywords": 0.2,
    "speaker": 2.6,
    "in_period": 4.0,
    "just_after_period": 1.6,  # "I went yesterday" is said the day after
    "asks": -0.8,
    "only_asks": -8.0,  # an earlier asking is the closest match of all, and tells nothing
    "dates_something": 0.45,
    "answers_when": 2.2,
    "names_something": 0.6,
    "dream": -1.0,
    "of_character": -1.0,  # not fitted: as with a dream, what was really said comes first
    "importance": 0.02,  # breaks ties, and cannot bury an old, exact answer
    "meaning_of_question_before": 2.0,
    "meaning_two_before": 1.2,
    "meaning_of_conversation": 0.5,
    "meaning_of_related": 1.0,
    "keywords_nearby": 1.6,
    "keywords_of_conversation": 0.9,
}
UNRELATED = 0.15  # the usual cosine of two texts that have nothing to do with each other


class Ranking:
    """Each array has one value for each of `memories`."""

    def __init__(self, found: Candidates) -> None:
        self.memories = memories = [found.memories[memory_id] for memory_id in sorted(found.memories)]
        self.cosine = _floats(found.cosines.get(memory.id, 0.0) for memory in memories)
        self._found = found
        self._wordings = wordings = [found.wordings[memory.id] for memory in memories]
        self._ids = np.array([memory.id for memory in memories], np.int64)
        self._lived_s = _floats(memory.lived_s for memory in memories)
        self._spoken = np.array([memory.kind is Kind.CONVERSATION for memory in memories])
        self._asks = _floats(wording.asks for wording in wordings)
        self._only_asks = _floats(wording.only_asks for wording in wordings)
        self._by_speaker = _floats(memory.speaker in found.cue.speakers for memory in memories)
        self._rarity = _floats(word.rarity for word in found.keywords)
        self._holds = np.zeros((len(found.keywords), len(memories)))
        for holds, word in zip(self._holds, found.keywords, strict=True):
            holds[:] = word.holders.searchsorted(self._ids, "right") - word.holders.searchsorted(self._ids)
        period = found.cue.period
        names = {*period.names} - {"may"} if period else set()
        self._days_after = _floats(period.days_after(memory) if period else -1.0 for memory in memories)
        self._in_period = np.maximum(self._days_after == 0, _floats(bool(w.words & names) for w in wordings))

    def scores(self, *, in_context: bool) -> Floats:
        signals = self.own_signals() | (self.context_signals() if in_context else {})
        return sum((WEIGHTS[name] * values for name, values in signals.items()), np.zeros(len(self._ids)))

    def relevance(self) -> Floats:
        """0 to 1, and unlike a score comparable between queries: is this memory about the query at all?"""
        cue = self._found.cue
        # A word that no memory holds counts against them all: a dog's name is not found by "called".
        share = self._rarity @ self._holds / (self._rarity.sum() or 1.0)
        own = np.maximum(self.cosine, share**2)
        own = np.maximum(own, 0.8 * self._leans() * self._turn(own, -1))
        # A bias need share no meaning with the words that drew it out, so only its edges can find them.
        own = self._passed_on(own, Edge.BIAS_FROM, Edge.EVOLVED_FROM)
        # "What did Ana say yesterday?" asks for nothing but a speaker and a time.
        has_subject = {*cue.keywords} - {*(cue.period.names if cue.period else ())}
        framed = (self._in_period if cue.period else 1.0) * (self._by_speaker if cue.speakers else 1.0)
        if cue.period or cue.speakers:
            own = own + (1 - own) * framed * (0.15 if has_subject else 1.0)
        relevance: Floats = own.clip(0, 1)
        return relevance

    def own_signals(self) -> dict[str, Floats]:
        dates_something = _floats(wording.dates_something for wording in self._wordings)
        return {
            "meaning": self.cosine,
            "keywords": self._matched(self._holds),
            "speaker": self._by_speaker,
            "in_period": self._in_period,
            "just_after_period": _floats(0 < days < 8 for days in self._days_after),
            "asks": self._asks,
            "only_asks": self._only_asks,
            "dates_something": dates_something,
            "answers_when": dates_something * self._found.cue.asks_when,
            "names_something": _floats(wording.names_something for wording in self._wordings),
            "dream": _floats(memory.kind is Kind.DREAM for memory in self.memories),
            "of_character": _floats(memory.kind in OF_CHARACTER for memory in self.memories),
            "importance": _floats(memory.importance for memory in self.memories),
        }

    def context_signals(self) -> dict[str, Floats]:
        meaning, holds, leans = np.maximum(0, self.cosine - UNRELATED), self._holds, self._leans()
        nearby = np.max([self._turn(holds, step) for step in (-2, -1, 1)], axis=0)
        return {
            "meaning_of_question_before": leans * self._turn(meaning * self._asks, -1),
            "meaning_two_before": leans * self._turn(meaning, -2),
            "meaning_of_conversation": np.maximum(meaning, leans * self._best_in_conversation(meaning)),
            "meaning_of_related": self._passed_on(meaning, *EDGE_WEIGHTS) - meaning,
            "keywords_nearby": self._matched(np.maximum(holds, leans * nearby)),
            "keywords_of_conversation": self._matched(
                np.maximum(holds, leans * self._best_in_conversation(holds))
            ),
        }

    def _passed_on(self, values: Floats, *along: Edge) -> Floats:
        """Each value, or its share of a linked memory's if that is more."""
        passed = values.copy()
        if links := [link for link in self._found.links if link[2] in along]:
            seeds, others, edges = zip(*links, strict=True)
            shares = values[self._ids.searchsorted(seeds)] * [EDGE_WEIGHTS[edge] for edge in edges]
            np.maximum.at(passed, self._ids.searchsorted(others), shares)
        return passed

    def _leans(self) -> Floats:
        """Which turns depend on those around them: two people's exchanges, and "it cost forty pounds".

        One person's run of remarks to a robot is mostly unconnected, and context would only blur it.
        """
        speakers = 1 + _floats(
            np.unique([memory.speaker for memory in self.memories], return_inverse=True)[1]
        )
        beside = np.array([self._turn(speakers, step) for step in (-1, 1)])
        exchange = ((beside > 0) & (beside != speakers)).any(axis=0)
        leans: Floats = np.maximum(exchange, _floats(w.points_back for w in self._wordings)) * (
            1 - self._only_asks
        )
        return leans

    def _matched(self, holds: Floats) -> Floats:
        rarity = self._rarity * [bool(len(word.holders)) for word in self._found.keywords]
        return rarity @ holds / (float(np.linalg.norm(rarity)) or 1.0)

    def _turn(self, values: Floats, step: int) -> Floats:
        """For each memory, the value of the turn `step` later in the same conversation; else zero."""
        other = np.searchsorted(self._ids, self._ids + step).clip(max=len(self._ids) - 1)
        adjoining = (self._ids[other] == self._ids + step) & self._spoken & self._spoken[other]
        adjoining &= abs(self._lived_s[other] - self._lived_s) <= SAME_TALK_S
        shifted: Floats = values[..., other] * adjoining
        return shifted

    def _best_in_conversation(self, values: Floats) -> Floats:
        opens = abs(np.diff(self._lived_s, prepend=-np.inf)) > SAME_TALK_S
        return np.maximum.reduceat(values, np.flatnonzero(opens), axis=-1)[..., np.cumsum(opens) - 1]


def _floats(values: Iterable[float]) -> Floats:
    return np.fromiter(values, np.float64)
