"""Where Potato is, how fast it is going, and whether that counts as home."""

import math
from dataclasses import dataclass

from hw.readings import Fix
from potato.body.doubt import SECOND_OPINION_S, Doubt

EARTH_RADIUS_M = 6_371_000.0
STAY_RADIUS_M = 500.0
STAY_S = 3600.0

FASTEST_M_S = 350.0  # an airliner with a tailwind
FIX_NOISE_M = 50.0
SPEED_JUMP_M_S = 10.0


@dataclass(frozen=True)
class Spot:
    lat: float
    lon: float


@dataclass
class PlaceState:
    home: Spot | None = None
    here: Spot | None = None
    stay: Spot | None = None  # the centre of where it has been since `stay_since_s`
    stay_since_s: float = 0.0
    settled: bool = False


def distance_m(a: Spot | Fix, b: Spot | Fix) -> float:
    """By the haversine formula, which holds across the date line and at the poles."""
    lat_a, lat_b, lon = math.radians(a.lat), math.radians(b.lat), math.radians(b.lon - a.lon)
    h = math.sin((lat_b - lat_a) / 2) ** 2 + math.cos(lat_a) * math.cos(lat_b) * math.sin(lon / 2) ** 2
    return 2 * EARTH_RADIUS_M * math.asin(min(1.0, math.sqrt(h)))


def _reachable(earlier: Fix, later: Fix) -> bool:
    return distance_m(earlier, later) <= FIX_NOISE_M + FASTEST_M_S * min(later.t - earlier.t, 60.0)


class Place:
    def __init__(self, state: PlaceState, home_radius_m: float) -> None:
        self.state = state
        self.pretend_home: Spot | None = None
        self.speed_m_s = 0.0
        self._home_radius_m = home_radius_m
        self.lose()

    @property
    def home(self) -> Spot | None:
        return self.state.home or self.pretend_home

    @property
    def has_fix(self) -> bool:
        return self._fix is not None

    def lose(self) -> None:
        """The last place is kept, at rest."""
        self.speed_m_s = 0.0
        self._fix: Fix | None = None
        self._tells_speed = False
        self._doubt = Doubt(_reachable)

    def sense(self, fix: Fix, now_s: float) -> bool:
        """Whether it was believed."""
        possible = abs(fix.lat) <= 90 and abs(fix.lon) <= 180 and 0 <= (fix.speed_m_s or 0) <= FASTEST_M_S
        if not possible or not self._doubt.believes(fix, expected=self._expected(fix)):
            return False
        last, state = self._fix, self.state
        if fix.speed_m_s is not None:
            self.speed_m_s, self._tells_speed = fix.speed_m_s, True
        elif last and not self._tells_speed:
            if fix.t - last.t < SECOND_OPINION_S:  # too soon to measure a speed by
                return True
            if _reachable(last, fix):
                self.speed_m_s = distance_m(last, fix) / (fix.t - last.t)
        self._fix, state.here = fix, Spot(fix.lat, fix.lon)
        if state.stay is None or distance_m(state.stay, fix) > STAY_RADIUS_M:
            state.stay, state.stay_since_s, state.settled = state.here, now_s, False
        return True

    def _expected(self, fix: Fix) -> bool:
        last = self._fix
        if last is None or abs((fix.speed_m_s or self.speed_m_s) - self.speed_m_s) > SPEED_JUMP_M_S:
            return False
        return distance_m(last, fix) <= FIX_NOISE_M + 2 * self.speed_m_s * min(fix.t - last.t, 2.0)

    def deadlines(self) -> list[float]:
        return [self.state.stay_since_s + STAY_S] if self.state.stay and not self.state.settled else []

    def settle(self, now_s: float) -> None:
        if any(deadline_s <= now_s for deadline_s in self.deadlines()):
            # The stay began on the road in, perhaps 499 m off, where a little drift would end it.
            self.state.stay, self.state.settled = self.state.here, True

    def away_m(self) -> float:
        """The distance from home, or zero wherever counts as home."""
        if self.home is None or self.state.here is None or self.state.settled:
            return 0.0
        metres = round(distance_m(self.home, self.state.here), 3)
        return metres if metres > self._home_radius_m else 0.0
