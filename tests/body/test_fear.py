import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from hw.readings import Battery, Disk, Sense, Temperature
from potato.body.motion.jolt import Kind
from potato.core.feelings import Mood, Threat
from tests.body.world import Life

SITUATIONS = {
    "home with the owner in daylight": (lambda life: life.faces("owner"), 0),
    "home alone as the lights go off": (lambda life: life.lux(0), 0.3825),
    "driven away with the owner": (lambda life: life.faces("owner").go(5000, 25), 0.3575),
    "driven away alone": (lambda life: life.go(5000, 25), 0.5225),
    "driven away in the dark with a stranger": (
        lambda life: life.go(5000, 25).lux(0).faces(None).wait(5),
        0.8515,
    ),
    "dropped for 0.3 s": (lambda life: life.drop(0.3), 0.65),
    "dropped for 0.6 s": (lambda life: life.drop(0.6), 0.95),
    "dropped for 0.3 s beside the owner": (lambda life: life.faces("owner").drop(0.3), 0.65),
    "dropped for 2 s far away": (lambda life: life.go(5000).drop(2), 0.95),
    "a tumble at home": (lambda life: life.jolt(Kind.FALL), 0.35),
    "a tumble out with the owner": (lambda life: life.faces("owner").go(300).jolt(Kind.FALL), 0.35),
    "a tumble out alone": (lambda life: life.go(300).jolt(Kind.FALL), 0.45),
    "shaken hard at home": (lambda life: life.jolt(Kind.SHAKE, vigour=1), 0.28),
    "dusk at home": (lambda life: life.lux(5), 0.19125),
    "fast, but within 200 m": (lambda life: life.go(200, 25), 0),
    "everything at once at home": (
        lambda life: life.faces(None).wait(5).lux(0).jolt(Kind.SHAKE, vigour=1),
        0.39,
    ),
    "everything at once in the owner's bag": (lambda life: life.hear().lux(0).go(9000, 40), 0.39),
    "night at home": (lambda life: life.quiet_hours(True).lux(0), 0),
    "night away": (lambda life: life.quiet_hours(True).go(250).lux(0), 0.461),
}


@pytest.mark.parametrize("name", SITUATIONS)
def test_each_situation_gives_its_fear_and_names_a_cause(name):
    story, fear = SITUATIONS[name]
    feels = story(Life()).feels
    assert feels.sensed_fear == feels.fear == feels.distress == fear
    assert bool(feels.causes) == bool(fear)


def test_the_cap_is_the_owners_to_change():
    assert Life(safe_fear_cap=1).hear().lux(0).go(5000, 25).feels.fear == approx(0.7525 * 0.7)


def test_a_drop_lasts_five_seconds_and_then_fear_halves_each_minute():
    life = Life().drop(0.45)
    assert life.wait(4.9).feels.sensed_fear == 0.8
    assert (life.wait(60.1).feels.sensed_fear, life.feels.fear) == (0, 0.4)
    assert life.causes == {"fall": "I was dropped, and fell for 0.5 seconds"}
    assert life.wait(600).feels.causes == ()


def test_a_second_smaller_drop_does_not_soothe_the_first():
    assert Life().drop(0.6).wait(2).drop(0.2).feels.sensed_fear == 0.95


def test_a_cause_that_has_passed_is_told_in_the_past_tense():
    life = Life().lux(0)
    assert life.causes == {"darkness": "it is dark"}
    assert life.lux(300).wait(10).causes == {"darkness": "it was dark"}


def test_it_gets_used_to_things_at_home_and_only_there():
    assert Life().lux(0).wait(1200).feels.sensed_fear == 0.3825 / 4
    assert Life().go(5000).lux(0).wait(1200).feels.sensed_fear == 0.67


def test_a_dark_morning_is_no_fright_because_the_night_counted():
    assert Life().quiet_hours(True).lux(0).wait(8 * 3600).quiet_hours(False).feels.fear == 0


def test_a_light_sensor_that_comes_back_does_not_make_the_dark_new():
    life = Life(camera=False).lux(0).wait(7200).lose("light", Sense.LIGHT).wait(30)
    assert life.lux(0).feels.fear < 0.001
    assert life.lux(300).lux(0).feels.fear == 0.3825


def test_a_nightmare_is_folded_in_after_the_smoothing_and_is_not_sensed():
    life = Life()
    life.body.leak(0.36, 0)
    assert [life.feels.fear, life.wait(300).feels.fear, life.wait(300).feels.fear] == [0.36, 0.18, 0.09]
    assert (life.feels.sensed_fear, life.causes) == (0, {"nightmare": "I had a nightmare"})
    assert life.drop(0.3).feels.fear == approx(1 - 0.35 * 0.91)
    assert [episode.peak for episode in life.body.take_news()] == [0.65]


