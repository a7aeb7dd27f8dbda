"""Keeping a robot awake for as long as a command talks to it."""

import asyncio
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, nullcontext

import click

from potato.cli import context
from potato.core.clock import SystemClock
from potato.core.events import Announced
from potato.runtime.serving import client


def awake() -> AbstractContextManager[None]:
    return nullcontext() if client.is_running(context.paths().socket) else _woken()


@contextmanager
def _woken() -> Iterator[None]:
    """A robot on a thread, behind the usual socket, so that timers ring and other commands still work."""
    from potato.runtime.robot import Robot
    from potato.runtime.serving import http

    config, to_stderr = context.config(), context.wants_json()
    deaf = config.but(hearing={"enabled": False})
    robot = Robot(deaf, context.paths(), SystemClock(), sound_card=True)
    robot.watchers.on(
        Announced, lambda said: click.echo(f"{config.persona.name}: {said.text}", err=to_stderr)
    )
    ready: Future[asyncio.AbstractEventLoop] = Future()

    async def live() -> None:
        try:
            async with robot.running(), http.serving(robot):
                ready.set_result(asyncio.get_running_loop())
                await robot.stopping.wait()
        except Exception as error:
            if ready.done():
                raise
            ready.set_exception(error)

    thread = threading.Thread(target=lambda: asyncio.run(live()), name="robot", daemon=True)
    thread.start()
    loop = ready.result()
    try:
        yield
    finally:
        loop.call_soon_threadsafe(robot.shut_down)
        thread.join()
