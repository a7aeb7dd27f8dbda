import pytest
from hypothesis import given
from hypothesis import strategies as st

from potato.core.config.memory import TraumaConfig
from potato.core.feelings import Feelings, Threat
from potato.core.timekeeper import DAY_S
from potato.memory import trauma
from potato.memory.trauma import Fear

RULES = TraumaConfig()


def after(*peaks, days_apart=1, fear=None):
    fear = fear or Fear(1, Threat.FALL, peaks[0])
    for n, peak in enumerate(peaks):
        fear = trauma.frightened(fear, peak, 0.0, n * days_apart * DAY_S, RULES)
    return fear


def calm(fear, days):
    for _ in range(days * RULES.rehearsals):
        fear = trauma.soothed(fear)
    return fear


@pytest.mark.parametrize(("peak", "floor"), [(0.649, 0), (0.65, 0.05), (0.80, 0.095), (0.95, 0.14)])
def test_one_episode_from_the_tipping_point_is_a_trauma(peak, floor):
    fear = after(peak)
    assert (fear.floor, fear.trauma, fear.weight) == (floor, floor > 0, peak)


def test_the_third_exposure_in_two_weeks_is_a_trauma():
    assert not after(0.45, 0.45, days_apart=6).trauma
    fear = after(0.45, 0.45, 0.45, days_apart=6)
    assert (fear.trauma, fear.floor, fear.weight) == (True, 0.05, 0.65)


def test_an_exposure_a_month_never_is():
    fear = after(*[0.45] * 24, days_apart=30)
    assert (fear.trauma, fear.exposures, fear.weight) == (False, 1, 0.45)


def test_a_mild_episode_raises_only_a_regular_weight():
    assert (after(0.2, 0.39, 0.3).weight, after(0.39, 0.39, 0.39).exposures) == (0.39, 0)
    healed = calm(after(0.95), 30)
    assert after(0.39, fear=healed) == healed


def test_the_floor_rises_with_repetition_up_to_a_quarter():
    assert after(*[0.45] * 5).floor == 0.07
    assert after(*[0.95] * 30).floor == 0.25


def test_one_safe_recall():
    assert trauma.soothed(after(0.50)).weight == 0.48
    assert trauma.soothed(after(0.95)).weight == 0.94


def test_a_recall_is_safe_only_below_the_distress_limit_and_between_episodes():
    assert trauma.is_safe(Feelings(distress=0.349), RULES)
    assert not trauma.is_safe(Feelings(distress=0.35), RULES)
    assert not trauma.is_safe(Feelings(episode_open=True), RULES)


def test_a_regular_fear_fades_in_a_week():
    assert calm(after(0.45), 6).weight == 0.09


@pytest.mark.parametrize(("days", "weight"), [(10, 0.65), (20, 0.35), (30, 0.154), (365, 0.07)])
def test_a_trauma_slows_near_its_floor_which_wears_to_half(days, weight):
    assert calm(after(0.95), days).weight == pytest.approx(weight, abs=0.001)


@given(st.lists(st.tuples(st.floats(0.11, 1), st.integers(0, 60)), min_size=1, max_size=12))
def test_no_life_takes_a_weight_under_its_floor_or_undoes_a_trauma(life):
    fear, day = Fear(1, Threat.FALL, life[0][0]), 0
    for peak, days in life:
        shaken = trauma.frightened(fear, peak, 0.0, day * DAY_S, RULES)
        assert shaken.floor >= fear.floor and shaken.trauma >= fear.trauma
        fear, day = calm(shaken, days), day + days
        assert fear.weight >= fear.floor >= (0.05 if fear.trauma else 0)
        assert fear.fear_at_encoding == life[0][0]


@given(st.lists(st.floats(0.11, 1), min_size=1, max_size=6))
def test_an_episode_counts_the_same_however_it_climbs(peaks):
    stepwise = start = after(0.45)
    for earlier, peak in zip([0.0, *sorted(peaks)], sorted(peaks), strict=False):
        stepwise = trauma.frightened(stepwise, peak, earlier, DAY_S, RULES)
    assert stepwise == trauma.frightened(start, max(peaks), 0.0, DAY_S, RULES)
