"""Gathers readings into a Situation."""

from dataclasses import dataclass, field

from hw.readings import Battery, Disk, Fix, Light, NoFix, Reading, Sense, Sight, Temperature
from potato.body import formulas, wording
from potato.body.light import Lighting
from potato.body.motion.jolt import Jolt, Kind
from potato.body.place import Place, PlaceState
from potato.body.presence import Presence, PresenceState
from potato.body.situation import Menace, Situation
from potato.body.vitals import Vitals
from potato.core.config.body import BodyConfig
from potato.core.feelings import Threat

LASTS_S = {Kind.DROP: 5.0, Kind.FALL: 5.0, Kind.LIFT: 5.0, Kind.SHAKE: 2.0}


@dataclass
class SensesState:
    place: PlaceState = field(default_factory=PlaceState)
    presence: PresenceState = field(default_factory=PresenceState)
    used_to_since_s: dict[Threat, float] = field(default_factory=dict)


class Senses:
    def __init__(self, state: SensesState, config: BodyConfig) -> None:
        self.place = Place(state.place, config.home_radius_m)
        self.presence = Presence(state.presence)
        self.lighting = Lighting()
        self.vitals = Vitals(config)
        self.quiet_hours = False
        self.jolts: dict[Kind, tuple[Jolt, float]] = {}  # each with the time at which it is over
        self._used_to_since_s = state.used_to_since_s
        self._config = config

    def sense(self, device: str, reading: Reading, now_s: float) -> bool:
        """False where the reading is doubted."""
        match reading:
            case Light():
                self.lighting.sense(device, reading)
            case Sight():
                self.lighting.sense(device, reading)
                self.presence.see(reading, now_s)
            case Fix():
                return self.place.sense(reading, now_s)
            case NoFix():
                self.place.lose()
            case Battery() | Temperature() | Disk():
                return self.vitals.sense(device, reading)
        return True

    def lose(self, device: str, sense: Sense, now_s: float) -> None:
        self.vitals.lose(device, sense)
        if sense in (Sense.LIGHT, Sense.SIGHT):
            self.lighting.lose(device)
        if sense is Sense.SIGHT:
            self.presence.see(None, now_s)
        if sense is Sense.PLACE:
            self.place.lose()

    def jolt(self, jolt: Jolt, now_s: float) -> None:
        earlier, _ = self.jolts.get(jolt.kind, (jolt, 0.0))
        worse = max(jolt, earlier, key=lambda each: each.free_fall_s)
        self.jolts[jolt.kind] = (worse, now_s + LASTS_S[jolt.kind])

    def let_go(self) -> None:
        """End the threats that are only being held over: a recent jolt, a stranger who is out of view."""
        self.jolts.clear()
        self.presence.forget_stranger()

    def settle(self, now_s: float) -> None:
        self.place.settle(now_s)
        self.presence.settle(now_s)
        self.jolts = {kind: each for kind, each in self.jolts.items() if now_s < each[1]}

    def deadlines(self) -> list[float]:
        return [*self.place.deadlines(), *self.presence.deadlines(), *(end for _, end in self.jolts.values())]

    def situation(self, now_s: float) -> Situation:
        self.settle(now_s)
        at_home, friend = not self.place.away_m(), self.presence.friend_present(now_s)
        accompanied = friend or (not at_home and self.presence.escorted(now_s))
        bright = (self.lighting.lux or 0.0) > formulas.BRIGHT_LUX
        safe = at_home or accompanied
        menaces = self._habituated(self._lasting(now_s), at_home, now_s) | self._fall(safe)
        if at_home and self.quiet_hours:
            menaces.pop(Threat.DARKNESS, None)
        comforts = (
            (wording.ACCOMPANIED if friend else wording.ESCORTED, accompanied),
            (wording.AT_HOME, at_home),
            (wording.BRIGHT, bright),
        )
        return Situation(
            menaces,
            formulas.comfort(accompanied=accompanied, at_home=at_home, bright=bright),
            tuple(words for words, felt in comforts if felt),
            self._config.safe_fear_cap if safe else 1.0,
        )

    def _fall(self, safe: bool) -> dict[Threat, Menace]:
        if Kind.DROP in self.jolts:
            free_fall_s = self.jolts[Kind.DROP][0].free_fall_s
            return {Threat.FALL: Menace(formulas.drop_term(free_fall_s), wording.drop(free_fall_s))}
        if Kind.FALL in self.jolts:
            return {Threat.FALL: Menace(formulas.tumble_term(safe=safe), wording.TUMBLE)}
        return {}

    def _lasting(self, now_s: float) -> dict[Threat, Menace]:
        menaces = {}
        if Kind.SHAKE in self.jolts:
            term = formulas.SHAKING_TERM * self.jolts[Kind.SHAKE][0].vigour
            menaces[Threat.SHAKING] = Menace(term, wording.SHAKING)
        if away_m := self.place.away_m():
            trip = (away_m, self.place.speed_m_s)
            menaces[Threat.TRAVEL] = Menace(formulas.travel_term(*trip), wording.travel(*trip))
        if self.presence.stranger_present(now_s):
            menaces[Threat.STRANGER] = Menace(formulas.STRANGER_TERM, wording.STRANGER)
        if (lux := self.lighting.lux) is not None and (term := formulas.darkness_term(lux)):
            menaces[Threat.DARKNESS] = Menace(term, wording.DARKNESS)
        return menaces

    def _habituated(self, menaces: dict[Threat, Menace], at_home: bool, now_s: float) -> dict[Threat, Menace]:
        # A sensor that drops out and comes back has not seen the threat end, so the count goes on.
        unknown = {Threat.DARKNESS: self.lighting.lux is None, Threat.STRANGER: not self.presence.can_see}
        since_s = self._used_to_since_s
        for threat in Threat:
            if at_home and threat in menaces and menaces[threat].full_term > formulas.ACTIVE_ABOVE:
                since_s.setdefault(threat, now_s)
            elif not (at_home and unknown.get(threat)):
                since_s.pop(threat, None)
        return {t: Menace(each.full_term, each.words, since_s.get(t)) for t, each in menaces.items()}
