"""An emulated board, and ways to run one driver or the whole robot on it."""

import asyncio
from pathlib import Path

from hw.device import Device
from hw.emulated.board import FIRST_BUILD, EmulatedBoard
from hw.emulated.world import World
from hw.probe import slots
from hw.wiring import Wiring
from potato.core.virtual_time import VirtualClock
from tests.support import START, config, live

DARK = (0, 0, 0), False


class Bench:
    """With `settings`, the board goes by that [devices] table, as a real one would."""

    def __init__(self, *parts, **settings):
        self.clock = VirtualClock(START)
        self.world = World(self.clock.monotonic, self.clock.wall)
        self.board = EmulatedBoard(self.world, parts or FIRST_BUILD, configurable=bool(settings))
        self._settings = settings

    def device(self, name):
        wiring = self.board.wiring(Wiring(**self._settings))
        every = slots(self.board, wiring, Path("/"), lambda frame, now: ((), False))
        return Device(next(slot for slot in every if slot.name == name))

    def poll(self, device, seconds):
        readings, end = [], self.clock.monotonic() + seconds
        while self.clock.monotonic() < end - 1e-9:
            readings += device.poll(self.clock.monotonic(), DARK)
            self.clock.skip(device.interval_s)
        return readings

    def live(self, story):
        async def once_settled(robot):
            await robot.devices.settled()
            return await story(robot)

        return live(once_settled, clock=self.clock, board=self.board, settings=config(devices=self._settings))


def row(robot, name):
    return next(device for device in robot.status()["devices"] if device["name"] == name)


async def until_state(robot, name, state, within_s):
    async with asyncio.timeout(within_s):
        while row(robot, name)["state"] != state:
            await asyncio.sleep(0.1)
