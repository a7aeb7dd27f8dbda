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
class Situation:
    menaces: Mapping[Threat, Menace] = field(default_factory=dict)
    comfort: float = 0.0
    comforts: tuple[str, ...] = ()
    cap: float = 1.0

    def terms(self, now_s: float) -> dict[Threat, float]:
        return {threat: menace.term(now_s) for threat, menace in self.menaces.items()}

    def active(self, now_s: float) -> set[Threat]:
        return {threat for threat, menace in self.menaces.items() if now_s < menace.active_until_s}

    def sensed_fear(self, now_s: float) -> float:
        terms = self.terms(now_s)
        return max(terms.get(Threat.FALL, 0.0), formulas.lasting_fear(terms, self.comfort, self.cap))

    def shares(self, now_s: float) -> dict[Threat, float]:
        """Each threat's term after comfort. The largest is the one that the fear belongs to."""
        terms = self.terms(now_s)
        fall = {Threat.FALL: terms.pop(Threat.FALL)} if Threat.FALL in terms else {}
        lasting, largest = (
            formulas.lasting_fear(terms, self.comfort, self.cap),
            max(terms.values(), default=0),
        )
        return fall | {threat: lasting * term / largest for threat, term in terms.items() if term}
