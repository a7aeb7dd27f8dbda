import asyncio
import shutil
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from pytest import approx

from hw.readings import Light
from potato.core.errors import BadInput, PotatoError
from potato.core.events import Addressed, Announced, Felt, Frightened
from potato.core.feelings import Mood, Threat
from potato.core.virtual_time import VirtualClock
from potato.memory import ledger
from potato.rig.simulation import simulate
from potato.runtime.sensed import Sensed
from tests.body.movements import lift
from tests.support import START, collect, config, live, operate, potato, potato_json


def causes(robot):
    return {cause.kind: cause.words for cause in robot.feeling.now().causes}


async def totals(robot):
    await robot.store.flush()
    return await robot.store.read(ledger.totals)


def count_writes(robot):
    writes, write = [], robot.store.write
    robot.store.write = lambda change: writes.append(change) or write(change)
    return writes


def cut_power(paths, folder):
    """What would be on the disk now."""
    left = replace(paths, home=folder)
    shutil.copytree(paths.state, left.state)
    return left


def test_a_recorded_drop_through_the_real_driver_ends_in_a_yelp_terror_and_a_trauma(paths, data_dir):
    async def story(rig):
        said = collect(rig.robot, Announced)
        await rig.do(imu=data_dir / "imu/drop_release_1.csv")
        await rig.wait(4.55)
        assert (said, rig.robot.feeling.now().fear) == ([], 0)
        await rig.wait(0.2)
        assert len(said) == 1
        return await rig.status(), await totals(rig.robot)

    status, done = simulate(story, config(), paths, level="wire")
    assert (status["mood"], status["fear"], status["traumas"]) == ("terrified", 0.95, 1)
    assert status["causes"][0]["words"] == "I was dropped, and fell for 0.6 seconds"
    assert done["reflex"]["yelp"] == done["motion"]["drop"] == done["feeling"]["terrified"] == 1


@pytest.mark.parametrize("level", ["readings", "wire"])
@pytest.mark.parametrize(
    ("step", "fear"),
    [
        ({"faces": ["owner"]}, 0),
        ({"lux": 0}, 0.3825),
        ({"faces": ["owner"], "metres_from_home": 5000, "speed": 25}, 0.3575),
        ({"metres_from_home": 5000, "speed": 25}, 0.5225),
        ({"metres_from_home": 5000, "speed": 25, "lux": 0, "faces": ["stranger"]}, 0.8515),
        ({"drop": 0.3}, 0.65),
    ],
)
def test_the_whole_robot_feels_each_situation_as_the_formulas_say(paths, level, step, fear):
    async def story(rig):
        await rig.do(**step)
        await rig.wait(4 if "drop" in step else 8)
        return rig.robot.feeling.now().fear

    assert simulate(story, config(), paths, level=level) == approx(fear, abs=0.004)


def test_the_mood_fades_unasked_and_leaves_a_coarse_history(paths):
    async def story(rig):
        felt = collect(rig.robot, Felt)
        await rig.do(drop=0.6)
        await rig.wait("1h")
        rows = await rig.robot.store.read(lambda db: db.execute("SELECT mood, cause FROM moods").fetchall())
        return [event.feelings.mood for event in felt], rows

    moods, rows = simulate(story, config(), paths)
    assert list(dict.fromkeys(moods)) == ["terrified", "afraid", "uneasy", "calm"]
    assert list(dict.fromkeys(rows))[:4] == [(mood, "fall") for mood in dict.fromkeys(moods)]
    assert len(rows) < 10


def test_a_settled_body_does_nothing_and_a_busy_sensor_writes_little(paths):
    async def story(rig):
        await rig.do(faces=["owner"])
        await rig.wait("2h")
        assert rig.robot.feeling._timer.cancelled()
        writes = count_writes(rig.robot)
        for second in range(0, 3600, 4):
            rig.robot.bus.publish(Sensed("light", [Light(second, 200 + second % 50)]))
            await rig.wait(4)
        return len(writes)

    assert 5 <= simulate(story, config(), paths) <= 8


def test_the_dark_stops_mattering_when_quiet_hours_begin_and_dawn_is_no_fright(paths):
    async def story(rig):
        felt = collect(rig.robot, Felt)
        await rig.do(lux=0)
        await rig.wait("4m")
        assert [event.feelings.mood for event in felt][-1] is Mood.CALM
        await rig.wait("1h")
        felt.clear()
        await rig.wait("10h")
        return felt, rig.robot.feeling.now().fear

    assert simulate(story, config(), paths, start=datetime.fromisoformat("2027-03-01T21:59Z")) == ([], 0)


def test_a_fright_and_its_cause_outlast_a_power_cut_and_fade_meanwhile(paths, tmp_path):
    async def dropped(rig):
        await rig.do(drop=0.6)
        await rig.wait("2s")
        return cut_power(paths, tmp_path)

    async def woken(rig):
        feeling = rig.robot.feeling
        assert feeling.now().fear == approx(0.95 / 2, abs=0.01)
        assert causes(rig.robot) == {"fall": "I was dropped, and fell for 0.6 seconds"}
        await rig.wait("2h")
        assert (causes(rig.robot), feeling.now().episode_open) == ({}, False)
        return feeling.last_fright()

    left = simulate(dropped, config(), paths)
    fright = simulate(woken, config(), left, start=START + timedelta(seconds=61))
    assert (fright.threat, fright.peak, fright.ago_s) == (Threat.FALL, 0.95, approx(7260, abs=2))


