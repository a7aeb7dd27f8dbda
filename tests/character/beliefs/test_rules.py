import pytest
from hypothesis import given
from hypothesis import strategies as st

from potato.character.beliefs import rules

FIRST = {
    "direction": 1,
    "strength": 0.8,
    "novelty": 1.0,
    "interaction": 11,
    "position": 0.0,
    "confidence": 0.0,
}


@pytest.mark.parametrize(
    ("changed", "step"),
    [
        ({}, 0.08),
        ({"interaction": 10}, 0.04),
        ({"novelty": 0.25}, 0.02),
        ({"confidence": 0.6, "position": 0.4}, 0.05),
        ({"confidence": 0.6, "position": 0.4, "direction": -1}, -0.04),
        ({"strength": 0.3}, 0.0),
        ({"strength": 0.31}, 0.031),
    ],
)
def test_a_step(changed, step):
    assert rules.step(**FIRST | changed) == pytest.approx(step)


@pytest.mark.parametrize(("evidence", "confidence"), [(0, 0), (1, 0.231), (4, 0.537), (19, 1), (50, 1)])
def test_confidence_grows_with_the_log_of_the_evidence(evidence, confidence):
    assert rules.confidence(evidence) == pytest.approx(confidence, abs=5e-4)


def test_confidence_fades_with_the_gap_down_to_a_floor_that_evidence_sets():
    assert rules.decayed(1.0, 20, 1) == pytest.approx(0.633, abs=5e-4)
    assert rules.decayed(0.2, 500, 6) == pytest.approx(0.2)
    assert rules.decayed(0.7, 500, 40) == pytest.approx(0.6)


@pytest.mark.parametrize(
    ("interactions", "beliefs", "layer"), [(19, 30, 1), (20, 0, 2), (49, 10, 2), (50, 9, 2), (50, 10, 3)]
)
def test_maturity(interactions, beliefs, layer):
    assert rules.layer(interactions, beliefs) == layer


def test_a_snapshot_may_lose_two_fifths_and_no_more():
    assert rules.loses_too_much("x" * 500, "x" * 299) and not rules.loses_too_much("x" * 500, "x" * 300)


@given(st.floats(0, 1), st.floats(0, 1), st.floats(0, 1), st.floats(0, 1))
def test_no_step_exceeds_a_tenth_and_one_against_is_never_the_larger(strength, novelty, position, confidence):
    held = FIRST | {"strength": strength, "novelty": novelty, "position": position, "confidence": confidence}
    assert 0 <= -rules.step(**held | {"direction": -1}) <= rules.step(**held) <= 0.1
