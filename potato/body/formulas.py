"""The arithmetic of fear. Each threat is a term from 0 to 1."""

import math
from collections.abc import Iterable

from potato.core.feelings import Mood

ACTIVE_ABOVE = 0.05
FEAR_HALF_LIFE_S = 60.0
HABIT_HALF_LIFE_S = 600.0
RESIDUE_HALF_LIFE_S = 300.0

SHAKING_TERM = 0.35
STRANGER_TERM = 0.40
DREAD_FROM_WEIGHT = 0.40
BRIGHT_LUX = 100.0

MOOD_FROM = {Mood.CALM: 0.0, Mood.UNEASY: 0.20, Mood.AFRAID: 0.40, Mood.TERRIFIED: 0.65}
MOOD_HYSTERESIS = 0.03


def exact(value: float) -> float:
    """Done before any threshold, because in floats 0.35 + 0.30 falls short of 0.65."""
    return round(value, 6)


def together(terms: Iterable[float]) -> float:
    return 1 - math.prod(1 - term for term in terms)


def halved(value: float, elapsed_s: float, half_life_s: float) -> float:
    return value * math.exp2(-max(0.0, elapsed_s) / half_life_s)


def drop_term(free_fall_s: float) -> float:
    return exact(min(0.95, 0.35 + free_fall_s))


def tumble_term(*, safe: bool) -> float:
    return 0.35 if safe else 0.45


def travel_term(away_m: float, speed_m_s: float) -> float:
    return together((0.40 * min(away_m / 5000, 1), 0.25 * min(speed_m_s / 25, 1))) if away_m else 0.0


def darkness_term(lux: float) -> float:
    return 0.45 * (1 - min(lux / 10, 1))


def comfort(*, accompanied: bool, at_home: bool, bright: bool) -> float:
    return exact(0.30 * accompanied + 0.15 * at_home + 0.05 * bright)


def lasting_fear(terms: Iterable[float], comfort: float, cap: float) -> float:
    """The fear of every threat but a fall."""
    return exact(min(cap, together(terms) * (1 - comfort)))


def dread(weight: float) -> float:
    return weight / 2 if exact(weight) >= DREAD_FROM_WEIGHT else 0.0


def valence(comfort: float, company: float, distress: float) -> float:
    return exact(max(-1.0, min(1.0, comfort + 0.3 * company - distress)))


def mood(distress: float, before: Mood) -> Mood:
    """A mood is left a little below where it is entered, so that a wavering reading does not flicker."""
    reached = Mood.CALM
    for candidate, threshold in MOOD_FROM.items():
        held = threshold <= MOOD_FROM[before]
        if exact(distress + MOOD_HYSTERESIS * held) >= threshold:
            reached = candidate
    return reached
