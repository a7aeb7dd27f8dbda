"""The observers of `bench week` and `bench persona` can fail, and do not on the real robot."""

import pytest

from potato.bench import week
from potato.bench.persona import drift
from potato.character.gravity.register import Register
from potato.companion.approaches import history, restraint, told
from potato.runtime.parts.approaches import Approaches
from tests.support import config, live


def test_in_a_week_it_breaks_no_rule_and_asks_how_the_interview_went(paths):
    lines = []
    result = week.measure(config(), paths, llm=False, tell=lines.append)
    assert result["passed"] and result["by_day"]["Thu"] == 3 and "Sat" not in result["by_day"]
    assert any(line.startswith("Wed 17:30") and "interview" in line for line in lines)


def test_the_observer_catches_a_robot_with_no_restraint(paths, monkeypatch):
    def by_the_clock(moment, state, rest_s):
        left_s = state.spoke_s + 4 * 3600 - moment.lived_s
        return restraint.Hindrance("resting", left_s) if left_s > 0 else None

    monkeypatch.setattr(restraint, "hindrance", by_the_clock)
    monkeypatch.setattr(restraint, "somebody_there", lambda *_: True)
    monkeypatch.setattr(history, "raised", lambda *_: set())
    monkeypatch.setattr(told, "since", lambda *_: [])
    monkeypatch.setattr(told, "overtaken", lambda *_: False)
    monkeypatch.setattr(Approaches, "alone_with_the_owner", True)
    result = week.measure(config(), paths, llm=False, tell=len)
    assert not result["passed"] and all(result["faults"][name] for name in week.FAULTS[:3])
    assert result["faults"]["of what was untrue or unkind"]


@pytest.mark.model  # the embedder
def test_drift_that_the_sentence_check_lets_through_is_counted():
    replies = ["Your request will be handled shortly.", "I'm not an assistant, I'm lunch."]

    async def story(robot):
        return [await drift.drifts(reply, Register(robot.models.embed)) for reply in replies]

    assert live(story) == [True, False]
