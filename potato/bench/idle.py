"""What living costs when nothing happens, and whether thinking slows the yelp."""

import asyncio
import statistics
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import aclosing, asynccontextmanager, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from hw.emulated.board import EmulatedBoard
from hw.emulated.world import World
from potato.bench.room import Room
from potato.core.clock import SystemClock
from potato.core.config import Config
from potato.core.errors import PotatoError
from potato.core.paths import Paths
from potato.inference.catalogue import Role
from potato.inference.chat import Message
from potato.inference.sampling import Sampling
from potato.rig.player import Rig
from potato.rig.simulation import apart, require_models, simulate
from potato.runtime.robot import Robot
from potato.runtime.serving import heartbeat
from potato.runtime.serving.notify import Notifier

SETTLE_S = 3.0
FALL_S = 0.3
YELP_PATIENCE_S = 10.0
BETWEEN_DROPS_S = 1.5  # the last yelp has ended, and the detector has seen stillness
POLL_S = 0.05  # of the motion sensor


def measure(
    config: Config, paths: Paths, seconds: float, drops: int, tell: Callable[[str], None]
) -> dict[str, Any]:
    require_models(config, paths, Role.LLM, Role.VOICE, Role.HEARING)
    config = apart(config)

    async def in_real_time() -> dict[str, Any]:
        tell("Resting with no senses, as the baseline.")
        async with _robot(config, paths, senses=False):
            baseline = await _rest(seconds)
        tell("Resting with every sense on, and the models loaded.")
        async with _robot(config, paths, senses=True) as (robot, world, room):
            rest = await _rest(seconds)
            tell(f"Dropping it {drops} times at rest, and {drops} times while it thinks.")
            return rest | {"baseline": baseline} | await _yelps(robot, world, room, drops)

    result = asyncio.run(in_real_time())
    tell("Living through a day in virtual time.")
    with _scratch(paths) as scratch:
        return result | {"written_bytes_per_day": simulate(_one_day, config, scratch)}


@contextmanager
def _scratch(paths: Paths) -> Iterator[Paths]:
    """On a disk. /tmp may be in memory, where writes are not counted."""
    with TemporaryDirectory(prefix="potato-bench-", dir="/var/tmp") as folder:
        yield replace(paths, home=Path(folder))


@asynccontextmanager
async def _robot(config: Config, paths: Paths, *, senses: bool) -> AsyncIterator[tuple[Robot, World, Room]]:
    clock = SystemClock()
    world, room = World(clock.monotonic, clock.wall), Room(clock)
    # A camera's worth of blotches, so that the face detector has real work.
    blotches = np.random.default_rng(0).integers(0, 256, (12, 16, 3), np.uint8)
    world.image = blotches.repeat(40, axis=0).repeat(40, axis=1)
    with _scratch(paths) as scratch:
        robot = Robot(config, scratch, clock, EmulatedBoard(world) if senses else None, llm=senses)
        if senses:
            robot.mouth.outlets.card = room
        async with robot.running():
            robot.spawn(heartbeat.beat(robot, Notifier({})), "heartbeat")
            if senses:
                await robot.models.llm()
                await robot.talk.warm_up()
                await robot.devices.settled()
            await asyncio.sleep(SETTLE_S)
            yield robot, world, room


async def _rest(seconds: float) -> dict[str, float]:
    cpu_s, written = time.process_time(), _written_bytes()
    await asyncio.sleep(seconds)
    return {
        "cpu_percent": round(100 * (time.process_time() - cpu_s) / seconds, 2),
        "written_bytes": _written_bytes() - written,
    }


async def _one_day(rig: Rig) -> int:
    """The second day of a life, with its sleep and backup, and none of the first's setting up."""
    await rig.wait("1d")
    written = _written_bytes()
    await rig.wait("1d")
    return _written_bytes() - written


def _written_bytes() -> int:
    """What this process has sent toward a disk, as the kernel counts it."""
    try:
        counts = dict(line.split(": ") for line in Path("/proc/self/io").read_text().splitlines())
    except OSError:
        raise PotatoError("This kernel does not count disk writes.", "It needs /proc/self/io.") from None
    return int(counts["write_bytes"])


async def _yelps(robot: Robot, world: World, room: Room, drops: int) -> dict[str, Any]:
    """The two kinds of drop take turns, so that a change in the machine's load falls on both."""
    at_rest, thinking, pieces = [], [], list[str]()
    for n in range(drops):
        phase_s = POLL_S * n / drops
        at_rest.append(await _drop(world, room, phase_s))
        thought = asyncio.create_task(_think(robot, pieces))
        try:
            thinking.append(await _drop(world, room, phase_s))
            if thought.done():
                thought.result()
        finally:
            thought.cancel()
    rest_s, thinking_s = statistics.median(at_rest), statistics.median(thinking)
    return {
        "yelp_ms": {"at_rest": _in_ms(at_rest), "while_generating": _in_ms(thinking)},
        "ratio": round(thinking_s / rest_s, 2),
        "tokens_generated": len(pieces),
    }


async def _drop(world: World, room: Room, phase_s: float) -> float:
    """From the impact to the first sound of the yelp, with what waits in the speaker's buffer."""
    await asyncio.sleep(BETWEEN_DROPS_S + phase_s)
    impact_at = world.now() + FALL_S
    world.drop(FALL_S)
    while world.now() < impact_at + YELP_PATIENCE_S:
        await asyncio.sleep(FALL_S + 0.2)
        if heard := room.runs(since=impact_at, gap_s=FALL_S):
            return heard[0].start - impact_at
    raise PotatoError("Potato was dropped, and did not yelp.", "Run `potato doctor`.")


async def _think(robot: Robot, pieces: list[str]) -> None:
    llm = await robot.models.llm()
    prompt = llm.chat.prompt([Message("user", "Tell a long story.")])
    while True:
        async with aclosing(
            llm.generate(prompt, Sampling(max_tokens=200, min_tokens=200), job=True)
        ) as story:
            async for piece in story:
                pieces.append(piece)


def _in_ms(delays_s: list[float]) -> dict[str, float]:
    return {"median": round(1000 * statistics.median(delays_s), 1), "worst": round(1000 * max(delays_s), 1)}
