import asyncio
import random

import pytest

from firmware_bridge.in_world import BridgeInWorld
from firmware_bridge.protocol import Led
from hw.board import RealBoard
from hw.emulated.board import FIRST_BUILD, EmulatedBoard, device_named
from hw.emulated.cable import Failure
from hw.emulated.world import World
from hw.readings import Button, Light, Motion, Sight
from potato.core.clock import SystemClock
from potato.core.events import Activity, ActivityChanged, Fault, Felt
from potato.core.feelings import Mood
from potato.runtime.parts.devices import LISTENING_RGB, MOOD_RGB
from potato.runtime.robot import Robot
from potato.runtime.sensed import Sensed, SenseLost
from potato.runtime.wiring import device_loop
from tests.hw.bench import Bench, row, until_state
from tests.support import collect, config, live

OTHER_BUILD = ("lsm6dsox", "veml7700", "ina219", "pi-camera")


def readings(batches, kind):
    return [reading for batch in batches for reading in batch.readings if isinstance(reading, kind)]


async def ledger(robot):
    query = "SELECT effect, detail ->> 'device' FROM ledger WHERE mechanism = 'device' ORDER BY id"
    return await robot.store.read(lambda db: list(db.execute(query)))


def test_status_names_each_device_and_says_that_it_is_emulated():
    async def story(robot):
        await asyncio.sleep(8)
        return robot.status()

    status = Bench("mpu6500", "bh1750", light="off").live(story)
    states = {device["name"]: device["state"] for device in status["devices"]}
    assert (states["imu"], states["light"], states["gps"]) == ("ok", "off", "absent")
    assert status["devices"][0]["part"] == "MPU6500"
    assert status["emulated"]
    assert not status["faults"]


@pytest.mark.parametrize("chip", ["mpu6050", "lsm6ds3", "lsm6dsox"])
def test_a_drop_gets_through_each_chip_and_turns_the_led_red(chip):
    bench = Bench(chip, "led")

    async def story(robot):
        await asyncio.sleep(1)
        calm = bench.board.led
        bench.world.drop(0.5)
        await asyncio.sleep(2)
        assert robot.feeling.now().fear == pytest.approx(0.85, abs=0.02)
        assert calm[1] > calm[0] == 0
        assert bench.board.led == (1, 0, 0)

    bench.live(story)


def test_the_led_is_blue_while_listening_and_pulses_while_thinking():
    bench = Bench("led")

    async def shown(robot, activity):
        robot.bus.publish(ActivityChanged(activity))
        await asyncio.sleep(0.3)
        return {await asyncio.sleep(0.2) or bench.board.led for _ in range(5)}

    async def story(robot):
        ((red, green, blue),) = await shown(robot, Activity.LISTENING)
        assert blue > max(red, green)
        assert len(await shown(robot, Activity.THINKING)) > 2
        assert len(await shown(robot, Activity.IDLE)) == 1

    bench.live(story)
    assert bench.board.led == (0, 0, 0)


def test_the_button_reports_each_press_and_release_once():
    bench = Bench("button")

    async def story(robot):
        sensed = collect(robot, Sensed)
        for bench.world.button in (True, False):
            await asyncio.sleep(0.3)
        return [button.pressed for button in readings(sensed, Button)]

    assert bench.live(story) == [True, False]


def test_the_bridge_gives_light_charge_and_button_and_shows_the_mood_again_after_replugging():
    bench = Bench("thermal")
    bench.board.attach_serial("bridge", bridge := BridgeInWorld(bench.world))
    bench.world.battery_percent = 12

    async def story(robot):
        sensed = collect(robot, Sensed)
        bench.world.button = True
        await asyncio.sleep(3)
        assert readings(sensed, Light)[-1].lux == pytest.approx(300, rel=0.2)
        assert readings(sensed, Button)[-1].pressed
        assert robot.feeling.battery.percent == pytest.approx(12, abs=1)
        assert bridge.firmware.led == Led(*LISTENING_RGB, pulsing=False)
        bench.world.button = False
        bench.board.unplug("bridge")
        await until_state(robot, "bridge", "failed", 15)
        bench.board.plug("bridge")
        await until_state(robot, "bridge", "ok", 8)
        await asyncio.sleep(3)
        assert bridge.firmware.led == Led(*MOOD_RGB[Mood.TERRIFIED], pulsing=False)

    bench.live(story)


