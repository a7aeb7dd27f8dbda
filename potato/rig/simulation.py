"""The production supervisor in virtual time, with only the clock and the devices swapped.

async def story(rig):
    await rig.do(drop=0.45)
    await rig.wait("2s")
    await rig.do(restart=True)
    return await rig.robot.fears.every()

fears = simulate(story, config, paths)
"""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from potato.core.config import Config
from potato.core.errors import BadInput
from potato.core.events import Bus
from potato.core.paths import Paths
from potato.core.timekeeper import DAY_S
from potato.core.virtual_time import VirtualClock
from potato.inference import shelf
from potato.inference.catalogue import Role
from potato.rig.player import Rig
from potato.rig.scenario import START, Level, Scenario
from potato.rig.stage import Stage
from potato.runtime.robot import Robot

T = TypeVar("T")


def simulate(
    story: Callable[[Rig], Awaitable[T]],
    config: Config,
    paths: Paths,
    *,
    level: Level = "readings",
    start: datetime = START,
    llm: bool = False,
    home: tuple[float, float] | None = None,
    audio_out: Path | None = None,
) -> T:
    """Run `await story(rig)`. `rig.robot.watchers` is one bus throughout, so observers outlast restarts."""
    config = apart(config)
    zone = ZoneInfo(config.time.zone) if config.time.zone else None
    clock = VirtualClock(start if start.tzinfo else start.replace(tzinfo=zone))
    stage, life, watchers = Stage(clock, level, home), AsyncExitStack(), Bus()

    async def power_up() -> Robot:
        await life.aclose()
        robot = Robot(config, paths, clock, stage.board, llm=llm, audio_out=audio_out, watchers=watchers)
        return await life.enter_async_context(robot.running())

    async def main() -> T:
        async with life:
            try:
                robot = await power_up()
                await stage.admit(robot)
                return await story(Rig(robot, stage, clock, power_up))
            finally:
                stage.close()

    return clock.run(main())


def run_scenario(
    scenario: Scenario, config: Config, paths: Paths, watch: Callable[[Rig], object] = lambda rig: None
) -> dict[str, Any]:
    """The result of `potato rig run`. `watch` may subscribe to the rig before it plays."""
    if scenario.level == "wire" and scenario.until_s > DAY_S:
        raise BadInput("At wire level a scenario may last a day at most.", 'Set level = "readings".')
    if scenario.llm:
        require_models(config, paths, Role.LLM, Role.VOICE, Role.EMBEDDER)

    async def story(rig: Rig) -> dict[str, Any]:
        watch(rig)
        await rig.play(scenario)
        return {"name": scenario.name, **rig.verdict(), "final": await rig.status()}

    return simulate(
        story, config, paths, level=scenario.level, start=scenario.start, llm=scenario.llm, home=scenario.home
    )


def require_models(config: Config, paths: Paths, *roles: Role) -> None:
    """A robot carries on without a missing model, and a result would then mislead."""
    for role in roles:
        shelf.locate(role, config.models, paths.models)


def apart(config: Config) -> Config:
    """For a pretend life, which must not push real backups off the owner's USB stick."""
    return config.model_copy(update={"backup": config.backup.model_copy(update={"folder": ""})})


@contextmanager
def temporary_home(paths: Paths) -> Iterator[Paths]:
    """The same models and config, and a store that is thrown away."""
    with TemporaryDirectory(prefix="potato-rig-") as folder:
        yield replace(paths, home=Path(folder))
