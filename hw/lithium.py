"""A rough discharge curve of one lithium-ion cell under a light load, for gauges that give only volts."""

from bisect import bisect_right
from collections.abc import Sequence

_VOLTS = (3.00, 3.30, 3.45, 3.58, 3.68, 3.75, 3.87, 4.02, 4.20)
_PERCENT = (0.0, 5.0, 10.0, 20.0, 35.0, 50.0, 65.0, 82.0, 100.0)


def possible(volts: float) -> bool:
    """Outside these, a cell's protection has cut it off or the reading is not of a cell."""
    return 2.5 <= volts <= 4.5


def cell_percent(volts: float) -> float:
    return _along(volts, _VOLTS, _PERCENT)


def cell_volts(percent: float) -> float:
    return _along(percent, _PERCENT, _VOLTS)


def _along(x: float, xs: Sequence[float], ys: Sequence[float]) -> float:
    n = min(max(bisect_right(xs, x), 1), len(xs) - 1)
    share = min(max((x - xs[n - 1]) / (xs[n] - xs[n - 1]), 0.0), 1.0)
    return ys[n - 1] + share * (ys[n] - ys[n - 1])
