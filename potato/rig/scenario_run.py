"""A scenario file played in virtual time, at one go or a day at a time, and its result."""

import math
from collections.abc import Callable
from typing import Any

from potato.core.config import Config
from potato.core.errors import BadInput
from potato.core.paths import Paths
from potato.core.timekeeper import DAY_S
from potato.inference.catalogue import Role
from potato.rig.bookmark import Bookmark
from potato.rig.invariants import Invariants
from potato.rig.player import Rig
from potato.rig.resumable import live_days
from potato.rig.scenario import Scenario
from potato.rig.simulation import require_models, simulate

Watch = Callable[[Rig], object]


def run_scenario(
    scenario: Scenario, config: Config, paths: Paths, watch: Watch = lambda rig: None
) -> dict[str, Any]:
    """The result of `potato rig run`. `watch` may subscribe to the rig before it plays."""
    _check(scenario, config, paths)
    config = scenario.cast(config)

    async def story(rig: Rig) -> dict[str, Any]:
        watch(rig)
        return await _play(scenario, rig, Invariants(rig), 0, math.inf)

    level, start, llm, home = scenario.level, scenario.start, scenario.llm, scenario.home
    return _result(scenario, [simulate(story, config, paths, level=level, start=start, llm=llm, home=home)])


def resume_scenario(
    scenario: Scenario, config: Config, paths: Paths, watch: Watch, tell: Callable[[str], object]
) -> dict[str, Any]:
    """The same, going on from the last whole day that was lived in this home."""
    if scenario.level == "wire":
        raise BadInput("A scenario at wire level cannot be resumed.", 'Set level = "readings".')
    _check(scenario, config, paths)
    progress = Bookmark(paths, scenario.name).read()
    config = scenario.cast(config, len(progress.days) * DAY_S if progress else 0.0)
    days, invariants = max(1, math.ceil(scenario.until_s / DAY_S)), None

    async def one_day(rig: Rig, day: int) -> dict[str, Any]:
        nonlocal invariants
        if invariants is None:
            watch(rig)
            invariants = Invariants(rig)
            rig.stage.recordings = scenario.recordings
            rig.stage.change(scenario.scene_at(day * DAY_S))
        to_s = (day + 1) * DAY_S if day + 1 < days else math.inf
        return await _play(scenario, rig, invariants, day * DAY_S, to_s)

    life, start, llm, home = scenario.name, scenario.start, scenario.llm, scenario.home
    lived = live_days(one_day, days, config, paths, llm=llm, tell=tell, life=life, start=start, home=home)
    return _result(scenario, lived)


def _check(scenario: Scenario, config: Config, paths: Paths) -> None:
    if scenario.level == "wire" and scenario.until_s > DAY_S:
        raise BadInput("At wire level a scenario may last a day at most.", 'Set level = "readings".')
    if scenario.llm:
        require_models(config, paths, Role.LLM, Role.VOICE, Role.EMBEDDER)


async def _play(
    scenario: Scenario, rig: Rig, invariants: Invariants, from_s: float, to_s: float
) -> dict[str, Any]:
    rig.expectations.clear()
    await rig.play(scenario, from_s, to_s)
    return {**rig.verdict(), "broken": await invariants.broken(), "final": await rig.status()}


def _result(scenario: Scenario, stretches: list[dict[str, Any]]) -> dict[str, Any]:
    broken = {
        name: sorted({each for stretch in stretches for each in stretch["broken"][name]})
        for name in stretches[-1]["broken"]
    }
    return {
        "name": scenario.name,
        "passed": all(stretch["passed"] for stretch in stretches) and not any(broken.values()),
        "expectations": [each for stretch in stretches for each in stretch["expectations"]],
        "invariants": [{"name": name, "held": not by, "broken_by": by} for name, by in broken.items()],
        "final": stretches[-1]["final"],
    }
