import asyncio

import pytest

from potato.core.errors import BadInput
from potato.core.events import Fault, Frightened
from potato.core.feelings import Episode, Threat
from potato.memory import fears
from potato.rig.simulation import simulate
from tests.memory.harm import full_disk
from tests.support import collect, config, live, operate


async def only_fear(robot):
    [fear] = (await operate(robot, "fears"))["fears"]
    return fear


def test_a_drop_is_on_disk_as_a_trauma_within_seconds(paths):
    async def story(rig):
        await rig.do(drop=0.45)
        await rig.wait("3s")
        [written] = await rig.robot.store.read(fears.every)
        await rig.do(restart=True)
        return written, await only_fear(rig.robot), rig.robot.fears.weights()

    written, fear, weights = simulate(story, config(), paths)
    assert written.trauma and written.floor == pytest.approx(0.095, abs=0.005)
    assert (fear["threat"], fear["exposures"], weights) == ("fall", 1, {Threat.FALL: written.weight})
    [episode] = fear["episodes"]
    assert "dropped" in episode["text"] and episode["time"].startswith("2027-03-01T09:00")


def test_an_episode_heard_of_many_times_is_one_exposure_with_one_memory():
    async def story(robot):
        for peak in (0.1, 0.2, 0.45, 0.5, 0.5, 0.3):
            robot.bus.publish(
                Frightened(Episode(Threat.TRAVEL, 0.0, peak, f"I was carried {peak * 10:.0f} km"))
            )
            await asyncio.sleep(1)
        return await only_fear(robot)

    for fear in (live(story), live(story)):
        assert (fear["exposures"], fear["weight"], fear["fear_at_encoding"]) == (1, 0.5, 0.2)
        assert [episode["text"] for episode in fear["episodes"]] == ["I was carried 5 km."]


def test_three_tumbles_ratchet_into_a_trauma_and_the_ledger_says_so(paths):
    async def story(rig):
        await rig.do(metres_from_home=0)
        for _ in range(3):
            now = rig.robot.time.lived()
            rig.robot.bus.publish(Frightened(Episode(Threat.FALL, now, 0.45, "I tumbled")))
            await rig.wait("1s")
            fear = await only_fear(rig.robot)
            await rig.wait("3d")
        return fear, (await operate(rig.robot, "ledger"))["totals"]

    fear, totals = simulate(story, config(), paths)
    assert (fear["trauma"], fear["floor"], fear["weight"], len(fear["episodes"])) == (True, 0.05, 0.65, 3)
    assert (totals["ratchet"], totals["trauma"]) == ({"chance": 3, "exposed": 3}, {"formed": 1})


def test_a_trauma_felt_on_a_full_disk_is_written_when_there_is_room(paths):
    async def story(rig):
        faults = collect(rig.robot, Fault)
        with full_disk():
            await rig.do(drop=0.6)
            await rig.wait("1m")
            assert await rig.robot.store.read(fears.every) == []
        await rig.wait("5s")
        assert "fears" not in rig.robot.faults.active
        return faults, await rig.robot.store.read(fears.every)

    faults, [fear] = simulate(story, config(), paths)
    assert fear.trauma and fear.exposures == 1
    assert ["full" in fault.problem for fault in faults if fault.part == "fears"] == [True]


def test_therapy_needs_calm_and_counts_three_times_a_day(paths):
    async def story(rig):
        await rig.do(drop=0.6)
        await rig.wait("1m")
        results = [await operate(rig.robot, "therapy", id="1")]
        await rig.wait("1h")
        results += [await operate(rig.robot, "therapy", id="Fall") for _ in range(4)]
        await rig.wait("1d")
        results.append(await operate(rig.robot, "therapy", id="1"))
        with pytest.raises(BadInput, match="no fear '7'"):
            await operate(rig.robot, "therapy", id="7")
        return [
            (r["outcome"], round(results[0]["weight_before"] - r["fears"][0]["weight"], 6)) for r in results
        ]

    assert simulate(story, config(), paths) == [
        ("not safe", 0),
        ("eased", 0.01),
        ("eased", 0.02),
        ("eased", 0.03),
        ("enough for today", 0.03),
        ("eased", 0.07),  # the night's three rehearsals came between
    ]


def test_calm_nights_bring_a_trauma_to_its_floor_and_its_episode_no_lower(paths):
    async def story(rig):
        rig.robot.bus.publish(Frightened(Episode(Threat.FALL, 0.0, 0.95, "I was dropped")))
        await rig.wait("30d")
        return await only_fear(rig.robot)

    fear = simulate(story, config(), paths)
    assert fear["weight"] == pytest.approx(0.154, abs=0.001)
    assert fear["episodes"][0]["importance"] == fear["floor"] == 0.14


@pytest.mark.model
def test_talking_over_a_drop_is_therapy(paths):
    async def story(rig):
        await rig.do(drop=0.6)
        await rig.wait("1h")
        before = await only_fear(rig.robot)
        await rig.do(say="Do you remember when I dropped you?")
        return before, await only_fear(rig.robot)

    before, after = simulate(story, config(), paths)
    assert after["weight"] == pytest.approx(before["weight"] - 0.01)


@pytest.mark.model
def test_a_trauma_at_its_floor_comes_up_only_on_a_close_cue():
    async def story(robot):
        async def found():
            cues = ("Have you had an accident on the stairs?", "Were you dropped?")
            return [bool(await robot.memory.recall(cue, floor=0.05)) for cue in cues]

        robot.bus.publish(Frightened(Episode(Threat.FALL, 0.0, 0.7, "I was dropped")))
        await asyncio.sleep(1)
        fresh = await found()
        for _ in range(40):
            await robot.store.write(lambda tx: fears.rehearse(tx, robot.config.trauma))
        return fresh, await found()

    assert live(story) == ([True, True], [False, True])