def test_two_seconds_of_errno_121_are_stale_then_reinitialised_and_no_fall():
    bench = Bench("mpu6050")

    async def story(robot):
        sensed, lost, faults = collect(robot, Sensed), collect(robot, SenseLost), collect(robot, Fault)
        bench.board.sockets[0x68].written.clear()
        bench.board.inject("imu", Failure.ERRORS, 2)
        await asyncio.sleep(1)
        assert row(robot, "imu")["state"] == "stale"
        assert "No answer at 0x68 on bus 1" in row(robot, "imu")["problem"]
        await asyncio.sleep(4)
        assert row(robot, "imu")["state"] == "ok"
        assert b"\x6b\x80" in bench.board.sockets[0x68].written
        assert min(motion.accel_m_s2[2] for motion in readings(sensed, Motion)) > 9
        assert (len(lost), faults, robot.feeling.now().fear) == (1, [], 0)
        assert [effect for effect, name in await ledger(robot) if name == "imu"] == [
            "found",
            "lost",
            "recovered",
        ]

    bench.live(story)


@pytest.mark.parametrize("parts", [FIRST_BUILD, OTHER_BUILD, ("lsm6ds3", "jetson-camera")])
def test_no_unplugging_or_failure_at_any_moment_frightens_it_and_replugging_restores_all(parts):
    bench, chance = Bench(*parts), random.Random(len(parts))
    failures = [failure for failure in Failure if failure is not Failure.HANG]

    async def story(robot):
        felt, lost = collect(robot, Felt), collect(robot, SenseLost)
        names = [device["name"] for device in robot.status()["devices"] if device["state"] == "ok"]
        for _ in range(30 * len(names)):
            name, what = chance.choice(names), chance.random()
            if what < 0.2:
                bench.board.unplug(name)
            elif what < 0.4:
                bench.board.inject(name, chance.choice(failures), chance.uniform(0, 3))
            else:
                bench.board.plug(name)
            await asyncio.sleep(chance.expovariate(len(names) / 3))
        for name in names:
            bench.board.plug(name)
        await asyncio.sleep(10)
        assert [name for name in names if row(robot, name)["state"] != "ok"] == []
        assert len(lost) > len(names)
        assert max((event.feelings.distress for event in felt), default=0) == 0
        assert not robot.status()["faults"]
        bench.world.drop(0.5)
        await asyncio.sleep(2)
        assert robot.feeling.now().fear > 0.8

    bench.live(story)


@pytest.mark.parametrize("name", ["imu", "light", "battery", "gps", "camera", "thermal"])
def test_a_part_plugged_in_later_is_found_and_its_loss_is_then_a_fault(name):
    bench = Bench(*(part for part in FIRST_BUILD if device_named(part) == name))
    bench.board.unplug(name)

    async def story(robot):
        faults = collect(robot, Fault)
        await asyncio.sleep(20)
        assert (row(robot, name)["state"], faults) == ("absent", [])
        bench.board.plug(name)
        await until_state(robot, name, "ok", 8)
        bench.board.unplug(name)
        await until_state(robot, name, "failed", 20)
        await asyncio.sleep(30)
        assert [(fault.part, bool(fault.hint)) for fault in faults] == [(name, True)]
        bench.board.plug(name)
        await until_state(robot, name, "ok", 8)
        assert not robot.faults.active

    bench.live(story)


def test_a_missing_part_is_retried_with_back_off_and_said_aloud_if_the_config_names_it():
    bench, tries = Bench("thermal", imu="mpu6050", imu_address=0x68, light="off", battery="off"), []
    i2c = bench.board.i2c
    bench.board.i2c = lambda bus: tries.append(bench.clock.monotonic()) or i2c(bus)

    async def story(robot):
        faults = collect(robot, Fault)
        await asyncio.sleep(20)
        return [fault.aloud for fault in faults if fault.part == "imu"]

    assert bench.live(story) == ["My motion sensor isn't working."]
    assert tries == pytest.approx([0, 0.5, 1.5, 3.5, 7.5, 12.5, 17.5])


