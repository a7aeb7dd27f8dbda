"""A drop is free fall and then an impact. It is reported at the impact's first sample."""

from collections import deque
from dataclasses import dataclass

from potato.body.motion.jolt import Jolt, Kind

WEIGHTLESS_G = 0.4  # a chip's offset and air drag together reach about 0.25 g
SHORTEST_FALL_S = 0.2
LONGEST_FLIGHT_S = 3.0  # 44 m: anything longer is a chip that reads zero
IMPACT_G = 1.5
IMPACT_WITHIN_S = 0.5  # at 25 Hz the first blow can fall between two samples, and the bounce is seen instead
BOUNCES_FOR_S = 1.5

LAUNCH_G = 1.2
LAUNCH_S = 0.3

# A spinning body pulls on an off-centre chip. So does an arm that is lowered, but not for so long, so
# evenly, and straight into a crash.
SPINNING_G = 0.8
SPIN_STEADY_G = 0.1
SHORTEST_SPINNING_S = 0.4
CRASH_G = 3.0
CRASH_WITHIN_S = 0.05


@dataclass(frozen=True)
class _Flight:
    """One that has ended, and is a drop if an impact follows in time."""

    seconds: float
    impact_g: float
    by_t: float


class DropDetector:
    def __init__(self) -> None:
        self._pushes: deque[tuple[float, float]] = deque()  # when, and the seconds of rising that it buys
        self._weightless_since: float | None = None
        self._rise_s = 0.0
        self._steady: tuple[float, float] | None = None  # since when, and at what force
        self._flights: list[_Flight] = []
        self._last: Jolt | None = None

    def feed(self, t: float, dt_s: float, force_g: float) -> Jolt | None:
        self._follow_free_fall(t, force_g)
        self._follow_spin(t, force_g)
        if force_g > LAUNCH_G:
            self._pushes.append((t, (force_g - 1) * dt_s))
        while self._pushes and self._pushes[0][0] < t - LAUNCH_S:
            self._pushes.popleft()
        return self._land(t, force_g) if self._flights else None

    def _land(self, t: float, force_g: float) -> Jolt | None:
        self._flights = [
            each for each in self._flights if t <= each.by_t and each.seconds <= LONGEST_FLIGHT_S
        ]
        landed_s = [each.seconds for each in self._flights if force_g >= each.impact_g]
        if not landed_s:
            return None
        self._flights.clear()
        if self._last and t - self._last.t < BOUNCES_FOR_S and max(landed_s) <= self._last.free_fall_s:
            return None
        self._last = Jolt(Kind.DROP, t, free_fall_s=max(landed_s))
        return self._last

    def _follow_free_fall(self, t: float, force_g: float) -> None:
        if force_g < WEIGHTLESS_G:
            if self._weightless_since is None:
                self._weightless_since, self._rise_s = t, sum(rise_s for _, rise_s in self._pushes)
        elif self._weightless_since is not None:
            seconds, self._weightless_since = round(t - self._weightless_since, 2), None
            # After a push from below, up to half of the flight is spent rising: a stride or a hop is no drop.
            if seconds - min(self._rise_s, seconds / 2) >= SHORTEST_FALL_S:
                self._flights.append(_Flight(seconds, IMPACT_G, t + IMPACT_WITHIN_S))

    def _follow_spin(self, t: float, force_g: float) -> None:
        if self._steady and abs(force_g - self._steady[1]) <= SPIN_STEADY_G:
            return
        if self._steady and (seconds := round(t - self._steady[0], 2)) >= SHORTEST_SPINNING_S:
            self._flights.append(_Flight(seconds, CRASH_G, t + CRASH_WITHIN_S))
        self._steady = (t, force_g) if force_g < SPINNING_G else None
