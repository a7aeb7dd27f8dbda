from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from potato.core.virtual_time import VirtualClock
from potato.rig.simulation import simulate
from tests.sleep.nights import HOUR, counted, hours, ledger
from tests.support import START, config, live


def sleeps_within(count, **options):
    async def story(robot):
        await hours(count)
        return await ledger(robot, "sleep", "ended")

    return live(story, **options)


def test_it_sleeps_at_four_each_night_and_backs_up_without_a_model(paths):
    async def story(robot):
        await hours(72)
        assert await counted(robot, "dream", "no model") == robot.status()["sleeps"] == 3
        return await ledger(robot, "sleep", "ended"), await ledger(robot, "backup", "taken")

    assert live(story) == (["02 04:00", "03 04:00", "04 04:00"],) * 2


def test_a_newborn_sleeps_at_its_first_four_o_clock():
    assert sleeps_within(1, clock=VirtualClock(datetime(2027, 3, 1, 3, 50, tzinfo=UTC))) == ["01 04:00"]


def test_with_no_trusted_clock_it_sleeps_after_a_day_awake():
    assert sleeps_within(60, clock=VirtualClock(START, synced=False)) == [24, 48]


@pytest.mark.parametrize("zone", ["Europe/Oslo", "Europe/Helsinki"])  # Helsinki's clocks change at four
@pytest.mark.parametrize(("month", "day"), [(3, 26), (10, 29)])
def test_the_night_that_the_clocks_change_has_one_sleep(zone, month, day):
    clock = VirtualClock(datetime(2027, month, day, 12, tzinfo=ZoneInfo(zone)))
    slept = sleeps_within(72, clock=clock, settings=config(time={"zone": zone}))
    assert [when[3:] for when in slept] == ["04:00"] * 3
    assert len({when[:2] for when in slept}) == 3


@pytest.mark.parametrize(("off_hours", "expected"), [(72, ["04 10:00", "05 04:00"]), (65, ["04 03:00"])])
def test_three_days_off_bring_one_catch_up(off_hours, expected):
    clock = VirtualClock(START)
    assert sleeps_within(1, clock=clock) == []
    clock.step_wall(off_hours * HOUR)
    assert sleeps_within(20, clock=clock) == expected


def test_a_clock_put_back_an_hour_brings_no_second_sleep():
    async def story(robot):
        await hours(19.5)
        robot.clock.step_wall(-HOUR)
        robot.timing.notice_step()
        await hours(25)
        return await ledger(robot, "sleep", "ended")

    assert live(story) == ["02 04:00", "03 04:00"]


def test_a_hot_board_puts_sleep_off_until_it_cools(paths):
    async def story(rig):
        await rig.do(temperature=85)
        await rig.wait("1h")
        assert await ledger(rig.robot, "sleep", "began") == []
        await rig.do(temperature=50)
        await rig.wait("5m")
        return await ledger(rig.robot, "sleep", "ended")

    assert len(simulate(story, config(), paths, start=datetime(2027, 3, 1, 3, 30, tzinfo=UTC))) == 1
