"""GET /events: what happens in the robot, as server-sent events."""

import asyncio
import json
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import asdict
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from potato.core.errors import Busy
from potato.core.events import (
    ActivityChanged,
    Addressed,
    Announced,
    Fault,
    Felt,
    Forgotten,
    Frightened,
    Recovered,
    Replaced,
    Replied,
)
from potato.runtime.robot import Robot

MAX_LISTENERS = 16
BACKLOG = 256
KEEP_ALIVE_S = 5.0

# These names and keys are public, so they are spelt out here and not taken from the classes.
EVENTS: dict[type, tuple[str, Callable[[Any], dict[str, Any]]]] = {
    Felt: (
        "feelings",
        lambda e: (
            {key: getattr(e.feelings, key) for key in ("mood", "fear", "stress", "distress", "valence")}
            | {"causes": [asdict(cause) for cause in e.feelings.causes]}
        ),
    ),
    Frightened: (
        "episode",
        lambda e: {"threat": e.episode.threat, "peak": e.episode.peak, "closed": e.episode.closed},
    ),
    Addressed: ("heard", lambda e: {"text": e.text, "source": e.source}),
    Replied: ("reply", lambda e: {"text": e.reply}),
    Announced: ("announcement", lambda e: {"text": e.text}),
    Forgotten: ("forgotten", lambda e: {"ids": e.memory_ids}),
    Replaced: ("replaced", lambda e: {}),
    ActivityChanged: ("activity", lambda e: {"activity": e.activity}),
    Fault: ("fault", lambda e: {"part": e.part, "problem": e.problem, "hint": e.hint}),
    Recovered: ("recovered", lambda e: {"part": e.part}),
}


def handler(robot: Robot) -> Handler:
    places = asyncio.Semaphore(MAX_LISTENERS)

    async def stream(request: web.Request) -> web.StreamResponse:
        if places.locked():
            raise Busy(f"There are already {MAX_LISTENERS} listeners.", "Close one.")
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        async with places:
            with suppress(ConnectionError):
                await _relay(robot, request, response)
        return response

    return stream


async def _relay(robot: Robot, request: web.Request, response: web.StreamResponse) -> None:
    waiting: asyncio.Queue[bytes] = asyncio.Queue(BACKLOG)

    def enqueue(event: object) -> None:
        name, fields = EVENTS[type(event)]
        if waiting.full():  # a slow listener loses the oldest, and never holds up the robot
            waiting.get_nowait()
        waiting.put_nowait(f"event: {name}\ndata: {json.dumps(fields(event))}\n\n".encode())

    with ExitStack() as subscriptions:
        for kind in EVENTS:
            subscriptions.callback(robot.watchers.on(kind, enqueue))
        await response.prepare(request)
        enqueue(Felt(robot.feeling.now()))
        while True:
            try:
                await response.write(await asyncio.wait_for(waiting.get(), KEEP_ALIVE_S))
            except TimeoutError:
                await response.write(b": alive\n\n")
