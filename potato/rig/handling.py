"""What the accelerometer feels when Potato is handled. Made from formulas, at 100 Hz from t = 0."""

import math
from collections.abc import Callable
from functools import cache
from typing import Literal

from hw.emulated.world import GRAVITY_M_S2
from hw.readings import Motion, Vector

Handling = Literal["carried", "tumbled", "shaken"]


def _carried(t: float) -> Vector:
    """Two paces a second, with a sway from side to side."""
    return 0.08 * math.sin(2 * math.pi * t), 0.05, 1 + 0.25 * math.sin(4 * math.pi * t)


def _tumbled(t: float) -> Vector:
    """Rolls off a cushion: light for a moment but never in free fall, a bump, and at rest on its side."""
    if t < 0.5:
        return 0.0, 0.0, 1.0
    if t < 0.8:
        return 0.3, 0.0, 0.45
    return (4.5 if t < 0.85 else 1.0), 0.0, 0.0


def _shaken(t: float) -> Vector:
    """Hard, five times a second."""
    return 3.0 * math.sin(10 * math.pi * t), 0.0, 1.0


_IN_G: dict[Handling, tuple[Callable[[float], Vector], int]] = {
    "carried": (_carried, 4),
    "tumbled": (_tumbled, 3),
    "shaken": (_shaken, 4),
}


@cache
def samples(handling: Handling) -> list[Motion]:
    in_g, seconds = _IN_G[handling]
    felt = [(n / 100, *in_g(n / 100)) for n in range(seconds * 100 + 1)]
    return [Motion(t, (x * GRAVITY_M_S2, y * GRAVITY_M_S2, z * GRAVITY_M_S2)) for t, x, y, z in felt]
