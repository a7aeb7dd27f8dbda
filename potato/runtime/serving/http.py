"""The HTTP API: every operation, on the Unix socket and optionally on TCP."""

import json
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from potato.core.errors import BadInput, Busy, PotatoError, explained
from potato.runtime import registry
from potato.runtime.robot import Robot
from potato.runtime.serving import access, event_stream, listener, page
from potato.runtime.serving.access import Refusal
from potato.runtime.serving.client import short_address

MAX_REQUEST_BYTES = 1_000_000
# Routes that carry an argument in the path, and the operation that each stands for.
WITH_ID = {
    "/biases/{id}/acknowledge": "biases acknowledge",
    "/soul/approve/{id}": "soul approve",
    "/soul/revert/{id}": "soul revert",
    "/gravity-check/{agent_id}": "gravity-check",
}
log = logging.getLogger(__name__)


@asynccontextmanager
async def serving(
    robot: Robot, controls: page.Controls | None = None, *, trying_out: bool = False
) -> AsyncIterator[str | None]:
    """Yields the page's address with its token, or None where there is only the socket."""
    address = None

    async def tell_address(request: web.Request) -> web.Response:
        if address is None:
            fault = robot.faults.active.get("http")
            hint = "Set `enabled = true` under [http] in the config, and restart Potato."
            raise PotatoError(fault.problem, fault.hint) if fault else PotatoError("The page is off.", hint)
        return web.json_response({"address": address})

    async with AsyncExitStack() as stack:
        routes = page.routes(robot, controls)
        if where := listener.wanted(robot.config.http, trying_out=trying_out):
            try:
                token = access.token(robot.paths.token)
                plain = await listener.listen(await _runner(robot, token, routes, stack), where)
                log.info("Serving %s, token in %s", plain, robot.paths.token)
                address = listener.signed_in(plain, token)
            except (PotatoError, OSError) as error:
                robot.faults.report_error("http", error)
        robot.paths.socket.unlink(missing_ok=True)  # left by a power cut: we hold the lock
        stack.callback(robot.paths.socket.unlink, missing_ok=True)
        runner = await _runner(robot, None, [*routes, web.post("/page/address", tell_address)], stack)
        await web.UnixSite(runner, stack.enter_context(short_address(robot.paths.socket))).start()
        robot.paths.socket.chmod(0o660)
        yield address


async def _runner(
    robot: Robot, token: str | None, routes: Sequence[web.RouteDef], stack: AsyncExitStack
) -> web.AppRunner:
    """`token` is None on the Unix socket, where file permissions do its job."""

    @web.middleware
    async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            access.admit(request, None if page.is_file(request) else token, robot.config.http.names)
            return await handler(request)
        except Exception as error:
            return _error_response(error)

    app = web.Application(middlewares=[guarded], client_max_size=MAX_REQUEST_BYTES)
    app.on_response_prepare.append(page.protect)
    app.add_routes(routes)
    app.router.add_get("/events", event_stream.handler(robot), allow_head=False)
    for path, name in (*WITH_ID.items(), ("/{any:.*}", None)):
        app.router.add_route("*", path, partial(_operate, robot, name, local=token is None))
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2, auto_decompress=False)
    await runner.setup()
    stack.push_async_callback(runner.cleanup)
    return runner


async def _operate(robot: Robot, name: str | None, request: web.Request, *, local: bool) -> web.Response:
    """With no `name`, the path spells the operation's."""
    operation = registry.find(name or request.path.strip("/").replace("/", " "))
    if operation is None:
        raise Refusal(404, f"There is no {request.path:.80}.", "Routes follow commands: /memory/search.")
    if request.method == "GET" and operation.reads:
        arguments: dict[str, Any] = dict(request.query)
    elif request.method == "POST":
        arguments = await _body(request)
    else:
        raise Refusal(405, f"{request.path:.80} does not take {request.method}.", "Use POST.")
    if "id" in request.match_info:
        arguments["id"] = request.match_info["id"]
    _check_identity(robot, request.match_info.get("agent_id", robot.paths.agent))
    if not local and any(arguments.get(name) is not None for name in operation.marked(Path)):
        raise Refusal(403, "The robot's files cannot be named over TCP.", "Run the command over ssh.")
    return web.json_response(await operation(robot, arguments), dumps=partial(json.dumps, default=str))


def _check_identity(robot: Robot, agent: str) -> None:
    if agent.lower() != robot.paths.agent:
        raise Refusal(
            404,
            f"This is the identity {robot.paths.agent!r}, not {agent!r:.40}.",
            f"Use /gravity-check/{robot.paths.agent}. Each identity has a socket and a token of its own.",
        )


async def _body(request: web.Request) -> dict[str, Any]:
    too_large = Refusal(413, "The request is larger than 1 MB.", "Send less.")
    if (request.content_length or 0) > MAX_REQUEST_BYTES:
        raise too_large
    try:
        arguments = json.loads(await request.read() or b"{}")
    except web.HTTPRequestEntityTooLarge:
        raise too_large from None
    except (ValueError, RecursionError):
        arguments = None
    if not isinstance(arguments, dict):
        raise BadInput("The body is not a JSON object.", 'Send one such as {"text": "Hello"}.')
    return arguments


def _error_response(error: Exception) -> web.Response:
    if isinstance(error, Refusal):
        status = error.status
    elif isinstance(error, PotatoError):
        status = 400 if isinstance(error, BadInput) else 503 if isinstance(error, Busy) else 409
    else:
        log.error("A request failed", exc_info=error)
        status = 500
    known = explained(error)
    return web.json_response({"error": str(known), "hint": known.hint}, status=status)
