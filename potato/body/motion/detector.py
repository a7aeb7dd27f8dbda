"""Feeds each sample to every detector. The robot and `potato sense` both use this."""

import math
from collections.abc import Iterable

from hw.readings import Motion
from potato.body.motion.drop import BOUNCES_FOR_S, DropDetector
from potato.body.motion.jolt import G_M_S2, Jolt, Kind
from potato.body.motion.lift import LiftDetector
from potato.body.motion.shake import WINDOW_S, ShakeDetector
from potato.body.motion.slices import Slicer
from potato.body.motion.tumble import TumbleDetector

GAP_S = 0.15
IMPOSSIBLE_G = 60.0  # no supported chip reads past 32 g on an axis


class MotionDetector:
    """It needs no gyroscope, and does not care which way the chip is mounted."""

    def __init__(self) -> None:
        self._begin(-math.inf)

    def _begin(self, t: float) -> None:
        self._t = t
        self._slicer = Slicer(t)
        self._drop, self._tumble = DropDetector(), TumbleDetector()
        self._shake, self._lift = ShakeDetector(), LiftDetector()

    def feed(self, sample: Motion) -> list[Jolt]:
        t, (x, y, z) = sample.t, sample.accel_m_s2
        accel_g = (x / G_M_S2, y / G_M_S2, z / G_M_S2)
        force_g = math.hypot(*accel_g)
        if not force_g < IMPOSSIBLE_G:
            return []
        if abs(t - self._t) > GAP_S:  # what happened meanwhile is unknown, and is not free fall
            self._begin(t)
        dt_s, self._t = max(0.0, t - self._t), t
        found = [self._drop.feed(t, dt_s, force_g), self._shake.feed(t, accel_g, force_g)]
        if any(found):
            self._tumble.already_told(t + BOUNCES_FOR_S)
        for piece in self._slicer.feed(t, accel_g, force_g):
            found += self._tumble.feed(piece), self._lift.feed(piece)
        return [jolt for jolt in found if jolt]


def find_events(samples: Iterable[Motion]) -> list[Jolt]:
    """A recording's drops, falls and shakes. One spell of shaking is one event."""
    detector, events, shaken_t = MotionDetector(), [], -math.inf
    for jolt in (jolt for sample in samples for jolt in detector.feed(sample)):
        if jolt.kind in (Kind.DROP, Kind.FALL) or (jolt.kind is Kind.SHAKE and jolt.t - shaken_t > WINDOW_S):
            events.append(jolt)
        if jolt.kind is Kind.SHAKE:
            shaken_t = jolt.t
    return sorted(events, key=lambda jolt: jolt.t)
