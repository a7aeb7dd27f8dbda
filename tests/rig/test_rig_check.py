"""`rig check` against emulated parts, with a scripted person at hand."""

import asyncio
from contextlib import aclosing
from functools import partial

import pytest

from firmware_bridge.in_world import BridgeInWorld
from hw.emulated.board import FIRST_BUILD, EmulatedBoard
from hw.emulated.cable import Failure
from hw.emulated.world import GRAVITY_M_S2, UPRIGHT, World
from potato.bench.room import Room
from potato.core.clock import SystemClock
from potato.core.virtual_time import VirtualClock
from potato.rig.check import walk_through
from potato.rig.link import Link, linked
from potato.runtime.registry import perform
from potato.runtime.robot import Robot
from potato.runtime.wiring.tap import LEASE_S
from tests.support import START, config, live, potato_json


class Helper:
    """Does what is asked to the emulated world, unless `instead` says otherwise."""

    def __init__(self, parts, instead=()):
        self.clock = VirtualClock(START)
        self.world = world = World(self.clock.monotonic, self.clock.wall)
        self.board = EmulatedBoard(world, parts)
        self.colours = []
        self.deeds = {
            "Turn me over": lambda: world.rest((0, 0, -GRAVITY_M_S2)),
            "Turn me back": lambda: world.rest(UPRIGHT),
            "Cover": lambda: setattr(world, "lux", 0),
            "Uncover": lambda: setattr(world, "lux", 300),
            "Look into": self.look_as_a_stranger,
            "Hold my button": lambda: setattr(world, "button", True),
            "Let it go": lambda: setattr(world, "button", False),
            "Watch my LED": lambda: asyncio.ensure_future(self.watch()),
        } | {request: partial(deed, self) for request, deed in dict(instead).items()}

    def do(self, request):
        for start, deed in self.deeds.items():
            if request.startswith(start):
                deed()

    def look_as_a_stranger(self):
        self.world.faces = (None,)
        asyncio.get_running_loop().call_later(7, setattr, self.world, "faces", ())

    async def watch(self):
        while True:
            await asyncio.sleep(0.5)
            if [self.board.led] != self.colours[-1:]:
                self.colours.append(self.board.led)

    async def confirm(self, question):
        shown = iter(self.colours)
        return all(colour in shown for colour in [(1, 0, 0), (0, 1, 0), (0, 0, 1)])

    def hear(self, check):
        pass

    def check_running(self, paths):
        async def story(robot):
            await robot.devices.settled()
            async with aclosing(Link(partial(perform, robot), rehearsing=True)) as link:
                checks = {check.name: check for check in await walk_through(link, self)}
            await asyncio.sleep(2)
            return checks

        return live(story, clock=self.clock, board=self.board)

    def check(self, paths):
        async def main():
            async with linked(config(), paths, self.clock, self.board, rehearsing=True) as link:
                return {check.name: check for check in await walk_through(link, self)}

        return self.clock.run(main())


def states(checks, state):
    return {name for name, check in checks.items() if check.state == state}


@pytest.mark.parametrize("check", [Helper.check, Helper.check_running])
def test_sound_parts_pass_and_a_fumble_leaves_no_fear(paths, check):
    def fumble(helper):
        helper.world.drop(0.6)

    helper = Helper(FIRST_BUILD, {"Turn me back": fumble})
    checks = check(helper, paths)
    assert states(checks, "ok") >= {"imu", "light", "camera", "button", "led", "battery", "gps", "thermal"}
    assert states(checks, "fail") == set()
    assert potato_json("fears")["fears"] == []


def test_the_parts_on_a_bridge_are_tried_too(paths):
    helper = Helper(["thermal"])
    helper.board.attach_serial("bridge", BridgeInWorld(helper.world))
    checks = helper.check(paths)
    assert states(checks, "ok") >= {"bridge light", "bridge button"}
    assert states(checks, "warn") >= {"imu", "gps", "camera"}


def nothing(helper):
    pass


@pytest.mark.parametrize(
    ("part", "when", "fault", "name", "said"),
    [
        ("mpu6050", "Turn me over", nothing, "imu", "did not feel itself turned"),
        ("lsm6dsox", "Put me", lambda h: h.world.rest((0, 0, 14)), "imu", "1.43 g"),
        ("mpu6050", "Turn me over", lambda h: h.board.unplug("imu"), "imu", "No answer at 0x68"),
        ("bh1750", "Cover", nothing, "light", "no shadow"),
        ("veml7700", "Uncover", nothing, "light", "stayed dark"),
        ("bh1750", "Cover", lambda h: h.board.inject("light", Failure.ERRORS), "light", "No answer"),
        ("usb-camera", "Look into", nothing, "camera", "no face"),
        ("gps", "Let my GPS", lambda h: setattr(h.world, "has_fix", False), "gps", "no fix"),
        ("button", "Let it go", nothing, "button", "stayed pressed"),
        ("led", "Watch my LED", nothing, "led", "colours were wrong"),
    ],
)
def test_a_broken_part_fails_with_its_cause(paths, part, when, fault, name, said):
    helper = Helper([part], {when: fault})
    helper.world.has_fix = part != "gps"
    checks = helper.check(paths)
    assert states(checks, "fail") == {name}
    assert said in checks[name].detail
    assert checks[name].fix


@pytest.mark.model
@pytest.mark.parametrize(("echo", "state"), [(0.5, "ok"), (0, "fail")])
def test_the_microphone_must_hear_the_speaker(paths, echo, state):
    clock = SystemClock()

    async def main():
        async with Robot(config(), paths, clock).opened() as robot:
            robot.mouth.outlets.card = Room(clock, echo=echo)
            return await perform(robot, "rig audio", {})

    assert asyncio.run(main())["state"] == state


def test_a_board_with_no_sensor_does_not_pass(paths):
    assert states(Helper(["thermal", "disk"]).check(paths), "fail") == {"sensors"}


def test_a_living_robot_remembers_frights_again_after_a_check_that_was_killed():
    helper = Helper(["mpu6050"])

    async def story(robot):
        await robot.devices.settled()
        await Link(partial(perform, robot), rehearsing=True).look()
        remembered = []
        for _ in range(2):
            helper.world.drop(0.45)
            await asyncio.sleep(2)
            remembered.append(len(await robot.fears.every()))
            await asyncio.sleep(LEASE_S * (len(remembered) == 1))
        return remembered

    assert live(story, clock=helper.clock, board=helper.board) == [0, 1]
