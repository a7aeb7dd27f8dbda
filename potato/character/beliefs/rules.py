"""How far an argument moves a belief, and how a belief fades. Time is counted in interactions."""

import math

EVIDENCE_ABOVE = 0.3  # the strength at or under which nothing moves
NEW_FROM = 0.05  # the novelty under which an argument is one that it has heard
STAGED_FOR = 3
FOCUS_LASTS = 4  # after this many on other things, "it" no longer means the last topic
REFLECT_EVERY = 20
REFLECT_ABOVE_SHIFT = 0.1
DROPPED_UNDER = 0.05
FIRM_FROM = 0.5  # the confidence from which a snapshot may not lose a belief
_MOST_LOST_PERCENT = 40


def step(
    *, direction: int, strength: float, novelty: float, interaction: int, position: float, confidence: float
) -> float:
    """The signed change that one argument earns."""
    if strength <= EVIDENCE_ABOVE:
        return 0.0
    damping = 0.5 if interaction <= 10 else 1.0  # or first impressions would decide everything
    # A held view resists an argument against it more than it welcomes one in favour.
    resistance = 1 + confidence + (abs(position) if direction * position < 0 else 0)
    return direction * 0.1 * strength * novelty * damping / resistance


def within_bounds(position: float) -> float:
    return max(-1.0, min(1.0, position))


def side(position: float) -> int:
    """1 for the proposition and -1 against. Arguments that all but cancel leave Potato on neither."""
    return (position >= 0.005) - (position <= -0.005)


def confidence(evidence: int) -> float:
    return min(1.0, math.log2(evidence + 1) / math.log2(20))


def decayed(confidence: float, gap: int, evidence: int) -> float:
    """After a reflection, `gap` interactions since the last argument. Much evidence is never forgotten."""
    floor = min(0.6, 0.04 * (evidence - 1))
    return max(floor, confidence * math.pow(1 + gap, -0.15))


def layer(interactions: int, beliefs: int) -> int:
    if interactions < 20:
        return 1
    return 3 if interactions >= 50 and beliefs >= 10 else 2


def loses_too_much(old: str, new: str) -> bool:
    return 100 * (len(old) - len(new)) > _MOST_LOST_PERCENT * len(old)


def jaccard(one: str, other: str) -> float:
    these, those = set(one.lower().split()), set(other.lower().split())
    return len(these & those) / len(these | those) if these | those else 1.0
