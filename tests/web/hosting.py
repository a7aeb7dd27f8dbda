"""The real supervisor and server on a thread, since Playwright has this one's event loop."""

import asyncio
import socket
import threading
from contextlib import AsyncExitStack

from potato.core.clock import SystemClock
from potato.core.paths import Paths
from potato.rig.controls import WorldControls
from potato.rig.stage import Stage
from potato.runtime.robot import Robot
from potato.runtime.serving import http
from tests.support import config, operate


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


class Host:
    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._stack = AsyncExitStack()

    def start(self, *, emulated=False, **tables):
        # With no quiet hours, the dark is unwelcome whenever the test runs.
        always_day = {"quiet_from": "00:00", "quiet_until": "00:00"}
        settings = config(http={"enabled": True, "port": free_port()}, time=always_day, **tables)
        self.run(self._start(settings, emulated))
        return self

    async def _start(self, settings, emulated):
        clock = SystemClock()
        self.stage = Stage(clock, "wire") if emulated else None
        self.robot = Robot(settings, Paths.find(), clock, self.stage and self.stage.board, llm=False)
        await self._stack.enter_async_context(self.robot.running())
        if self.stage:
            await self.stage.admit(self.robot)
        controls = self.stage and WorldControls(self.robot, self.stage)
        self.address = await self._stack.enter_async_context(http.serving(self.robot, controls))

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def operate(self, name, /, **arguments):
        return self.run(operate(self.robot, name, **arguments))

    def write(self, change):
        return self.run(self.robot.store.write(change))

    def rows(self, query):
        return self.run(self.robot.store.read(lambda db: db.execute(query).fetchall()))

    def close(self):
        self.run(self._stack.aclose())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
