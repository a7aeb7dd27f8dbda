"""What threatens and what comforts, as a function of time until something next changes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from potato.body import formulas
from potato.body.formulas import ACTIVE_ABOVE, HABIT_HALF_LIFE_S
from potato.body.wording import Words
from potato.core.feelings import Threat


@dataclass(frozen=True)
class Menace:
    """One threat."""

    full_term: float
    words: Words
    used_to_since_s: float | None = None  # set at home, where it wears off

    def term(self, now_s: float) -> float:
        if self.used_to_since_s is None:
            return formulas.exact(self.full_term)
        return formulas.exact(
            formulas.halved(self.full_term, now_s - self.used_to_since_s, HABIT_HALF_LIFE_S)
        )

    @property
    def active_until_s(self) -> float:
        if formulas.exact(self.full_term) <= ACTIVE_ABOVE:
            return -math.inf
        if self.used_to_since_s is None:
            return math.inf
        return self.used_to_since_s + HABIT_HALF_LIFE_S * math.log2(self.full_term / ACTIVE_ABOVE)


@dataclass(frozen=True)
class Danger:
    """A situation at one moment."""

    sensed_fear: float = 0.0
    # In proportion to the terms, so that the largest is the sensed fear, and belongs to its threat.
    shares: Mapping[Threat, float] = field(default_factory=dict)
    active: frozenset[Threat] = frozenset()
    menaces: Mapping[Threat, Menace] = field(default_factory=dict)


@dataclass(frozen=True)
class Situation:
    menaces: Mapping[Threat, Menace] = field(default_factory=dict)
    comfort: float = 0.0
    comforts: tuple[str, ...] = ()
    cap: float = 1.0

    def at(self, now_s: float) -> Danger:
        terms = {threat: term for threat, menace in self.menaces.items() if (term := menace.term(now_s))}
        if not terms:
            return Danger()
        fall = {Threat.FALL: terms.pop(Threat.FALL)} if Threat.FALL in terms else {}  # nothing comforts it
        lasting = formulas.lasting_fear(terms.values(), self.comfort, self.cap)
        shares = fall | {threat: lasting * term / max(terms.values()) for threat, term in terms.items()}
        active = frozenset(threat for threat in shares if now_s < self.menaces[threat].active_until_s)
        return Danger(max(fall.get(Threat.FALL, 0.0), lasting), shares, active, self.menaces)
