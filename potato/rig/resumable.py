"""Long pretend lives, which can be stopped and go on from their last whole day."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Any

from potato.core.config import Config
from potato.core.paths import Paths
from potato.core.timekeeper import DAY_S
from potato.rig.bookmark import Bookmark, Progress
from potato.rig.player import Rig
from potato.rig.scenario import START
from potato.rig.simulation import simulate


def live_days(
    one_day: Callable[[Rig, int], Awaitable[Any]],
    days: int,
    config: Config,
    paths: Paths,
    *,
    llm: bool = True,
    tell: Callable[[str], object] = lambda line: None,
    life: str = "",
    start: datetime = START,
    home: tuple[float, float] | None = None,
) -> list[Any]:
    """What `await one_day(rig, day)` returned for each day from 0, which must be JSON.

    Each day begins at `start`'s hour. Going on is a restart, in a world that is as it was before the first
    step, so a day sets the scene that it needs. `life` names it, so that two lives cannot share a home.
    """
    life = life or one_day.__module__
    bookmark = Bookmark(paths, life)
    progress = bookmark.read()
    lived = list(progress.days) if progress else []
    if len(lived) >= days:
        return lived[:days]
    bookmark.turn_back(progress)
    if progress:
        tell(f"Going on from day {len(lived) + 1} of {days}.")
        start = datetime.fromtimestamp(progress.wall_s, UTC)

    async def story(rig: Rig) -> list[Any]:
        clock = rig.robot.clock
        born_at = clock.monotonic() - (progress.elapsed_s if progress else 0.0)

        async def morning_of(day: int) -> None:
            await asyncio.sleep(born_at + day * DAY_S - clock.monotonic())

        for day in range(len(lived), days):
            await morning_of(day)
            lived.append(await one_day(rig, day))
            if day + 1 < days:
                await morning_of(day + 1)
            await bookmark.keep(rig.robot, Progress(life, clock.monotonic() - born_at, clock.wall(), lived))
        return lived

    return simulate(story, config, paths, llm=llm, start=start, home=home)
