"""A line to a real robot's senses: through the service if it runs, and else straight to the drivers."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import ExitStack, aclosing, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args

from pydantic import TypeAdapter

from hw.board import Board
from hw.readings import Reading
from potato.body.place import Spot
from potato.core.clock import Clock
from potato.core.config import Config
from potato.core.errors import PotatoError
from potato.core.paths import Paths
from potato.runtime import registry
from potato.runtime.robot import Robot
from potato.runtime.serving import client

LOOK_S = 0.25

Ask = Callable[[str, Mapping[str, Any]], Awaitable[dict[str, Any]]]
_READINGS: dict[str, TypeAdapter[Reading]] = {kind.__name__: TypeAdapter(kind) for kind in get_args(Reading)}


@dataclass(frozen=True)
class Lost:
    t: float


@dataclass(frozen=True)
class Addressed:
    t: float


@dataclass(frozen=True)
class Look:
    """What came since the last look, and how things stand. Times are the robot's monotonic seconds."""

    t: float
    wall_s: float | None
    events: list[tuple[str, Reading | Lost | Addressed]]  # each with its device
    felt: dict[str, float]
    home: Spot | None
    devices: dict[str, dict[str, Any]]  # by name, as in `status`
    emulated: bool


class Link:
    def __init__(self, ask: Ask, *, rehearsing: bool) -> None:
        self.ask = ask
        self._listening = {"tap": secrets.token_hex(8), "rehearsing": rehearsing}
        self._begun = False

    async def look(self) -> Look:
        if self._begun:
            await asyncio.sleep(LOOK_S)
        got = await self.ask("rig listen", self._listening)
        if got["opened"] and self._begun:
            raise PotatoError("Potato restarted, or was left waiting too long.", "Run the command again.")
        self._begun = True
        return Look(
            got["t"],
            got["wall_s"],
            [(event["device"], _decoded(event)) for event in got["events"]],
            got["felt"],
            got["home"] and Spot(**got["home"]),
            {device["name"]: device for device in got["devices"]},
            got["emulated"],
        )

    async def aclose(self) -> None:
        with suppress(PotatoError):  # a service that has gone took its tap along
            await self.ask("rig leave", {"tap": self._listening["tap"]})


def _decoded(event: dict[str, Any]) -> Reading | Lost | Addressed:
    if event["kind"] in _READINGS:
        return _READINGS[event["kind"]].validate_python(event)
    return (Lost if event["kind"] == "Lost" else Addressed)(event["t"])


async def _ask_service(paths: Paths, name: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    try:
        return await asyncio.to_thread(client.request, paths.socket, name, arguments)
    except client.NotRunning:
        raise PotatoError("Potato has stopped.", "Run the command again.") from None


@asynccontextmanager
async def linked(
    config: Config, paths: Paths, clock: Clock, board: Board, *, rehearsing: bool
) -> AsyncIterator[Link]:
    """A stopped robot gets only its body started, so it neither sleeps nor remembers meanwhile."""
    if client.is_running(paths.socket):
        async with aclosing(Link(partial(_ask_service, paths), rehearsing=rehearsing)) as link:
            yield link
        return
    robot = Robot(config, paths, clock, board, sound_card=not board.emulated)
    with ExitStack() as until_stopped:  # a threat may still be there as the body stops
        async with robot.opened():
            robot.live = True
            until_stopped.enter_context(robot.feeling.rehearsing())
            await robot.feeling.start()
            await robot.devices.settled()
            async with aclosing(Link(partial(registry.perform, robot), rehearsing=rehearsing)) as link:
                yield link
