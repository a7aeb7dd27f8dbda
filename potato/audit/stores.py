"""What has gone into each store, and how much of it is still there."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Self


@dataclass(frozen=True)
class Spread:
    least: float
    median: float
    most: float


@dataclass(frozen=True)
class StoreFigures:
    name: str
    writes: int  # merged or not
    merges: int
    evictions: int
    kept: int
    retained: float | None  # the share of the writes that what is kept rests on
    confidence: Spread | None

    @classmethod
    def of(
        cls,
        name: str,
        writes: int,
        merges: int,
        evictions: int,
        kept: int,
        confidences: Sequence[float] = (),
        retained: float | None = None,
    ) -> Self:
        """Without `retained`, each eviction is taken to have lost one write."""
        if retained is None and writes:
            retained = max(0.0, 1 - evictions / writes)
        spread = Spread(*(round(f(confidences), 2) for f in (min, median, max))) if confidences else None
        return cls(name, writes, merges, evictions, kept, retained and round(retained, 3), spread)