def test_a_power_cut_late_in_a_trip_does_not_make_it_two_exposures(paths, tmp_path):
    async def drive(rig, minutes):
        for minute in minutes:
            await rig.do(metres_from_home=5000 + 1500 * minute, speed=25)
            await rig.wait("1m")

    async def before(rig):
        await drive(rig, range(50))
        return cut_power(paths, tmp_path)

    async def after(rig):
        await drive(rig, range(51, 55))
        return await rig.robot.fears.every()

    left = simulate(before, config(), paths)
    (fear,) = simulate(after, config(), left, start=START + timedelta(minutes=51))
    assert (fear.threat, fear.exposures) == (Threat.TRAVEL, 1)


def test_having_heard_the_owner_outlasts_a_restart(paths):
    async def story(rig):
        rig.robot.bus.publish(Addressed("Off we go", "typed"))
        await rig.wait("1h")
        await rig.do(restart=True, metres_from_home=5000, speed=25)
        await rig.wait("5s")
        return rig.robot.feeling.now().fear

    assert simulate(story, config(), paths) == 0.3575


def test_days_off_that_are_credited_late_do_not_make_the_owner_long_unheard():
    async def switched_off(robot):
        await asyncio.sleep(1)

    async def switched_on(robot):
        robot.bus.publish(Addressed("Good morning", "typed"))
        await asyncio.sleep(60)
        robot.time.trust(robot.clock.wall())
        return robot.time.lived(), robot.feeling.now().comforts

    live(switched_off)
    lived_s, comforts = live(switched_on, clock=VirtualClock(START + timedelta(days=3), synced=False))
    assert lived_s > 3 * 86_400
    assert "you are here" in comforts


def test_anyone_who_was_seen_is_present_for_two_minutes(paths):
    async def story(rig):
        feeling, present = rig.robot.feeling, []
        for faces, wait in (([], "1s"), (["stranger"], "1h"), ([], "110s"), ([], "20s")):
            await rig.do(faces=faces)
            await rig.wait(wait)
            present.append((feeling.face_in_view, feeling.someone_present))
        return present

    assert simulate(story, config(), paths) == [(False, False), (True, True), (False, True), (False, False)]


def test_a_second_trip_is_dreaded_and_so_is_being_lifted_after_a_drop(paths):
    async def story(rig):
        fears = []
        for _ in range(2):
            await rig.do(metres_from_home=5000, speed=25)
            await rig.wait("20m")
            fears.append(rig.robot.feeling.now().fear)
            await rig.do(metres_from_home=0, speed=0)
            await rig.wait("1h")
        await rig.do(drop=0.6)
        await rig.wait("1h")
        rig.robot.bus.publish(Sensed("imu", lift()))
        await rig.wait("1s")
        return fears, rig.robot.feeling.now(), await totals(rig.robot)

    trips, lifted, done = simulate(story, config(), paths)
    assert trips == approx([0.5225, 1 - (1 - 0.5225) * (1 - 0.5225 / 2)], abs=1e-3)
    assert (lifted.fear, lifted.sensed_fear, lifted.causes[0].kind) == (0.475, 0, "dread")
    assert done["dread"]["felt"] == 2


def test_a_rehearsal_is_felt_but_not_remembered(paths):
    async def story(rig):
        with rig.robot.feeling.rehearsing():
            await rig.do(faces=["stranger"])
            await rig.wait("10s")
            await rig.do(drop=0.6, faces=[])
            await rig.wait("1s")
            assert rig.robot.feeling.now().mood is Mood.TERRIFIED
        await rig.wait("1m")
        return await rig.robot.fears.every(), rig.robot.feeling.last_fright()

    assert simulate(story, config(), paths) == ([], None)


def test_a_forgotten_fright_loses_its_words_and_is_not_told_again(paths):
    async def story(rig):
        await rig.do(drop=0.6)
        await rig.wait("10s")
        feeling, told = rig.robot.feeling, collect(rig.robot, Frightened)
        await feeling.forget_fright(feeling.last_fright().words + ".")
        assert "dropped" not in str(rig.robot.store.saved("body"))
        assert (causes(rig.robot), feeling.now().mood) == (
            {"fall": "something frightened me"},
            Mood.TERRIFIED,
        )
        await rig.wait("1h")
        return feeling.last_fright(), told

    assert simulate(story, config(), paths) == (None, [])


def test_a_nightmare_goes_on_halving_across_a_restart():
    async def dream(robot):
        robot.feeling.leak(0.36)
        await asyncio.sleep(300)

    async def wake(robot):
        await asyncio.sleep(300)
        return robot.feeling.now().fear, causes(robot)

    clock = VirtualClock(START)
    live(dream, clock=clock)
    assert live(wake, clock=clock) == (0.09, {"nightmare": "I had a nightmare"})


def test_home_is_set_where_the_gps_is_and_stays_set(paths):
    async def story(rig):
        await rig.do(metres_from_home=9000)
        await rig.wait("5s")
        assert "travel" in causes(rig.robot)
        await operate(rig.robot, "home set")
        await rig.do(restart=True)
        await rig.wait("5s")
        assert rig.robot.feeling.now().sensed_fear == 0
        with pytest.raises(BadInput, match="both"):
            await operate(rig.robot, "home set", lat=1.0)
        await rig.do(unplug="gps")
        with pytest.raises(PotatoError, match="no GPS fix"):
            await operate(rig.robot, "home set")

    simulate(story, config(), paths)


def test_home_can_be_given_to_a_stopped_robot():
    assert potato_json("home", "set", "--lat", "-33.9", "--lon", "18.4") == {"lat": -33.9, "lon": 18.4}
    refused = potato("home", "set", "--lat", "91", "--lon", "0")
    assert (refused.returncode, "lat" in refused.stderr) == (2, True)

    async def story(robot):
        return robot.feeling.home.lat

    assert live(story) == -33.9
