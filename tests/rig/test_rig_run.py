from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from potato.core.errors import BadInput, PotatoError
from potato.rig import scenario
from potato.rig.scenario_run import run_scenario
from tests.support import config, potato, potato_json

DROP = 'name = "a <drop>"\n[[step]]\nat = "1s"\ndrop = 0.45\n[[step]]\nat = "3s"\nexpect = %s\n'


def test_a_miss_is_printed_written_as_junit_and_exits_1(paths, tmp_path):
    (tmp_path / "drop.toml").write_text(DROP % '{ fear = "< 0.1", traumas = 1 }')
    done = potato("rig", "run", tmp_path / "drop.toml", "--junit", tmp_path / "out/junit.xml")
    assert done.returncode == 1
    assert "MISS  fear is 0.8, expected < 0.1" in done.stdout
    suite = ElementTree.parse(tmp_path / "out/junit.xml").find("testsuite")
    assert (suite.get("name"), suite.get("tests"), suite.get("failures")) == ("a <drop>", "2", "1")
    assert [case.find("failure") is None for case in suite] == [False, True]
    assert not paths.home.exists()


def test_with_a_home_the_trauma_stays_on_disk(paths, tmp_path):
    (tmp_path / "drop.toml").write_text(DROP % "{ traumas = 1 }")
    result = potato_json("rig", "run", tmp_path / "drop.toml", "--home", paths.home)
    assert result["passed"] is True
    assert result["expectations"] == [
        {"at": "3s", "key": "traumas", "expected": 1, "actual": 1, "passed": True}
    ]
    assert {"name": "imu", "state": "ok"}.items() <= result["final"]["devices"][0].items()
    assert result["final"]["fears"][0]["floor"] == potato_json("fears")["fears"][0]["floor"] == 0.095


def test_an_unknown_expectation_is_refused_before_anything_happens(paths, tmp_path):
    (tmp_path / "drop.toml").write_text(DROP % "{ feer = 0 }")
    with pytest.raises(BadInput, match="step 2: cannot expect feer") as refused:
        run_scenario(scenario.load(tmp_path / "drop.toml"), config(), paths)
    assert refused.value.hint == "Did you mean fear?"
    assert potato_json("fears")["fears"] == []


@pytest.mark.parametrize(
    ("table", "named"),
    [({"level": "wire", "until": "2d"}, "a day at most"), ({"llm": True, "until": 1}, "models pull")],
)
def test_what_cannot_be_played_is_refused_at_once(paths, tmp_path, table, named):
    with pytest.raises(PotatoError) as refused:
        run_scenario(
            scenario.from_table(table, tmp_path / "a.toml"), config(), replace(paths, models=tmp_path)
        )
    assert named in f"{refused.value} {refused.value.hint}"


@pytest.mark.parametrize("name", ["dropped", "loose-wires", "frightening-trips"])
def test_a_shipped_scenario_passes(paths, name):
    result = run_scenario(scenario.load(Path(name)), config(), paths)
    assert len(result["expectations"]) >= 5
    assert [each for each in result["expectations"] if not each["passed"]] == []


def test_an_ordinary_year_leaves_no_trauma_with_a_camera_or_without(tmp_path):
    year = scenario.SHIPPED / "ordinary-year.toml"
    blind = tmp_path / "blind.toml"
    blind.write_text(year.read_text() + '\n[[step]]\nat = "0s"\nunplug = "camera"\n')
    with ThreadPoolExecutor() as side_by_side:
        finals = [
            r["final"] for r in side_by_side.map(lambda file: potato_json("rig", "run", file), [year, blind])
        ]
    felt = [{fear["threat"] for fear in final["fears"]} for final in finals]
    assert felt == [
        {"fall", "shaking", "travel", "darkness", "stranger"},
        {"fall", "shaking", "travel", "darkness"},
    ]
    assert [(final["traumas"], final["sleeps"]) for final in finals] == [(0, 365), (0, 365)]
