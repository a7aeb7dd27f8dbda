import asyncio

import pytest

from hw.emulated.world import drop_samples
from potato.runtime import registry
from potato.runtime.sensed import Sensed
from tests.support import live, operate, potato

HOUR_S = 3600


def drop(robot):
    robot.bus.publish(Sensed("imu", drop_samples(0.45)))


def test_a_fright_rises_and_settles_and_leaves_the_day_after_24_hours():
    async def story(robot):
        await asyncio.sleep(2 * HOUR_S)
        drop(robot)
        await asyncio.sleep(10 * HOUR_S)
        during = await operate(robot, "moods")
        await asyncio.sleep(15 * HOUR_S)
        return during, await operate(robot, "moods")

    during, after = live(story)
    moods = during["moods"]
    worst = max(moods, key=lambda moment: moment["distress"])
    assert (worst["mood"], worst["cause"], worst["time"][11:16]) == ("terrified", "fall", "11:00")
    assert worst["age_s"] == pytest.approx(10 * HOUR_S, abs=2)
    assert (moods[0]["age_s"], moods[-1]["age_s"]) == (pytest.approx(12 * HOUR_S, abs=2), 0)
    assert moods[-2]["distress"] < 0.02, "the tail of the fright would be drawn for the rest of the day"
    assert sum(during["spent_s"].values()) == pytest.approx(12 * HOUR_S, abs=2)
    assert 10 < during["spent_s"]["terrified"] < 60

    heading, bars, spell = registry.find("moods").show(during).splitlines()
    assert "calm 11 h 5" in heading
    assert bars.removeprefix("24 h ago ").removesuffix(" now").index("▇") in (27, 28)
    assert spell.split() == ["11:00", "terrified,", "distress", "0.80", "(fall)"]

    assert [(moment["age_s"], moment["mood"]) for moment in after["moods"]] == [(86_400, "calm"), (0, "calm")]


def test_a_stopped_robot_shows_what_it_felt_before():
    async def story(robot):
        await asyncio.sleep(60)
        drop(robot)
        await asyncio.sleep(HOUR_S)

    live(story)
    assert "terrified, distress 0.80 (fall)" in potato("moods").stdout
