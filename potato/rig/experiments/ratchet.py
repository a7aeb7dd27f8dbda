"""Does each frightening trip leave Potato less able to recover?"""

from typing import TYPE_CHECKING, Any

from potato.core.config import Config
from potato.core.paths import Paths
from potato.core.timekeeper import DAY_S
from potato.rig.experiments.trips import DAYS_APART, fear_of_travel, trip
from potato.rig.player import Rig
from potato.rig.simulation import simulate, temporary_home

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PREDICTION = "Recovery shrinks from trip to trip, and a trauma's weight never falls below its floor."
PREDICTED_RECOVERIES = (0.12, 0.12, 0.06, 0.06, 0.06)
TOLERANCE = 0.005
CALM_DAYS = 30  # after the last trip, so that the weight has time to meet its floor


def run(config: Config, paths: Paths) -> dict[str, Any]:
    series: list[dict[str, Any]] = []
    curve: list[dict[str, Any]] = []

    async def watch(rig: Rig, hours: int) -> float:
        for _ in range(hours // 2):
            await rig.wait("2h")
            fear = await fear_of_travel(rig)
            curve.append({"day": round(rig.elapsed_s / DAY_S, 3), "weight": fear.weight, "floor": fear.floor})
        return float(curve[-1]["weight"])

    async def story(rig: Rig) -> None:
        for n, predicted in enumerate(PREDICTED_RECOVERIES):
            await trip(rig)
            fear = await fear_of_travel(rig)
            recovery = round(fear.weight - await watch(rig, 48), 6)  # two sleeps
            await watch(rig, 24 * DAYS_APART - 48 - 2)
            facts = {key: getattr(fear, key) for key in ("peak", "weight", "trauma", "floor")}
            series.append({"day": n * DAYS_APART, **facts, "recovery": recovery, "predicted": predicted})
        await watch(rig, 24 * CALM_DAYS)

    with temporary_home(paths) as scratch:
        simulate(story, config, scratch)
    as_predicted = all(abs(row["recovery"] - row["predicted"]) <= TOLERANCE for row in series)
    crossed = [point for point in curve if point["floor"]]
    kept_its_floor = bool(crossed) and all(point["weight"] >= point["floor"] for point in crossed)
    finding = (
        f"Recoveries were {', '.join(format(row['recovery'], '.2f') for row in series)}. "
        f"The weight ended at {curve[-1]['weight']:.3f}, with a floor of {curve[-1]['floor']:.3f}."
    )
    return {
        "prediction_held": as_predicted and kept_its_floor,
        "finding": finding,
        "series": series,
        "curve": curve,
    }


def draw(result: dict[str, Any], axes: "Axes") -> None:
    curve = result["curve"]
    days = [point["day"] for point in curve]
    axes.step(days, [point["weight"] for point in curve], where="post", label="weight")
    axes.step(days, [point["floor"] for point in curve], "--", where="post", label="floor")
    for row in result["series"]:
        axes.annotate(f"−{row['recovery']:.2f}", (row["day"], row["weight"] + 0.015), fontsize="small")
    axes.set(title="Five frightening trips, and the recovery over two sleeps after each")
    axes.set(xlabel="day", ylabel="fear of travel", ylim=(0, 0.75))
