"""Feelings as a function of what was sensed and of lived time. It reads no clock and does no I/O.

Between one change and the next, every quantity follows a closed formula. So the answer is the same however
often it is asked for, and a settled body has nothing to do.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from potato.body import formulas, wording
from potato.body.dread import Dread, Weights
from potato.body.episodes import Episodes, EpisodeState
from potato.body.formulas import FEAR_HALF_LIFE_S, HABIT_HALF_LIFE_S, RESIDUE_HALF_LIFE_S, exact, halved
from potato.body.motion.jolt import Kind
from potato.body.senses import Senses, SensesState
from potato.body.situation import Danger, Situation
from potato.core.config.body import BodyConfig
from potato.core.feelings import Cause, Episode, Feelings, Mood, Threat

NOTICEABLE = 0.02
TOLD_EVERY = 0.06  # of a fading fear


@dataclass
class BodyState:
    """All that outlives a restart, as of `lived_s`. Readings do not: they are unknown until sensed again."""

    lived_s: float = 0.0
    fear: float = 0.0  # before the nightmare residue
    residue: float = 0.0
    mood: Mood = Mood.CALM
    lingering: dict[str, Cause] = field(default_factory=dict)  # worded in the past tense
    dreaded: dict[Threat, float] = field(default_factory=dict)
    senses: SensesState = field(default_factory=SensesState)
    episodes: EpisodeState = field(default_factory=EpisodeState)


class Body:
    def __init__(self, state: BodyState, config: BodyConfig, weights: Weights) -> None:
        self.state = state
        self.senses = Senses(state.senses, config)
        self.dread = Dread(state.dreaded, weights)
        self.rehearsals = 0  # while there are any, no episode hears of what is felt
        self._episodes = Episodes(state.episodes)
        self._situation, self._danger = Situation(), Danger()
        self._news: list[Episode] = []
        self._reassess()

    @contextmanager
    def at(self, now_s: float) -> Iterator[Senses]:
        """Live until `now_s`, and then let the caller change what is sensed."""
        self.live_until(now_s)
        yield self.senses
        self._reassess()

    def live_until(self, now_s: float) -> None:
        while self._deadline_s <= now_s:
            self._pass_time(self._deadline_s)
            self._reassess()
        if now_s > self.state.lived_s:
            self._pass_time(now_s)

    def leak(self, residue: float, now_s: float) -> None:
        with self.at(now_s):
            self.state.residue = max(self.state.residue, min(1.0, residue))

    def forget(self, words: str) -> None:
        """The words go, and the fear stays."""
        self._episodes.forget(words)
        for kind, cause in self.state.lingering.items():
            if cause.words == words:
                self.state.lingering[kind] = Cause(kind, cause.strength, wording.FORGOTTEN)

    def take_news(self) -> list[Episode]:
        news, self._news = self._news, []
        return news

    def feelings(self) -> Feelings:
        """As of the time that it has lived until."""
        state, situation, now_s = self.state, self._situation, self.state.lived_s
        fear, stress = self._fear_and_stress()
        distress = max(fear, stress)
        return Feelings(
            fear=fear,
            sensed_fear=self._danger.sensed_fear,
            stress=stress,
            distress=distress,
            valence=formulas.valence(situation.comfort, self.senses.presence.company(now_s), distress),
            comfort=situation.comfort,
            mood=state.mood,
            causes=self._causes(),
            comforts=situation.comforts,
            episode_open=bool(state.episodes.open),
        )

    def next_change_s(self) -> float:
        """When feelings will next have moved by enough to notice. Infinity, once they have settled."""
        state, now_s = self.state, self.state.lived_s
        wearing_off = any(menace.used_to_since_s is not None for menace in self._situation.menaces.values())
        fading = (
            (state.fear - self._target(), FEAR_HALF_LIFE_S),
            (state.residue, RESIDUE_HALF_LIFE_S),
            (self._danger.sensed_fear * wearing_off, HABIT_HALF_LIFE_S),
        )
        rate_per_s = math.log(2) * sum(
            left / half_life_s for left, half_life_s in fading if left > NOTICEABLE
        )
        return min(self._deadline_s, now_s + TOLD_EVERY / rate_per_s if rate_per_s else math.inf)

    def _next_deadline_s(self) -> float:
        """When the situation next changes by itself."""
        fades = (menace.active_until_s for menace in self._situation.menaces.values())
        deadlines = (*self.senses.deadlines(), *self._episodes.deadlines(), *fades)
        return min((each for each in deadlines if each > self.state.lived_s), default=math.inf)

    def _target(self) -> float:
        return formulas.together((self._danger.sensed_fear, self.dread.level))

    def _pass_time(self, now_s: float) -> None:
        state = self.state
        elapsed_s, excess = now_s - state.lived_s, state.fear - self._target()
        state.lived_s, self._danger = now_s, self._situation.at(now_s)
        state.fear = self._target() + halved(excess, elapsed_s, FEAR_HALF_LIFE_S)
        state.residue = halved(state.residue, elapsed_s, RESIDUE_HALF_LIFE_S)
        state.lingering = {
            kind: Cause(kind, strength, cause.words)
            for kind, cause in state.lingering.items()
            if (strength := halved(cause.strength, elapsed_s, FEAR_HALF_LIFE_S)) >= NOTICEABLE
        }
        self._take_stock()
        self.senses.settle(now_s)

    def _reassess(self) -> None:
        state, now_s = self.state, self.state.lived_s
        self._situation = self.senses.situation(now_s)
        self._danger = self._situation.at(now_s)
        lifted = Kind.LIFT in self.senses.jolts
        self.dread.follow(self._danger.active, state.episodes.open, lifted=lifted)
        self._news += self._episodes.follow(Danger() if self.rehearsals else self._danger, now_s)
        state.fear = max(state.fear, self._target())
        self._deadline_s: float = self._next_deadline_s()
        self._take_stock()

    def _take_stock(self) -> None:
        state = self.state
        state.mood = formulas.mood(max(self._fear_and_stress()), state.mood)
        for kind, strength, words in self._present():
            if strength >= (state.lingering[kind].strength if kind in state.lingering else NOTICEABLE):
                state.lingering[kind] = Cause(kind, strength, words.past)

    def _fear_and_stress(self) -> tuple[float, float]:
        stress = max((cause.strength for cause in self.senses.vitals.stresses), default=0.0)
        return exact(formulas.together((self.state.fear, self.state.residue))), stress

    def _present(self) -> list[tuple[str, float, wording.Words]]:
        danger = self._danger
        threats = [(str(t), share, danger.menaces[t].words) for t, share in danger.shares.items()]
        return [*threats, ("dread", self.dread.level, self.dread.words)]

    def _causes(self) -> tuple[Cause, ...]:
        present = {kind: words.now for kind, strength, words in self._present() if strength >= NOTICEABLE}
        causes = [
            *(Cause(k, exact(c.strength), present.get(k, c.words)) for k, c in self.state.lingering.items()),
            Cause("nightmare", exact(self.state.residue), wording.NIGHTMARE),
            *self.senses.vitals.stresses,
        ]
        return tuple(sorted((c for c in causes if c.strength >= NOTICEABLE), key=lambda c: -c.strength))
