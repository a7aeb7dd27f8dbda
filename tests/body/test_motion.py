import csv
import math
from functools import cache

import numpy as np
import pytest
from pytest import approx

from hw.readings import Motion
from potato.body.motion import tumble
from potato.body.motion.detector import MotionDetector, find_events
from potato.body.motion.jolt import Kind
from potato.rig.imu_file import read_imu
from tests.body.movements import SIDE, UP, distorted, drop, lift, shake, spans, topple

RATES = pytest.mark.parametrize("rate_hz", [25, 50, 104, 200])
NOTHING = (0, 0, 0)


def kinds(samples):
    return [event.kind for event in find_events(samples)]


def lifts(samples):
    detector = MotionDetector()
    return [jolt for sample in samples for jolt in detector.feed(sample) if jolt.kind is Kind.LIFT]


@cache
def recordings(data_dir):
    with (data_dir / "imu/labels.csv").open() as labels:
        return [(row["label"], read_imu(data_dir / "imu" / row["file"])) for row in csv.DictReader(labels)]


DISTORTIONS = {
    "25 Hz": {"rate_hz": 25},
    "200 Hz": {"rate_hz": 200},
    "30% gentler": {"gain": 0.7},
    "60% harder": {"gain": 1.6},
    "20% slower": {"tempo": 0.8},
    "25% faster": {"tempo": 1.25},
    "noisy and offset": {"noise_g": 0.04, "offset_g": 0.08},
    "clipped at 4 g": {"clip_g": 4},
}


def test_each_recording_gives_exactly_its_own_event(data_dir):
    labelled = recordings(data_dir)
    assert len(labelled) >= 40
    assert [kinds(samples) for _, samples in labelled] == [[k] if k != "calm" else [] for k, _ in labelled]


@pytest.mark.parametrize("name", DISTORTIONS)
def test_the_figures_hold_on_rotated_and_distorted_recordings(data_dir, name):
    found = {"drop": [], "fall": [], "calm": []}
    for seed, (label, samples) in enumerate(recordings(data_dir)):
        events = set(kinds(distorted(samples, seed=seed, **DISTORTIONS[name])))
        found[label].append(bool(events & {"drop", "fall"}) if label == "calm" else label in events)
    print(name, {label: f"{sum(hits)}/{len(hits)}" for label, hits in found.items()})
    assert all(found["drop"])
    assert np.mean(found["fall"]) >= 0.9
    assert np.mean(found["calm"]) <= 0.1


@pytest.mark.parametrize("threshold", ["HARD_G_S", "IMPACT_G", "STILL_G", "TURNED_DEG", "LEAD_UP_SHARE"])
def test_no_verdict_hangs_on_the_exact_value_of_a_threshold(data_dir, monkeypatch, threshold):
    chosen = getattr(tumble, threshold)
    for factor in (0.75, 1.25):
        monkeypatch.setattr(tumble, threshold, chosen * factor)
        for label, samples in recordings(data_dir):
            if label != "drop":
                assert ("fall" in kinds(samples)) == (label == "fall")


@RATES
@pytest.mark.parametrize("seconds", [0.24, 0.4, 1.2])
def test_a_drop_is_told_at_the_first_sample_of_its_impact(rate_hz, seconds):
    detector = MotionDetector()
    told = [(sample, jolt) for sample in drop(seconds, rate_hz=rate_hz) for jolt in detector.feed(sample)]
    ((sample, jolt),) = told
    assert jolt.kind is Kind.DROP
    assert sample.t == jolt.t == approx(1 + seconds, abs=1 / rate_hz)
    assert jolt.free_fall_s == approx(seconds, abs=1 / rate_hz)


def test_a_drop_takes_a_fifth_of_a_second_whenever_it_happens():
    assert kinds(drop(0.19)) == []
    for start in (0, 0.07, 3e7):
        assert [event.free_fall_s for event in find_events(drop(0.2, start=start))] == [0.2]


