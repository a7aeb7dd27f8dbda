"""The web page's files, and the few routes under /page that only it uses."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from aiohttp import web

from potato.conversation import turns
from potato.memory import ledger, memories
from potato.runtime.operations.memory import dated
from potato.runtime.registry import Result

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

MOST_WEIGHINGS = 2000
FOLDER = Path(__file__).parents[1] / "web"
# They hold no data, so they alone are served without the token.
FILES = {"/": FOLDER / "index.html"} | {
    f"/web/{file.relative_to(FOLDER)}": file for file in FOLDER.rglob("*.*")
}
# Only the robot's own files run, no string can become markup, and no other site can frame the page.
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",  # what is erased must not live on in a browser's cache
}


class Controls(Protocol):
    """A person's hands in an emulated world."""

    def state(self) -> Result: ...

    async def do(self, action: str) -> None: ...


def routes(robot: Robot, controls: Controls | None) -> list[web.RouteDef]:
    async def world() -> Result:
        return {"world": controls and controls.state()}

    async def act(request: web.Request) -> web.Response:
        assert controls is not None
        await controls.do(request.match_info["action"])
        return web.json_response(await world())

    return [
        *(web.get(path, _file) for path in FILES),
        web.get("/page/turns", partial(_json, partial(_turns, robot))),
        web.get("/page/fears", partial(_json, partial(_weights, robot))),
        web.get("/page/world", partial(_json, world)),
        *([web.post("/page/world/{action}", act)] if controls else []),
    ]


def is_file(request: web.Request) -> bool:
    return request.match_info.handler is _file


async def protect(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


async def _file(request: web.Request) -> web.FileResponse:
    return web.FileResponse(FILES[request.path])


async def _json(answer: Callable[[], Awaitable[Result]], request: web.Request) -> web.Response:
    return web.json_response(await answer())


async def _turns(robot: Robot) -> Result:
    """The conversation so far, oldest first."""
    recent = await robot.store.read(turns.recent)
    said = await robot.store.read(lambda db: memories.by_id(db, [turn.memory_id for turn in recent]))
    replies = {turn.memory_id: turn.reply for turn in recent}
    return {
        "turns": [
            {"text": each.text, "speaker": each.speaker, "reply": replies[each.id]}
            | dated(robot, each.lived_s, each.wall_s)
            for each in said
        ]
    }


async def _weights(robot: Robot) -> Result:
    """For each threat, its weight after each fright and each easing, oldest first."""
    entries = await robot.store.read(
        lambda db: (
            ledger.latest(db, MOST_WEIGHINGS, "fear_memory") + ledger.latest(db, MOST_WEIGHINGS, "therapy")
        )
    )
    weights: dict[str, list[Result]] = {}
    for entry in sorted(entries, key=lambda entry: entry.id):
        if "weight" in entry.detail:
            point = {"age_s": round(robot.time.lived() - entry.lived_s), "weight": entry.detail["weight"]}
            weights.setdefault(entry.detail["threat"], []).append(point)
    return {"weights": weights}
