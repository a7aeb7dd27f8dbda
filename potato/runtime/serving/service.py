"""The robot as a process: signals, the socket, systemd and the terminal."""

import asyncio
import logging
import signal
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

from potato.runtime.lock import Locked
from potato.runtime.registry import Result
from potato.runtime.robot import Robot
from potato.runtime.serving import client, console, heartbeat, http
from potato.runtime.serving.notify import Notifier
from potato.runtime.serving.page import Controls

LOCK_PATIENCE_S = 5.0
log = logging.getLogger(__name__)


async def serve(
    robot: Robot,
    show: console.Show,
    beside: Callable[[Robot], Awaitable[object]] | None = None,
    controls: Controls | None = None,
) -> Result:
    """Live until a signal, or until the input has ended and `beside`, a scenario, is played out.

    `controls` are those of an emulated world, for the page. Returns the last status.
    """
    notifier = Notifier()
    for ending in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if ending != signal.SIGHUP or signal.getsignal(ending) != signal.SIG_IGN:  # nohup means it
            asyncio.get_running_loop().add_signal_handler(ending, robot.shut_down)
    terminal = console.Console(robot, show)
    terminal.narrate(words=not notifier.is_service or robot.config.log.conversation)
    async with AsyncExitStack() as stack:
        await _start(robot, stack)
        trying_out = controls is not None and not notifier.is_service
        address = await stack.enter_async_context(http.serving(robot, controls, trying_out=trying_out))
        if address and not notifier.is_service:  # a service's output is its log, and this holds the token
            show(f"Open {robot.config.persona.name}'s page: {address}")
        notifier.send("READY=1")
        log.info("%s is awake as %r", robot.config.persona.name, robot.paths.agent)
        tasks = [
            asyncio.create_task(heartbeat.beat(robot, notifier)),
            asyncio.create_task(robot.stopping.wait()),
            asyncio.create_task(_live(robot, terminal, beside, typed=not notifier.is_service)),
        ]
        done, pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        notifier.send("STOPPING=1")
        for task in pending:
            task.cancel()
        await asyncio.wait(tasks, timeout=1.0)
        for task in done:
            task.result()
        return robot.status()


async def _start(robot: Robot, stack: AsyncExitStack) -> None:
    """Wait out a short command that has the store, but not another robot."""
    give_up_at = robot.clock.monotonic() + LOCK_PATIENCE_S
    while True:
        try:
            await stack.enter_async_context(robot.running())
            return
        except Locked:
            if client.is_running(robot.paths.socket) or robot.clock.monotonic() > give_up_at:
                raise
            await asyncio.sleep(0.1)


async def _live(
    robot: Robot,
    terminal: console.Console,
    beside: Callable[[Robot], Awaitable[object]] | None,
    *,
    typed: bool,
) -> None:
    owner = terminal.converse() if typed and console.has_input() else asyncio.Event().wait()
    await asyncio.gather(owner, *([beside(robot)] if beside else []))
