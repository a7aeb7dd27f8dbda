import asyncio
from dataclasses import replace
from functools import partial

import pytest

from potato.core.errors import BadInput
from potato.rig import recorded_file, scenario
from potato.rig.link import Link
from potato.rig.recorder import record
from potato.rig.scenario_run import run_scenario
from potato.rig.simulation import simulate
from potato.runtime.registry import perform
from tests.support import config, potato_json, service

DARK, NO_GPS = {"lux": 0}, {"unplug": "gps"}
OUTING = [
    {"at": 1, "faces": ["stranger"], "battery": 15},
    {"at": 3, "metres_from_home": 3000, "speed": 12, "handling": "carried"},
    {"at": 11, "lux": 4},
    {"at": 15, "unplug": ["light", "gps"], "lux": 0},
    {"at": 19, "plug": "light", "lux": 200, "say": "My sister is called Maren."},
    {"at": 23, "imu": "drop.csv"},
]


@pytest.mark.parametrize("missing", [[], ["camera", "battery"]])
def test_a_recording_replays_to_the_same_feelings_and_fears(paths, tmp_path, data_dir, missing):
    (tmp_path / "drop.csv").symlink_to(data_dir / "imu/drop_release_1.csv")
    outing = scenario.from_table({"until": 34, "step": OUTING}, tmp_path / "outing.toml")

    async def story(rig):
        await rig.do(unplug=missing)
        await rig.wait(3)
        link = Link(partial(perform, rig.robot), rehearsing=False)
        recording, _ = await asyncio.gather(record(link, 34, asyncio.Event()), rig.play(outing))
        return recording, await rig.status()

    recording, lived = simulate(story, config(), paths, level="wire")
    recorded_file.save(recording, tmp_path / "kept.toml", scenario.START)
    replay = run_scenario(
        scenario.load(tmp_path / "kept.toml"), config(), replace(paths, home=tmp_path / "b")
    )

    assert len(replay["expectations"]) >= 6
    assert [each for each in replay["expectations"] if not each["passed"]] == []
    for key in ("fear", "stress", "valence"):
        assert replay["final"][key] == pytest.approx(lived[key], abs=0.02)
    weights = [{fear["threat"]: fear["weight"] for fear in end["fears"]} for end in (lived, replay["final"])]
    assert weights[1] == pytest.approx(weights[0], abs=0.02)
    assert "Maren" not in (tmp_path / "kept.toml").read_text()


@pytest.mark.parametrize(("first", "then", "peak"), [(DARK, NO_GPS, 0.7525), (NO_GPS, DARK, 0.67)])
def test_a_peak_between_two_changes_in_one_instant_is_replayed(paths, tmp_path, first, then, peak):
    async def story(rig):
        link = Link(partial(perform, rig.robot), rehearsing=False)
        recording = asyncio.create_task(record(link, 6, asyncio.Event()))
        await rig.wait(1)
        await rig.do(metres_from_home=5000, speed=25, lux=50)
        await rig.wait(3)
        await rig.do(**first)
        await rig.do(**then)
        return await recording, await rig.status()

    recording, lived = simulate(story, config(), paths)
    recorded_file.save(recording, tmp_path / "kept.toml", scenario.START)
    elsewhere = replace(paths, home=tmp_path / "b")
    replayed = run_scenario(scenario.load(tmp_path / "kept.toml"), config(), elsewhere)["final"]
    assert [end["fears"][0]["weight"] for end in (lived, replayed)] == pytest.approx([peak, peak], abs=0.001)


def test_a_running_service_is_recorded_through_its_socket(tmp_path, monkeypatch):
    monkeypatch.setenv("POTATO_MODELS_DIR", str(tmp_path))  # the senses need none
    (tmp_path / "dark.toml").write_text('until = "1h"\n[[step]]\nat = 0\nbattery = 17.5')
    with service("--rig", tmp_path / "dark.toml", "--audio-out", tmp_path / "wavs"):
        result = potato_json("rig", "record", tmp_path / "kept.toml", "--for", "6s")
    assert result["final"]["stress"] == pytest.approx(0.5, abs=0.01)


def test_an_earlier_recording_is_not_replaced(tmp_path):
    (tmp_path / "kept.toml").write_text("mine")
    with pytest.raises(BadInput, match="exists already"):
        recorded_file.reserve(tmp_path / "kept.toml")