@pytest.mark.parametrize("chip", ["max17048", "ina219"])
def test_zero_volts_changes_nothing(chip):
    bench = Bench(chip)

    async def story(robot):
        bench.board.inject("battery", Failure.ZEROS, 4.5)
        await asyncio.sleep(4.4)
        assert robot.feeling.battery.percent == pytest.approx(90)
        await asyncio.sleep(60)
        assert (robot.feeling.now().stress, row(robot, "battery")["state"]) == (0, "ok")

    bench.live(story)


def test_a_pi_camera_that_opens_and_never_reads_is_a_fault_with_its_fix_and_not_darkness():
    async def story(robot):
        sensed = collect(robot, Sensed)
        await asyncio.sleep(20)
        assert "every read fails" in robot.faults.active["camera"].problem
        assert 'devices.camera = "pi"' in robot.faults.active["camera"].hint
        assert (readings(sensed, Sight), robot.feeling.now().fear) == ([], 0)

    Bench("pi-camera", camera="/dev/video0").live(story)


def test_a_bug_in_a_driver_costs_only_that_device(monkeypatch):
    monkeypatch.setattr("hw.bh1750.Bh1750.poll", lambda self, now: 1 / 0)

    async def story(robot):
        await asyncio.sleep(10)
        assert "ZeroDivisionError" in robot.faults.active["light"].problem
        assert row(robot, "imu")["state"] == "ok"

    Bench("mpu6050", "bh1750").live(story)


def test_a_loose_wire_does_not_fill_the_ledger():
    bench = Bench("bh1750")

    async def story(robot):
        lost = collect(robot, SenseLost)
        for _ in range(20):
            bench.board.inject("light", Failure.ERRORS, 1)
            await asyncio.sleep(15)
        return len(lost), [effect for effect, name in await ledger(robot) if name == "light"]

    assert bench.live(story) == (20, ["found", "lost", "recovered"])


def test_a_hung_device_holds_up_neither_the_others_nor_shutdown(paths, monkeypatch):
    clock = SystemClock()
    board = EmulatedBoard(World(clock.monotonic, clock.wall), ["mpu6050", "gps"])

    async def story():
        async with Robot(config(), paths, clock, board, llm=False).running() as robot:
            await until_state(robot, "gps", "ok", 120)
            monkeypatch.setattr(device_loop, "HUNG_S", 0.5)
            board.inject("gps", Failure.HANG)
            await until_state(robot, "gps", "failed", 120)
            assert "stuck" in robot.faults.active["gps"].problem
            sensed = collect(robot, Sensed)
            while not readings(sensed, Motion):
                await asyncio.sleep(0.05)
            monkeypatch.setattr(device_loop, "HUNG_S", 15)
            board.plug("gps")
            await until_state(robot, "gps", "ok", 120)
            monkeypatch.setattr(device_loop, "HUNG_S", 0.5)
            board.inject("gps", Failure.HANG)
            await until_state(robot, "gps", "failed", 120)

    asyncio.run(story())
    board.plug("gps")


def test_doctor_probes_a_stopped_robot_without_making_it_feel_anything(paths):
    bench = Bench("mpu6050", "bh1750", imu="auto", battery="max17048")
    bench.world.lux = 0

    async def story():
        settings = config(devices={"battery": "max17048"})
        async with Robot(settings, paths, bench.clock, bench.board, llm=False).opened() as robot:
            sensed = collect(robot, Sensed)
            checks = {check.name: check for check in await robot.devices.checks()}
            assert sensed == []
            return checks

    checks = bench.clock.run(story())
    assert (checks["imu"].state, checks["imu"].detail) == ("ok", "MPU6050 (emulated)")
    assert (checks["gps"].state, checks["battery"].state) == ("warn", "fail")
    assert "SDA" in checks["battery"].fix


@pytest.mark.parametrize("alarm", [0, 1])
def test_doctor_names_a_weak_power_supply(paths, tmp_path, alarm):
    (monitor := tmp_path / "sys/class/hwmon/hwmon1").mkdir(parents=True)
    (monitor / "name").write_text("rpi_volt\n")
    (monitor / "in0_lcrit_alarm").write_text(f"{alarm}\n")

    async def story(robot):
        return [check.name for check in await robot.devices.checks() if check.state == "fail"]

    assert (
        live(story, board=RealBoard(tmp_path), settings=config(devices={"gps": "off"})) == ["power"] * alarm
    )
