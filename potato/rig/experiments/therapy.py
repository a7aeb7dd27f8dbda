"""Does a trauma fade with calm days, and stop short of nothing?"""

from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from potato.core.config import Config
from potato.core.paths import Paths
from potato.memory.trauma import EXPOSURES_TO_TRAUMA, Fear
from potato.rig.experiments.trips import DAYS_APART, fear_of_travel, trip
from potato.rig.player import Rig
from potato.rig.simulation import simulate, temporary_home

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PREDICTION = "A trauma's weight falls, slows near its floor, and stays above background."
CALM_DAYS = 30
BACKGROUND = 0.01


def run(config: Config, paths: Paths) -> dict[str, Any]:
    """The control has one trip fewer, and so an ordinary fear of about the same weight."""
    lives = []
    for trips in (EXPOSURES_TO_TRAUMA, EXPOSURES_TO_TRAUMA - 1):
        with temporary_home(paths) as scratch:
            lives.append(simulate(partial(_trips_then_calm, trips), config, scratch))
    series = [
        {"day": day, "weight": fear.weight, "floor": fear.floor, "control": control.weight}
        for day, (fear, control) in enumerate(zip(*lives, strict=True))
    ]
    weights = [fear.weight for fear in lives[0]]
    falls = [before - after for before, after in pairwise(weights)]
    fell = min(falls) >= 0 and falls[0] > 0
    slowed = sum(falls[-10:]) < sum(falls[:10]) / 2
    finding = (
        f"It fell by {sum(falls[:10]):.3f} in the first ten days and {sum(falls[-10:]):.3f} in the last ten, "
        f"to {weights[-1]:.3f}. The ordinary fear ended at {series[-1]['control']:.3f}."
    )
    held = lives[0][0].trauma and fell and slowed and min(weights) > BACKGROUND
    return {"prediction_held": held, "finding": finding, "series": series}


async def _trips_then_calm(trips: int, rig: Rig) -> list[Fear]:
    await trip(rig)
    for _ in range(trips - 1):
        await rig.wait(f"{24 * DAYS_APART - 2}h")
        await trip(rig)
    by_day = [await fear_of_travel(rig)]
    for _ in range(CALM_DAYS):
        await rig.wait("1d")
        by_day.append(await fear_of_travel(rig))
    return by_day


def draw(result: dict[str, Any], axes: "Axes") -> None:
    lines = {"weight": ("o-", "trauma"), "floor": ("--", "its floor"), "control": (".-", "an ordinary fear")}
    for key, (style, label) in lines.items():
        axes.plot([row[key] for row in result["series"]], style, markersize=3, label=label)
    axes.axhline(BACKGROUND, color="grey", linestyle=":", label="background")
    axes.set(title="Thirty calm days after a ratcheted trauma", xlabel="calm day", ylabel="weight")