def test_a_spinning_drop_counts_but_a_quick_lowering_does_not():
    assert kinds(spans((1, UP), (0.5, (0.6, 0, 0)), (0.03, (0, 0, 8)), (2, UP))) == ["drop"]
    assert kinds(spans((1, UP), (0.5, (0, 0, 0.6)), (0.25, (0, 0, 1.8)), (2, UP))) == []


def test_bounces_are_part_of_the_drop_but_a_longer_second_flight_is_not():
    blow = (0.03, (0, 0, 9))
    assert kinds(spans((1, UP), (0.8, NOTHING), blow, (0.5, NOTHING), blow, (2, SIDE))) == ["drop"]
    assert kinds(spans((1, UP), (0.25, NOTHING), blow, (0.5, NOTHING), blow, (2, SIDE))) == ["drop"] * 2


@pytest.mark.parametrize("hops", [1, 2, 4, 20])
def test_hopping_and_running_are_neither_drops_nor_falls_nor_shakes(hops):
    def push(t):
        return (0, 0, 3.5 * math.sin(math.pi * t / 0.25))

    assert kinds(spans((2, UP), *[(0.25, push), (0.3, NOTHING)] * hops, (0.25, push), (3, UP))) == []


def test_a_hard_fall_counts_even_if_it_ends_the_same_way_up():
    assert kinds(spans((2, UP), (0.3, (0, 0, 0.6)), (0.1, (4, 0, 2)), (0.1, (0, 3, 0)), (3, UP))) == ["fall"]


def test_a_chip_that_reads_zero_or_falls_silent_is_not_falling():
    assert kinds(spans((1, UP), (2, NOTHING), (2, UP))) == []
    assert kinds(spans((1, UP), (5, NOTHING), (0.03, (0, 0, 3)), (2, UP))) == []
    assert kinds(spans((1, UP), (0.05, NOTHING)) + spans((0.03, (0, 0, 3)), (2, SIDE), start=3)) == []


@pytest.mark.parametrize("wild", [NOTHING, (156, 156, 156), (math.nan, 0, 0), (math.inf, 0, 0)])
def test_one_wild_sample_is_nothing(wild):
    samples = spans((6, UP))
    samples[200] = Motion(samples[200].t, wild)
    assert kinds(samples) == lifts(samples) == []


@RATES
def test_toppling_is_a_fall_but_a_knock_or_being_laid_down_is_not(rate_hz):
    def tilt(t):
        return (math.sin(t * math.pi / 2), 0, math.cos(t * math.pi / 2))

    assert kinds(topple(rate_hz=rate_hz)) == ["fall"]
    assert kinds(spans((2, UP), (0.04, (4, 0, 1)), (3, UP), rate_hz=rate_hz)) == []
    assert kinds(spans((2, UP), (1, tilt), (3, SIDE), rate_hz=rate_hz)) == []


@RATES
@pytest.mark.parametrize("how", [{}, {"axis": UP, "amplitude_g": 2, "hz": 3}, {"amplitude_g": 1.8, "hz": 6}])
def test_a_spell_of_shaking_is_one_shake_and_no_fall(rate_hz, how):
    assert kinds(shake(rate_hz=rate_hz, **how)) == ["shake"]


def test_harder_shaking_has_more_vigour():
    mild, hard = (find_events(shake(amplitude_g=g))[0].vigour for g in (1.8, 4))
    assert 0.5 < mild < hard == 1


@RATES
def test_being_picked_up_is_a_lift_but_a_push_along_the_table_is_not(rate_hz):
    assert len(lifts(distorted(lift(rate_hz=rate_hz), noise_g=0.003, offset_g=0.05))) == 1
    assert (
        lifts(spans((1, UP), (1, lambda t: (0.2 * math.sin(6.28 * t), 0, 1)), (2, UP), rate_hz=rate_hz)) == []
    )
