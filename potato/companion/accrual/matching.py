"""When two observations are about the same thing."""

from collections.abc import Callable
from dataclasses import dataclass

from potato.companion.accrual.entries import Observation

LEAST_COSINE = 0.65
SHARED_WORDS = 3


@dataclass(frozen=True)
class Rule:
    name: str
    likeness: Callable[[Observation, Observation], float]  # 0 for no match; the highest wins
    polar: bool = True  # whether it can tell a trait from its opposite


def _by_key(one: Observation, other: Observation) -> float:
    return float(one.key == other.key and one.form == other.form)


def _by_key_or_cosine(one: Observation, other: Observation) -> float:
    if _by_key(one, other):
        return 2.0
    if one.form != other.form or not one.vector or len(one.vector) != len(other.vector):
        return 0.0
    import numpy as np

    cosine = float(np.frombuffer(one.vector, np.float32) @ np.frombuffer(other.vector, np.float32))
    return cosine if cosine >= LEAST_COSINE else 0.0


def _by_shared_words(one: Observation, other: Observation) -> float:
    """The published test. Its notes on a person were events, for which the words said stand in."""
    these, those = (set((each.said or each.text).lower().split(" ")) for each in (one, other))
    return float(len(these & those) >= SHARED_WORDS)


OURS = Rule("key or cosine", _by_key_or_cosine)
PUBLISHED = Rule("word overlap", _by_shared_words, polar=False)
RULES = (OURS, Rule("key only", _by_key), PUBLISHED, Rule("never merge", lambda one, other: 0.0))
