"""Shaking pushes hard both ways. A gait, however bouncy, pushes up and then lets fall."""

import math
from collections import deque
from statistics import fmean

from hw.readings import Vector
from potato.body.motion.jolt import Jolt, Kind, along

STROKE_G = 1.7
RETURN_G = 0.6
RETURN_WITHIN_S = 0.3
WINDOW_S = 2.0
REVERSALS = 5
LASTS_S = 1.2  # the clatter of a fall is over sooner
FULL_VIGOUR_G = 3.0
REPORT_EVERY_S = 1.0


class ShakeDetector:
    def __init__(self) -> None:
        self._stroke: Vector = (0.0, 0.0, 0.0)  # the hardest push since the last reversal
        self._stroke_t = self._told_t = -math.inf
        self._reversals: deque[tuple[float, float]] = deque(maxlen=64)  # when, and after how hard a stroke

    def feed(self, t: float, accel_g: Vector, force_g: float) -> Jolt | None:
        stroke_g = math.hypot(*self._stroke) if t - self._stroke_t <= RETURN_WITHIN_S else 0.0
        # Gravity can make one direction 2 g harder than the other, and no more. The rest is slack.
        if not stroke_g or -along(accel_g, self._stroke) < max(RETURN_G, 0.7 * (stroke_g - 2)):
            if force_g > max(STROKE_G, stroke_g):
                self._stroke, self._stroke_t = accel_g, t
            return None
        self._stroke_t = -math.inf
        self._reversals.append((t, stroke_g))
        times, strokes_g = zip(*(each for each in self._reversals if t - each[0] <= WINDOW_S), strict=True)
        if len(times) < REVERSALS or t - times[0] < LASTS_S or t - self._told_t < REPORT_EVERY_S:
            return None
        self._told_t = t
        return Jolt(Kind.SHAKE, t, vigour=min(1.0, fmean(strokes_g) / FULL_VIGOUR_G))
