"""The production supervisor in virtual time, with only the clock and the devices swapped.

async def story(rig):
    await rig.do(drop=0.45)
    await rig.wait("2s")
    await rig.do(restart=True)
    return await rig.robot.fears.every()

fears = simulate(story, config, paths)
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar
from zoneinfo import ZoneInfo

from potato.core.config import Config
from potato.core.config.persona import PersonaConfig
from potato.core.events import Bus
from potato.core.paths import Paths
from potato.core.virtual_time import VirtualClock
from potato.inference import shelf
from potato.inference.catalogue import Role
from potato.rig.player import Rig
from potato.rig.scenario import START, Level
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

    robot: Robot

    async def power_up() -> Robot:
        nonlocal robot
        robot = Robot(config, paths, clock, stage.board, llm=llm, audio_out=audio_out, watchers=watchers)
        return await life.enter_async_context(robot.running())

    async def restart(off_s: float | None, persona: PersonaConfig | None) -> Robot:
        nonlocal config
        config = config.but(persona=dict(persona or {}))
        # In a power cut, whatever the robot saves while it stops in good order is undone.
        at_the_cut = {} if off_s is None else await robot.store.read(lambda _: _store_files(paths))
        await life.aclose()
        for file, held in at_the_cut.items():
            file.write_bytes(held)
        await asyncio.sleep(off_s or 0)
        return await power_up()

    async def main() -> T:
        async with life:
            try:
                await stage.admit(await power_up())
                return await story(Rig(robot, stage, clock, restart))
            finally:
                stage.close()

    return clock.run(main())


def _store_files(paths: Paths) -> dict[Path, bytes]:
    return {file: file.read_bytes() for file in (paths.store, Path(f"{paths.store}-wal")) if file.exists()}


def require_models(config: Config, paths: Paths, *roles: Role) -> None:
    """A robot carries on without a missing model, and a result would then mislead."""
    for role in roles:
        shelf.locate(role, config.models, paths.models)


def apart(config: Config) -> Config:
    """A pretend life must neither push backups off the owner's USB stick nor run their commands."""
    return config.but(backup={"folder": ""}, gravity={"on_conversation_start": (), "on_conversation_end": ()})


@contextmanager
def temporary_home(paths: Paths) -> Iterator[Paths]:
    """The same models and config, and a store that is thrown away."""
    with TemporaryDirectory(prefix="potato-rig-") as folder:
        yield replace(paths, home=Path(folder))
