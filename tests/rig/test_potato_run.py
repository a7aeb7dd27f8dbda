"""The real `potato run`, in real time."""

import json
import wave

import pytest

from potato.core.paths import Paths
from tests.support import potato, potato_json


def seconds_of_speech(folder):
    lengths = []
    for path in sorted(folder.glob("*.wav")):
        with wave.open(str(path)) as sound:
            lengths.append(sound.getnframes() / sound.getframerate())
    return lengths


def replies(done):
    assert done.returncode == 0, done.stderr
    return [line.removeprefix("Potato: ") for line in done.stdout.splitlines() if line.startswith("Potato: ")]


@pytest.mark.model
def test_with_no_hardware_it_says_so_and_lives_as_the_demo(paths, tmp_path, monkeypatch):
    for device in ("imu", "light", "battery", "gps", "camera"):  # whatever this machine has
        monkeypatch.setenv(f"POTATO_DEVICES__{device.upper()}", "off")
    monkeypatch.setenv("POTATO_TIME__TRUST_SYSTEM", "true")
    monkeypatch.setenv("POTATO_TIME__QUIET_FROM", "00:00")  # whenever this runs, it is night
    monkeypatch.setenv("POTATO_TIME__QUIET_UNTIL", "23:59:59")
    done = potato("run", "--audio-out", tmp_path, stdin="What time is it?\n")
    assert "No robot hardware was found" in done.stdout
    assert "You: What time is it?" in done.stdout
    assert "is uneasy" in done.stdout and "is terrified" in done.stdout
    assert "Eek!" in replies(done) and "flowerpot" in replies(done)[-1]
    assert [
        fear["threat"] for fear in potato_json("fears", "--agent", "demo")["fears"] if fear["trauma"]
    ] == ["fall"]
    assert Paths.find("demo").store.exists() and not paths.store.exists()


@pytest.mark.model
def test_a_real_drop_and_a_sisters_name_outlast_a_restart(tmp_path, data_dir):
    (tmp_path / "drop.toml").write_text(
        f'level = "wire"\n[[step]]\nat = "0s"\nimu = "{data_dir}/imu/drop_release_1.csv"\n'
    )
    first = potato(
        "run",
        "--rig",
        tmp_path / "drop.toml",
        "--audio-out",
        tmp_path / "1",
        stdin="My sister is called Maren.\n",
    )
    assert "Eek!" in replies(first) and "is terrified" in first.stdout
    (fear,) = potato_json("fears")["fears"]
    assert (fear["threat"], fear["trauma"]) == ("fall", True)
    assert fear["floor"] == pytest.approx(0.14, abs=0.01)

    asked = "What is my sister called?\nHow do you feel, and why?\nTell me about your day.\n"
    second = potato("run", "--agent", "potato", "--audio-out", tmp_path / "2", stdin=asked)
    name, cause, chat = replies(second)[-3:]
    assert "Maren" in name
    assert "dropped" in cause
    assert chat and "*" not in name + cause + chat
    assert len([seconds for seconds in seconds_of_speech(tmp_path / "2") if seconds > 0.5]) >= 3


def test_a_scenario_restarts_it_and_ends_with_its_last_step_even_with_no_models(tmp_path, monkeypatch):
    monkeypatch.setenv("POTATO_MODELS_DIR", str(tmp_path))
    (tmp_path / "story.toml").write_text(
        'level = "readings"\nuntil = "30d"\n'
        '[[step]]\nat = 0\nbattery = 17.5\nsay = "Tell me a story."\n'
        '[[step]]\nat = 0\nrestart = true\nclock_step = "2d"\n'
        "[[step]]\nat = 3\nexpect = { stress = 0.5 }"
    )
    done = potato("run", "--rig", tmp_path / "story.toml", "--audio-out", tmp_path / "wavs", "--json")
    assert "potato models pull" in done.stderr
    assert [each["passed"] for each in json.loads(done.stdout)["expectations"]] == [True]
