import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from hw.readings import Fix, Temperature
from potato.core.errors import BadInput
from potato.core.events import Addressed, ClockChanged, Fault, Replied
from potato.core.timekeeper import DAY_S
from potato.core.virtual_time import VirtualClock
from potato.runtime.jobs import Job
from potato.runtime.lock import Locked
from potato.runtime.robot import Robot
from potato.runtime.sensed import Sensed
from tests.support import START, collect, config, live, operate


def daily_job(robot, runs, lasts_s=0):
    async def run():
        await asyncio.sleep(lasts_s)
        runs.append(robot.time.lived())

    robot.jobs.add(Job("chore", run, lambda last: 0 if last is None else last + DAY_S - robot.time.lived()))


def test_a_second_robot_cannot_open_the_store(paths):
    async def story(robot):
        with pytest.raises(Locked, match="already running"):
            async with Robot(config(), paths, robot.clock).opened():
                pass

    live(story)


def test_a_crashing_task_becomes_a_fault_and_the_rest_lives_on():
    async def crash():
        raise ValueError("bent")

    async def story(robot):
        robot.spawn(crash(), "antenna")
        await asyncio.sleep(1)
        return await operate(robot, "status")

    assert any(f["part"] == "antenna" and "bent" in f["problem"] for f in live(story)["faults"])


def test_a_part_that_fails_to_stop_does_not_keep_the_store_open():
    async def story(robot):
        robot.ears.stop = asyncio.Event().wait
        robot.talk.stop = None
        await robot.store.write(lambda tx: tx.save("note", 7))

    async def again(robot):
        return robot.store.saved("note")

    live(story)
    assert live(again) == 7


def test_a_fault_that_comes_and_goes_is_said_aloud_once():
    async def story(robot):
        faults = collect(robot, Fault)
        for _ in range(60):
            robot.faults.report(Fault("wire", "It is loose.", aloud="I have a loose wire."))
            await asyncio.sleep(60)
            robot.faults.clear("wire")
        return [fault.aloud for fault in faults if fault.part == "wire" and fault.aloud]

    assert live(story) == ["I have a loose wire."]


def test_three_days_switched_off_leave_one_catch_up_and_no_backlog():
    runs = []

    async def story(robot):
        daily_job(robot, runs)
        await asyncio.sleep(3600)

    for day in (0, 0.5, 4):
        live(story, clock=VirtualClock(START + timedelta(days=day)))
    assert [round(lived_s / DAY_S) for lived_s in runs] == [0, 4]


def test_an_idle_job_waits_for_the_conversation_to_rest():
    async def story(robot):
        runs = []
        robot.bus.publish(Addressed("Hello", "typed"))
        daily_job(robot, runs)
        await asyncio.sleep(40)
        robot.bus.publish(Replied("Hello."))
        await asyncio.sleep(29)
        assert not runs
        await asyncio.sleep(2)
        assert len(runs) == 1

    live(story)


def test_heat_stops_a_running_job_until_the_board_has_cooled():
    async def story(robot):
        async def hold_at(celsius):
            for _ in range(60):
                robot.bus.publish(Sensed("thermal", [Temperature(robot.clock.monotonic(), celsius)]))
                await asyncio.sleep(5)

        runs = []
        daily_job(robot, runs, lasts_s=100)
        await asyncio.sleep(10)
        await hold_at(85)
        assert not runs
        assert {"name": "chore", "state": "paused: hot or low on battery"} in robot.status()["jobs"]
        await hold_at(50)
        assert len(runs) == 1

    live(story)


def test_a_time_from_the_owner_lasts_until_power_off():
    async def tell(robot):
        changes = collect(robot, ClockChanged)
        await operate(robot, "clock set", time="2027-06-01 12:00")
        assert changes

    async def ask(robot):
        return robot.status()["time"]

    this_boot = VirtualClock(START, synced=False)
    live(tell, clock=this_boot)
    assert live(ask, clock=this_boot).startswith("2027-06-01T12:00")
    assert live(ask, clock=VirtualClock(START, synced=False)) is None


@pytest.mark.parametrize("words", ["01/02/2027 09:00", "1970-01-01", "soon", "9999-01-01"])
def test_a_doubtful_time_is_refused(words):
    with pytest.raises(BadInput):
        live(lambda robot: operate(robot, "clock set", time=words))


@pytest.mark.parametrize(("year", "trusted"), [(2027, True), (2007, False), (2080, False)])
def test_only_a_plausible_gps_date_is_trusted(year, trusted):
    async def story(robot):
        for second in range(5):
            utc = datetime(year, 6, 1, 12, 0, second, tzinfo=UTC)
            robot.bus.publish(Sensed("gps", [Fix(robot.clock.monotonic(), 60.0, 10.0, 0.0, utc)]))
            await asyncio.sleep(1)
        return robot.time.now()

    now = live(story, clock=VirtualClock(START, synced=False))
    assert now == (datetime(year, 6, 1, 12, 0, 5, tzinfo=UTC) if trusted else None)
