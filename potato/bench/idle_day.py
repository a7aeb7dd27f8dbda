"""How long the idle jobs hold the model in an ordinary day and its night."""

import tomllib
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, time, timedelta
from importlib.resources import files
from typing import Any

from potato.core.config import Config
from potato.core.errors import PotatoError
from potato.core.paths import Paths
from potato.core.timekeeper import DAY_S
from potato.inference.catalogue import Role
from potato.inference.meter import charging
from potato.rig.player import Rig
from potato.rig.scenario import START
from potato.rig.simulation import require_models, simulate, temporary_home

MOST_S = 30 * 60
WAKES = time(7)
BETWEEN_TURNS_S = 20.0
LINGERS_S = 1200.0

Visits = Mapping[str, Sequence[str]]  # what the owner says, by the time at which they come


def script() -> tuple[list[list[str]], Visits]:
    written = tomllib.loads(files("potato.bench").joinpath("idle_day.toml").read_text(encoding="utf-8"))
    return written["week"], written["day"]


def measure(
    config: Config, paths: Paths, week: Sequence[Sequence[str]], day: Visits, tell: Callable[[str], object]
) -> dict[str, Any]:
    """The week is lived with no model. The baseline is what the day's own replies take."""
    require_models(config, paths, Role.LLM, Role.VOICE, Role.EMBEDDER)
    first = datetime.combine(START.date(), WAKES)
    talking_s: defaultdict[str, float] = defaultdict(float)

    async def the_week(rig: Rig) -> None:
        for number, said in enumerate(week, 1):
            await _visit(rig, said, defaultdict(float))
            await rig.wait(number * DAY_S - rig.elapsed_s)

    async def the_day(rig: Rig) -> dict[str, float]:
        await rig.robot.talk.warm_up()
        for at, said in day.items():
            since_waking = datetime.combine(first.date(), time.fromisoformat(at)) - first
            await rig.wait(max(0.0, since_waking.total_seconds() - rig.elapsed_s))
            tell(f"{at}: the idle jobs have had {sum(rig.robot.jobs.model_s.values()):.0f} s of the model.")
            await _visit(rig, said, talking_s)
        await rig.wait(DAY_S - rig.elapsed_s)
        jobs = rig.robot.jobs
        if failed := [job["name"] for job in jobs.status() if job["state"] == "failed"]:
            raise PotatoError(
                f"The {failed[0]} job failed, so the figures would mislead.", "Run `potato doctor`."
            )
        return {job["name"]: jobs.model_s.get(job["name"], 0.0) for job in jobs.status()}

    with temporary_home(paths) as scratch:
        simulate(the_week, config, scratch, start=first)
        by_job = simulate(the_day, config, scratch, start=first + timedelta(days=len(week)), llm=True)
    total_s = sum(by_job.values())
    return {
        "exchanges": sum(map(len, day.values())),
        "jobs": [
            {"name": name, "model_s": round(seconds, 1), "share": round(seconds / (total_s or 1), 3)}
            for name, seconds in sorted(by_job.items(), key=lambda pair: -pair[1])
        ],
        "model_s": round(total_s, 1),
        "most_s": MOST_S,
        "conversation_model_s": round(sum(talking_s.values()), 1),
    }


async def _visit(rig: Rig, said: Sequence[str], talking_s: defaultdict[str, float]) -> None:
    await rig.do(faces=["owner"])
    for text in said:
        with charging(talking_s, "conversation"):
            await rig.do(say=text)
        await rig.wait(BETWEEN_TURNS_S)
    await rig.wait(LINGERS_S)
    await rig.do(faces=[])
