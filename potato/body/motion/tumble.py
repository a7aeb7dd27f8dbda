"""A tumble is one burst of blows, after which the body lies still, another way up."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import pairwise

from potato.body.motion.jolt import Jolt, Kind, angle_deg
from potato.body.motion.slices import Slice, attitude, is_still

# Lengths in slices, which are tenths of a second.
BURST = 15
SETTLES_WITHIN = 45  # of the burst's start
STILL_FOR = 7
LEAD_UP = 30
APPROACH = 5  # the fall itself, just before the blows

IMPACT_G = 2.5
STILL_G = 0.15
AT_REST_G = 0.02  # lying down, not standing

HARD_G_S = 0.17  # a stop from about 1.7 m/s; a knock or a slap is under half of that
TURNED_DEG = 25
VIOLENT_G_S = 0.3  # enough without a turn, for a body may land the way up that it started
LEAD_UP_SHARE = 0.5  # jogging, hopping and clapping have as many blows before any burst as in it
GOES_ON_SHARE = 0.8
AIRBORNE_G = 0.6
TOPPLED_DEG = 60
UNTOUCHED_G = 0.005  # above a chip's noise over a slice, and below the tremor of a hand


class TumbleDetector:
    def __init__(self) -> None:
        self._slices: deque[Slice] = deque(maxlen=SETTLES_WITHIN + APPROACH + LEAD_UP)
        self._since_impact = SETTLES_WITHIN
        self._came_to_rest = False
        self._told_t = float("-inf")

    def already_told(self, until_t: float) -> None:
        """Blows until then belong to a drop or a shake."""
        self._told_t = until_t

    def feed(self, piece: Slice) -> Jolt | None:
        self._slices.append(piece)
        self._since_impact += 1
        if piece.peak_g >= IMPACT_G:
            self._since_impact, self._came_to_rest = 0, False
        if not STILL_FOR <= self._since_impact < SETTLES_WITHIN:
            return None
        slices = list(self._slices)
        after = slices[-STILL_FOR:]
        if not is_still(after, STILL_G):
            if self._came_to_rest:  # only the way that it first lies counts, not how it is turned later
                self._since_impact = SETTLES_WITHIN
            return None
        self._came_to_rest = True
        start = _hardest_burst(slices)
        burst, before = slices[start : start + BURST], slices[: max(1, start - APPROACH)][-LEAD_UP:]
        impact = max(burst, key=lambda piece: piece.peak_g)
        if impact.peak_g < IMPACT_G or impact.peak_t <= self._told_t:
            return None
        went_on = _blows_g_s(slices[start + BURST :]) > GOES_ON_SHARE * _blows_g_s(burst)
        if went_on or not (_fell(before, burst, after) or _toppled(before, after)):
            return None
        self._told_t = piece.peak_t
        return Jolt(Kind.FALL, impact.peak_t)


def _hardest_burst(slices: Sequence[Slice]) -> int:
    """Where it starts. A burst starts with a blow."""
    starts = range(max(0, len(slices) - SETTLES_WITHIN), len(slices) - STILL_FOR)
    return max(starts, key=lambda i: (slices[i].blow_g_s > 0, _blows_g_s(slices[i : i + BURST])))


def _fell(before: Sequence[Slice], burst: Sequence[Slice], after: Sequence[Slice]) -> bool:
    blows_g_s = _blows_g_s(burst)
    if blows_g_s < HARD_G_S or _blows_g_s(before) > LEAD_UP_SHARE * blows_g_s:
        return False
    if angle_deg(attitude(before[-BURST:]), attitude(after)) >= TURNED_DEG:
        return True
    # Whoever leaves the ground in the midst of it, and ends up as they began, has only jumped.
    jumped = any(max(math.hypot(*a.mean_g), math.hypot(*b.mean_g)) < AIRBORNE_G for a, b in pairwise(burst))
    return blows_g_s >= VIOLENT_G_S and is_still(after, AT_REST_G) and not jumped


def _toppled(before: Sequence[Slice], after: Sequence[Slice]) -> bool:
    """A small robot knocked onto its side lands too lightly for `_fell`, but goes from rest to rest."""
    standing = before[-STILL_FOR - APPROACH :][:STILL_FOR]
    at_rest = is_still(standing, UNTOUCHED_G) and is_still(after, UNTOUCHED_G)
    return at_rest and angle_deg(attitude(standing), attitude(after)) >= TOPPLED_DEG


def _blows_g_s(slices: Sequence[Slice]) -> float:
    return sum(piece.blow_g_s for piece in slices)
