"""Being picked up: from rest, a smooth rise of some centimetres."""

import math
from collections import deque

from hw.readings import Vector
from potato.body.motion.jolt import G_M_S2, Jolt, Kind
from potato.body.motion.slices import SLICE_S, Slice, attitude, is_still

REST = 5  # slices
RISE_WITHIN = 15  # integrating for longer would turn drift into height
AT_REST_G = 0.015
RISE_M = 0.08
RISE_M_S = 0.2
KNOCK_G = 2.0


class LiftDetector:
    def __init__(self) -> None:
        self._recent: deque[Slice] = deque(maxlen=REST)
        self._up: Vector | None = None  # as it was at rest
        self._moving_for = 0
        self._speed_m_s = self._height_m = 0.0

    def feed(self, piece: Slice) -> Jolt | None:
        self._recent.append(piece)
        if len(self._recent) == REST and is_still(self._recent, AT_REST_G):
            self._up, self._moving_for = attitude(self._recent), 0
            self._speed_m_s = self._height_m = 0.0
            return None
        self._moving_for += 1
        if self._up is None or self._moving_for > RISE_WITHIN or piece.peak_g > KNOCK_G:
            self._up = None
            return None
        # The magnitude, unlike any one axis, is the same however the hand tilts it.
        self._speed_m_s += (math.hypot(*piece.mean_g) - math.hypot(*self._up)) * G_M_S2 * SLICE_S
        self._height_m += self._speed_m_s * SLICE_S
        if self._height_m < RISE_M or self._speed_m_s < RISE_M_S:
            return None
        self._up = None
        return Jolt(Kind.LIFT, piece.peak_t)