@pytest.mark.parametrize(("weight", "dread"), [(0.39, 0), (0.40, 0.2), (0.8, 0.4)])
def test_a_feared_thing_is_dreaded_but_dread_is_not_encoded(weight, dread):
    life = Life({Threat.TRAVEL: weight, Threat.DARKNESS: 0.9}).go(5000, 25)
    assert life.feels.fear == approx(1 - (1 - 0.5225) * (1 - dread))
    assert ("dread" in life.causes) == bool(dread)
    assert [episode.peak for episode in life.body.take_news()] == [0.5225]


def test_a_first_fright_does_not_dread_its_own_memory():
    life = Life().go(5000, 25)
    life.weights[Threat.TRAVEL] = 0.5225
    assert life.go(0).go(5000, 25).feels.fear == 0.5225


def test_being_lifted_cues_the_memory_of_a_fall():
    assert Life().jolt(Kind.LIFT).feels.fear == 0
    life = Life({Threat.FALL: 0.9}).jolt(Kind.LIFT)
    assert (life.feels.fear, life.feels.episode_open) == (0.45, False)
    assert life.causes == {"dread": "being picked up reminds me of falling"}


@pytest.mark.parametrize(
    ("kind", "values", "stress", "cause"),
    [
        (Battery, (30,), 0, None),
        (Battery, (17.5,), 0.5, "battery"),
        (Battery, (5,), 1, "battery"),
        (Battery, (2, True), 0, None),
        (Temperature, (75,), 0, None),
        (Temperature, (82.5,), 0.5, "heat"),
        (Temperature, (95,), 1, "heat"),
        (Disk, (10**9,), 0, None),
        (Disk, (550_000_000,), 0.5, "disk"),
        (Disk, (0,), 1, "disk"),
    ],
)
def test_stress_is_distress_but_not_fear(kind, values, stress, cause):
    life = Life().twice("part", kind, *values)
    assert (life.feels.stress, life.feels.distress, life.feels.fear) == (stress, stress, 0)
    assert next(iter(life.causes), None) == cause


def test_stress_is_the_largest_of_its_sources():
    assert Life().twice("gauge", Battery, 25).twice("thermal", Temperature, 84).feels.stress == 0.6


def test_valence_is_comfort_and_company_less_distress():
    life = Life()
    assert life.feels.valence == 0.2
    assert (life.hear().feels.valence, life.feels.comforts) == (
        0.8,
        ("you are here", "I am at home", "it is bright"),
    )
    assert life.wait(3600).feels.valence == 0.35
    assert life.drop(0.6).feels.valence == -0.6


def test_a_mood_is_entered_at_its_threshold_and_left_a_little_below():
    life = Life()
    distress = [0.19, 0.2, 0.39, 0.4, 0.38, 0.65, 0.63, 0.61, 0.36, 0.18, 0.16]
    moods = [life.twice("disk", Disk, round(1e9 - 9e8 * each)).feels.mood[0] for each in distress]
    assert "".join(moods) == "cuuaattauuc"


def test_a_body_settles_after_a_few_ticks_and_then_needs_none():
    life, ticks = Life().drop(0.6).lux(0), 0
    while (due := life.body.next_change_s()) < math.inf:
        life.wait(due - life.t)
        ticks += 1
    assert 5 < ticks < 40
    assert (life.feels.mood, life.feels.causes, life.feels.episode_open) == (Mood.CALM, (), False)


HAPPENINGS = [
    lambda life: life.lux(0),
    lambda life: life.lux(6),
    lambda life: life.lux(300),
    lambda life: life.faces(None),
    lambda life: life.faces("owner"),
    lambda life: life.faces(),
    lambda life: life.go(0),
    lambda life: life.go(7000, 20),
    lambda life: life.drop(0.25),
    lambda life: life.jolt(Kind.LIFT),
    lambda life: life.hear(),
    lambda life: life.lose("camera", Sense.SIGHT),
]
stories = st.lists(st.tuples(st.sampled_from(HAPPENINGS), st.sampled_from([0, 4, 64, 512, 4096])), max_size=8)


@settings(max_examples=60)
@given(stories)
def test_feelings_depend_on_elapsed_time_and_not_on_ticks(story):
    weights = {Threat.FALL: 0.7, Threat.DARKNESS: 0.5}
    left_alone, pestered = Life(weights), Life(weights)
    for happening, seconds in story:
        happening(left_alone).wait(seconds)
        happening(pestered)
        for _ in range(16):
            pestered.wait(seconds / 16).quiet_hours(False)
        a, b = left_alone.feels, pestered.feels
        assert (a.fear, a.valence) == approx((b.fear, b.valence), abs=2e-6)
        assert (a.mood, a.episode_open) == (b.mood, b.episode_open)
        assert a.sensed_fear <= a.fear <= 1
        assert a.causes or a.mood is Mood.CALM
    assert left_alone.body.take_news() == pestered.body.take_news()
