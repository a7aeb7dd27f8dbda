"""The sensors and the mood LED: which there are, and how each is doing."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from hw.power import undervoltage
from hw.wiring import OFF, Wiring
from potato.core.events import Activity, ActivityChanged, Felt
from potato.core.feelings import Mood
from potato.runtime.part import Check, Part

if TYPE_CHECKING:
    from hw.board import Board
    from hw.driver import Driver
    from potato.core.config import Config
    from potato.runtime.robot import Robot
    from potato.runtime.wiring.device_loop import Colour, DeviceLoop

MOOD_RGB = {
    Mood.CALM: (0, 120, 20),
    Mood.UNEASY: (200, 160, 0),
    Mood.AFRAID: (255, 60, 0),
    Mood.TERRIFIED: (255, 0, 0),
}
LISTENING_RGB = (0, 60, 255)


def finds_robot_hardware(config: Config, board: Board) -> bool:
    from hw.probe import has_robot_hardware

    return has_robot_hardware(board, _wiring(config, board))


class Devices(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._loops: list[DeviceLoop] = []
        self._off: list[str] = []
        self._mood, self._activity = Mood.CALM, Activity.IDLE
        self._test_rgb: tuple[int, int, int] | None = None
        robot.bus.on(Felt, self._felt)
        robot.bus.on(ActivityChanged, self._activity_changed)

    async def start(self) -> None:
        if (board := self.robot.board) is None or self._loops:
            return
        from hw.probe import Slot, slots
        from potato.runtime.wiring.device_loop import DeviceLoop

        wiring = _wiring(self.robot.config, board)
        bridge = Slot("bridge", wiring.bridge, partial(_bridge, board, wiring))
        every = [*slots(board, wiring, self.robot.paths.home, self.robot.people.look), bridge]
        self._off = [slot.name for slot in every if slot.choice == OFF]
        self._loops = [DeviceLoop(self.robot, slot, self._colour) for slot in every if slot.choice != OFF]
        for loop in self._loops:
            self.robot.spawn(loop.run(), loop.name)

    async def stop(self) -> None:
        if self._loops:
            await asyncio.wait([loop.close() for loop in self._loops], timeout=1.0)

    async def settled(self) -> None:
        """Until each device has given a reading, or is known not to. On a stopped robot this starts them."""
        await self.start()
        for loop in self._loops:
            await loop.settled.wait()

    def works(self, name: str) -> bool:
        return any(loop.name == name and loop.state == "ok" for loop in self._loops)

    @contextmanager
    def lamp_test(self, rgb: tuple[int, int, int]) -> Iterator[None]:
        """Hold the mood LED at one colour."""
        self._test_rgb = rgb
        try:
            yield
        finally:
            self._test_rgb = None

    def status(self) -> dict[str, Any]:
        off = [{"name": name, "state": OFF, "part": ""} for name in self._off]
        return {
            "devices": [*(loop.status() for loop in self._loops), *off],
            "emulated": self.robot.board is not None and self.robot.board.emulated,
        }

    async def checks(self) -> Sequence[Check]:
        await self.settled()
        checks = [
            Check(loop.name, "warn" if loop.state == "absent" else "fail", str(loop.error), loop.error.hint)
            if loop.error
            else Check(loop.name, "ok", loop.part)
            for loop in self._loops
        ]
        if self.robot.board and undervoltage(self.robot.board):
            fix = (
                "Use a stronger supply or a shorter cable: sensors and the SD card fail at random otherwise."
            )
            checks.append(Check("power", "fail", "The Pi's supply voltage is too low.", fix))
        return checks

    def _colour(self) -> Colour:
        if self._test_rgb:
            return self._test_rgb, False
        if self._activity is Activity.LISTENING:
            return LISTENING_RGB, False
        return MOOD_RGB[self._mood], self._activity is Activity.THINKING

    def _felt(self, event: Felt) -> None:
        self._mood = event.feelings.mood

    def _activity_changed(self, event: ActivityChanged) -> None:
        self._activity = event.activity


def _wiring(config: Config, board: Board) -> Wiring:
    return board.wiring(Wiring(**dict(config.devices)))


def _bridge(board: Board, wiring: Wiring) -> Driver:
    from firmware_bridge.host import Bridge
    from firmware_bridge.protocol import BAUD
    from hw.serial_port import open_port

    connect = partial(open_port, board, wiring.bridge, BAUD)
    return Bridge(connect, wiring.bridge_battery_cells, wiring.bridge_full_scale_v)
