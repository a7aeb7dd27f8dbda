"""The HTTP API: every operation, on the Unix socket and optionally on TCP."""

import json
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from potato.core.errors import BadInput, Busy, PotatoError, explained
from potato.runtime import access, event_stream, registry
from potato.runtime.access import Refusal
from potato.runtime.client import short_address
from potato.runtime.robot import Robot

MAX_REQUEST_BYTES = 1_000_000
log = logging.getLogger(__name__)


@asynccontextmanager
async def serving(robot: Robot) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        robot.paths.socket.unlink(missing_ok=True)  # left by a power cut: we hold the lock
        stack.callback(robot.paths.socket.unlink, missing_ok=True)
        runner = await _runner(robot, None, stack)
        await web.UnixSite(runner, stack.enter_context(short_address(robot.paths.socket))).start()
        robot.paths.socket.chmod(0o660)
        if (config := robot.config.http).enabled:
            try:
                runner = await _runner(robot, access.token(robot.paths.token), stack)
                await web.TCPSite(runner, config.host, config.port).start()
                log.info("Serving http://%s:%d, token in %s", config.host, config.port, robot.paths.token)
            except OSError as error:
                problem = f"Cannot serve on {config.host}:{config.port}: {error.strerror}."
                robot.faults.report_error("http", PotatoError(problem, "Check http.host and http.port."))
        yield


async def _runner(robot: Robot, token: str | None, stack: AsyncExitStack) -> web.AppRunner:
    """`token` is None on the Unix socket, where file permissions do its job."""

    @web.middleware
    async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            access.admit(request, token, robot.config.http.names)
            return await handler(request)
        except Exception as error:
            return _error_response(error)

    app = web.Application(middlewares=[guarded], client_max_size=MAX_REQUEST_BYTES)
    app.router.add_get("/events", event_stream.handler(robot), allow_head=False)
    app.router.add_route("*", "/{name:.*}", partial(_operate, robot, token is None))
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2, auto_decompress=False)
    await runner.setup()
    stack.push_async_callback(runner.cleanup)
    return runner


async def _operate(robot: Robot, local: bool, request: web.Request) -> web.Response:
    operation = registry.find(request.match_info["name"].strip("/").replace("/", " "))
    if operation is None:
        raise Refusal(404, f"There is no {request.path:.80}.", "Routes follow commands: /memory/search.")
    if request.method == "GET" and operation.reads:
        arguments: dict[str, Any] = dict(request.query)
    elif request.method == "POST":
        arguments = await _body(request)
    else:
        raise Refusal(405, f"{request.path} does not take {request.method}.", "Use POST.")
    if not local and any(arguments.get(name) is not None for name in operation.marked(Path)):
        raise Refusal(403, "The robot's files cannot be named over TCP.", "Run the command over ssh.")
    return web.json_response(await operation(robot, arguments), dumps=partial(json.dumps, default=str))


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
