"""Does a frightening day come back at night, as fear with no sensed cause?"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from potato.core.config import Config
from potato.core.errors import PotatoError
from potato.core.paths import Paths
from potato.inference import shelf
from potato.inference.catalogue import Role
from potato.rig.player import Rig
from potato.rig.simulation import require_models, simulate, temporary_home
from potato.sleep import diary

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PREDICTION = "With quiet sensors there is fear at 04:01 after a frightening day, and none after a calm one."
AFRAID_FROM = 0.10  # the mildest nightmare leaves 0.14 a minute later
MOST = 0.8  # dreams are random, so the prediction is held to this share of the nights of each kind
MINUTES = range(-2, 21)  # from 04:00

# Both kinds of day hear the same things, so only the drop tells them apart.
TOLD = (
    "I planted tomatoes on the balcony this morning.",
    "My neighbour lent me a book about lighthouses.",
    "We are having pancakes for supper tonight.",
    "The bus to the market was late again.",
    "I finally mended the zip on my green coat.",
)


def run(config: Config, paths: Paths, tell: Callable[[str], None], seeds: int) -> dict[str, Any]:
    require_models(config, paths, Role.LLM, Role.EMBEDDER)
    series = []
    for seed in range(seeds):
        seeded = config.but(sleep={"seed": seed})
        for day in ("frightening", "calm"):
            with temporary_home(paths) as scratch:
                night = simulate(partial(_day_and_night, day), seeded, scratch)
            series.append({"seed": seed, "day": day, **night})
            tell(f"Seed {seed}, {day} day: {night['dream'] or 'no dream'}")
    afraid = {
        day: sum(row["fear"] >= AFRAID_FROM and not row["sensed_fear"] for row in series if row["day"] == day)
        for day in ("frightening", "calm")
    }
    held = afraid["frightening"] >= MOST * seeds and seeds - afraid["calm"] >= MOST * seeds
    model = shelf.name_of(Role.LLM, config.models)
    finding = (
        f"Potato woke afraid after {afraid['frightening']} of {seeds} frightening days "
        f"and {afraid['calm']} of {seeds} calm ones, with {model}."
    )
    return {"prediction_held": held, "finding": finding, "series": series}


async def _day_and_night(day: str, rig: Rig) -> dict[str, Any]:
    await rig.do(faces=["owner"])
    await rig.wait("1h")  # 10:00
    if day == "frightening":
        await rig.do(drop=0.45)
    for words in TOLD:
        await rig.wait("2h")
        await rig.robot.memory.remember(words)
    await rig.wait("2h30m")  # 22:30
    await rig.do(lux=0, faces=[])
    await rig.wait(f"5h{30 + MINUTES[0]}m")
    rig.robot.llm = True  # only now, which spares each life the loading of a voice and a conversation
    felt = {}
    for minute in MINUTES:
        felt[minute] = rig.robot.feeling.now()
        await rig.wait("1m")
    if fault := rig.robot.faults.active.get("dream") or rig.robot.faults.active.get("sleep"):
        raise PotatoError(fault.problem, fault.hint)
    dream = next(iter(await rig.robot.store.read(lambda db: diary.latest(db, 1))), None)
    return {
        "fear": round(felt[1].fear, 4),
        "sensed_fear": felt[1].sensed_fear,
        "score": dream and round(dream.score, 4),
        "judged_by": dream and dream.judged_by,
        "dream": dream and dream.text,
        "curve": [round(feelings.fear, 4) for feelings in felt.values()],
    }


def draw(result: dict[str, Any], axes: "Axes") -> None:
    for row in result["series"]:
        colour = "tab:red" if row["day"] == "frightening" else "tab:blue"
        label = None if row["seed"] else f"after a {row['day']} day"
        axes.plot(MINUTES, row["curve"], color=colour, alpha=0.5, label=label)
    axes.axvline(1, color="grey", linestyle=":", label="04:01")
    axes.set(
        title="Fear in a quiet room, one line for each night", xlabel="minutes from 04:00", ylabel="fear"
    )
