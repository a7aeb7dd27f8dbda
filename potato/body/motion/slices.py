"""Motion summed over tenths of a second, so that the slower detectors see the same at any sample rate."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from hw.readings import Vector

SLICE_S = 0.1
BLOW_G = 1.5  # walking and being carried seldom pass it


@dataclass(frozen=True, slots=True)
class Slice:
    mean_g: Vector
    blow_g_s: (
        float  # the integral of force above BLOW_G: a change of speed, so sharp and soft landings compare
    )
    peak_g: float
    peak_t: float


class Slicer:
    def __init__(self, t: float) -> None:
        self._ends_t = t + SLICE_S
        self._samples: list[tuple[float, float, Vector]] = []

    def feed(self, t: float, accel_g: Vector, force_g: float) -> list[Slice]:
        """The slices that this sample closes. One with no sample of its own repeats the one before."""
        closed: list[Slice] = []
        while t >= self._ends_t - 1e-6:
            closed.append(self._sum_up())
            self._ends_t += SLICE_S
        if closed:
            self._samples.clear()
        self._samples.append((force_g, t, accel_g))
        return closed

    def _sum_up(self) -> Slice:
        forces_g, _, vectors = zip(*self._samples, strict=True)
        peak_g, peak_t, _ = max(self._samples)
        blow_g_s = SLICE_S * sum(force_g - BLOW_G for force_g in forces_g if force_g > BLOW_G) / len(forces_g)
        return Slice(_mean(vectors), blow_g_s, peak_g, peak_t)


def attitude(slices: Sequence[Slice]) -> Vector:
    """Which way is up."""
    return _mean([piece.mean_g for piece in slices])


def is_still(slices: Sequence[Slice], within_g: float) -> bool:
    """Steady, and held up by something: free fall is steady too."""
    up = attitude(slices)
    # Measured from the slices' own mean, which a chip's offset does not affect.
    unrest_g = fmean([math.dist(piece.mean_g, up) for piece in slices])
    return unrest_g <= within_g and abs(math.hypot(*up) - 1) < 0.3


def _mean(vectors: Sequence[Vector]) -> Vector:
    x, y, z = map(sum, zip(*vectors, strict=True))
    return x / len(vectors), y / len(vectors), z / len(vectors)
