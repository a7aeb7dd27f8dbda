import asyncio

import pytest

from potato.body import wording
from potato.core.events import Announced
from potato.core.feelings import Threat
from potato.memory import ledger
from potato.rig.simulation import simulate
from potato.runtime.jobs import Job
from potato.runtime.sensed import Sensed
from tests.body.movements import drop, lift
from tests.support import collect, config


@pytest.fixture(autouse=True)
def request_file(tmp_path, monkeypatch):
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    return tmp_path / "poweroff"


async def reflexes(robot):
    await robot.store.flush()
    return (await robot.store.read(ledger.totals)).get("reflex", {})


async def discharge(rig, *percents):
    for percent in percents:
        await rig.do(battery=percent)
        await rig.wait("1m")


def test_a_low_battery_is_said_once_until_it_has_been_charged(paths):
    async def story(rig):
        said = collect(rig.robot, Announced)
        await discharge(rig, 24, 21)
        assert (said, rig.robot.feeling.idle_allowed) == ([], True)
        await discharge(rig, 20, 22, 19, 15)
        await rig.do(unplug="battery")
        await rig.do(plug="battery")
        await discharge(rig, 14)
        assert (said, rig.robot.feeling.idle_allowed) == ([Announced(wording.BATTERY_LOW)], False)
        await rig.do(charging=True)
        assert rig.robot.feeling.idle_allowed
        await rig.do(charging=False)
        await rig.wait("1m")
        return len(said), await reflexes(rig.robot)

    assert simulate(story, config(), paths) == (2, {"low battery": 2})


def test_a_critical_battery_saves_the_state_and_then_asks_for_power_off(paths, request_file):
    async def story(rig):
        said = collect(rig.robot, Announced)
        await rig.do(battery=2)
        await rig.wait("5s")
        assert said == [Announced(wording.BATTERY_CRITICAL)]
        assert rig.robot.store.saved("body")["mood"] == "terrified"
        assert not request_file.exists()
        await discharge(rig, 2, 1)
        return len(said), await reflexes(rig.robot)

    assert simulate(story, config(), paths) == (1, {"critical battery": 1, "power off": 1})
    assert request_file.exists()


@pytest.mark.parametrize(("after_s", "step"), [(1, {"battery": 80}), (10, {"charging": True})])
def test_one_empty_reading_or_a_timely_plug_powers_nothing_off(paths, request_file, after_s, step):
    async def story(rig):
        await rig.do(battery=0)
        await rig.wait(after_s)
        await rig.do(**step)
        await rig.wait("5m")
        return await reflexes(rig.robot)

    done = simulate(story, config(), paths)
    assert done == ({} if after_s == 1 else {"critical battery": 1, "battery recovered": 1})
    assert not request_file.exists()


@pytest.mark.parametrize("is_service", [True, False])
def test_where_it_may_not_power_off_it_tells_the_owner_to(paths, request_file, monkeypatch, is_service):
    async def story(rig):
        await discharge(rig, 2)
        return rig.robot.faults.active["power"].hint

    if not is_service:
        monkeypatch.delenv("RUNTIME_DIRECTORY")
    assert "Plug it in" in simulate(story, config(body={"power_off": not is_service}), paths)
    assert not request_file.exists()


def test_at_85_degrees_idle_jobs_pause_and_the_yelp_is_on_time(paths):
    async def story(rig):
        robot, beats = rig.robot, []

        async def work():
            while True:
                beats.append(robot.clock.monotonic())
                await asyncio.sleep(1)

        said = collect(robot, Announced)
        robot.jobs.add(Job("work", work, lambda _: 0))
        await rig.do(temperature=85)
        await rig.wait("10s")
        before = len(beats)
        assert said == [Announced(wording.TOO_HOT)]
        robot.bus.publish(Sensed("imu", drop(0.3)[:131]))
        assert len(said) == 2, "the yelp comes with the impact's first sample, before the loop turns"
        await rig.do(temperature=79)
        await rig.wait("5m")
        assert len(beats) == before > 0
        await rig.do(temperature=60)
        await rig.wait("1m")
        assert len(beats) > before
        return robot.faults.active, await reflexes(robot)

    assert simulate(story, config(), paths) == ({}, {"too hot": 1, "yelp": 1})


def test_a_faded_trauma_earns_a_wary_word_at_most_daily_and_no_dread(paths):
    async def story(rig):
        said = collect(rig.robot, Announced)

        async def wary_when_lifted():
            said.clear()
            rig.robot.bus.publish(Sensed("imu", lift()))
            await rig.wait("10s")
            return Announced(wording.WARY[Threat.FALL]) in said

        assert not await wary_when_lifted(), "it has never fallen"
        await rig.do(drop=0.3)
        await rig.wait("1h")
        assert not await wary_when_lifted(), "a fresh trauma is dreaded instead"
        await rig.wait("11d")
        assert rig.robot.fears.weights()[Threat.FALL] < 0.4
        assert await wary_when_lifted()
        assert rig.robot.feeling.now().fear == 0
        await rig.do(restart=True)
        await rig.wait("23h")
        assert not await wary_when_lifted()
        await rig.wait("1h")
        assert await wary_when_lifted()
        return await reflexes(rig.robot)

    assert simulate(story, config(), paths) == {"yelp": 1, "wary word": 2, "already wary today": 1}
