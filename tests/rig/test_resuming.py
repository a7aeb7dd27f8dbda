from dataclasses import replace

import pytest

from potato.core.errors import BadInput
from potato.memory import memories
from potato.rig import scenario
from potato.rig.resumable import live_days
from potato.rig.scenario_run import resume_scenario, run_scenario
from tests.support import config, live


class PowerCut(Exception):
    pass


def diarist(cut_on=None):
    async def one_day(rig, day):
        await rig.robot.memory.remember(f"Day {day} was a good one.")
        if day == cut_on:
            raise PowerCut
        return [rig.robot.time.now().strftime("%d %H:%M"), await rig.robot.store.read(memories.total)]

    return one_day


@pytest.mark.parametrize("cut_on", [0, 2])
def test_a_life_that_was_broken_off_lives_each_day_once(paths, cut_on):
    with pytest.raises(PowerCut):
        live_days(diarist(cut_on), 4, config(), paths, llm=False)
    days = live_days(diarist(), 4, config(), paths, llm=False)
    assert days == [["01 09:00", 1], ["02 09:00", 2], ["03 09:00", 3], ["04 09:00", 4]]
    assert live_days(diarist(3), 4, config(), paths, llm=False) == days
    assert live_days(diarist(), 5, config(), paths, llm=False)[-1] == ["05 09:00", 5]


def test_a_home_with_a_real_robot_is_refused_and_left_whole(paths):
    live(lambda robot: robot.memory.remember("My sister is called Bea."))
    with pytest.raises(BadInput, match="holds a Potato"):
        live_days(diarist(), 1, config(), paths, llm=False)
    assert live(lambda robot: robot.store.read(memories.total)) == 1


def test_two_lives_cannot_share_a_home(paths):
    live_days(diarist(), 1, config(), paths, llm=False, life="habit")
    with pytest.raises(BadInput, match="another life: habit"):
        live_days(diarist(), 2, config(), paths, llm=False, life="control")


TRIP = {
    "name": "a trip",
    "level": "readings",
    "step": [
        {"at": "1h", "say": "My sister is called Bea.", "lux": 0, "unplug": "gps", "battery": 55},
        {"at": "2h", "clock_step": "-1h", "expect": {"traumas": 0}},
        {"at": "1d1h", "say": "My dog is called Rex.", "drop": 0.45},
        {"at": "1d2h", "power_cut": "3h"},
        {"at": "2d", "note": "last"},
        {"at": "2d1h", "expect": {"traumas": 1}},
    ],
}


def test_a_resumed_scenario_ends_as_one_played_at_one_go(paths, tmp_path):
    trip = scenario.from_table(TRIP, tmp_path / "trip.toml")

    def cut_at_the_note(rig):
        def cut(note):
            raise PowerCut

        rig.on_note = cut

    with pytest.raises(PowerCut):
        resume_scenario(trip, config(), paths, cut_at_the_note, print)
    resumed = resume_scenario(trip, config(), paths, lambda rig: None, print)
    whole = run_scenario(trip, config(), replace(paths, home=tmp_path))
    assert resumed["passed"]
    assert resumed["expectations"] == whole["expectations"]
    for key in ("time", "devices", "traumas", "sleeps"):
        assert resumed["final"][key] == whole["final"][key], key


def test_a_persona_step_lasts_through_restarts_and_a_resumption(paths, tmp_path):
    def lived(days):
        steps = [{"at": "1h", "persona": {"name": "Spud"}}, {"at": "2h", "restart": True}]
        table = {"name": "renamed", "until": f"{days}d", "step": steps}
        loaded = scenario.from_table(table, tmp_path / "renamed.toml")
        return resume_scenario(loaded, config(), paths, lambda rig: None, lambda line: None)["final"]

    first, second = lived(1), lived(2)
    assert (first["name"], second["name"], second["sleeps"]) == ("Spud", "Spud", 2)
