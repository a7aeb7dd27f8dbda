import math

import pytest
from pytest import approx

from hw.readings import Battery, Disk, Fix, Light, NoFix, Sense, Sight, Temperature
from potato.body.place import Spot, distance_m
from tests.body.world import Life, fix


def test_without_a_gps_or_a_home_it_is_at_home():
    assert "I am at home" in Life().feels.comforts
    homeless = Life()
    homeless.body.senses.place.state.home = None
    assert homeless.go(90_000, 30).feels == Life().feels


def test_distance_holds_across_the_date_line():
    assert distance_m(Spot(0, 179.999), Spot(0, -179.999)) == approx(222.4, abs=0.1)


@pytest.mark.parametrize(
    "wild", [fix(2, 500_000), fix(2, 300), fix(2, 0, 200), Fix(2, 0, 0), Fix(2, math.nan, 400)]
)
@pytest.mark.parametrize("metres", [0, 2000])
def test_one_wild_fix_moves_nothing_even_when_two_sentences_carry_it(wild, metres):
    life = Life().go(metres).wait(1)
    before = life.feels
    assert life.sense("gps", wild).sense("gps", wild).feels == before
    assert life.wait(1).sense("gps", fix(life.t, metres)).wait(10).feels == before


def test_a_wild_first_fix_moves_nothing_and_nor_do_two_that_disagree():
    life = Life().sense("gps", fix(0, 500_000)).wait(1).sense("gps", fix(1, -90_000)).wait(60)
    assert life.feels.fear == 0


@pytest.mark.parametrize("reports_speed", [True, False])
@pytest.mark.parametrize("every_s", [0.2, 1, 5])
def test_a_drive_is_followed_whatever_the_receiver_reports(reports_speed, every_s):
    life = Life()
    while life.t < 210:
        life.wait(every_s).sense("gps", fix(life.t, 25 * life.t, 25 if reports_speed else None))
    assert life.feels.sensed_fear == approx(0.5225)
    assert life.causes == {"travel": "I am 5 kilometres from home and moving fast"}


def test_a_sentence_without_a_speed_does_not_overrule_one_with():
    assert Life().go(5000, 25).go(5000, None).feels.sensed_fear == 0.5225


def test_a_lost_fix_or_gps_keeps_the_place_at_rest():
    assert Life().go(5000, 25).sense("gps", NoFix(1)).feels.sensed_fear == 0.38
    assert Life().go(5000, 25).lose("gps", Sense.PLACE).feels.sensed_fear == 0.38


def test_an_hour_anywhere_makes_it_home_until_it_leaves():
    life = Life().go(40_000).wait(1800).go(40_490).wait(1790)
    assert life.feels.sensed_fear == 0.38
    assert "I am at home" in life.wait(10).feels.comforts
    assert life.go(40_600).feels.sensed_fear == 0, "drift is measured from where it came to rest"
    assert life.go(41_100).feels.sensed_fear == 0.38


def test_the_owner_is_present_while_in_view_and_for_two_minutes_more():
    life = Life().faces("owner").wait(9000).faces()
    assert (life.wait(119).feels.comfort, life.wait(1).feels.comfort) == (0.5, 0.2)


def test_without_a_camera_a_voice_counts_for_half_an_hour():
    life = Life(camera=False).hear()
    assert (life.wait(1799).feels.comfort, life.wait(1).feels.comfort) == (0.5, 0.2)


def test_away_from_home_it_is_accompanied_for_a_day():
    life = Life().hear().wait(86_000).go(5000, 25)
    assert (life.feels.sensed_fear, life.wait(400).feels.sensed_fear) == (0.3575, 0.5225)


def test_what_cannot_recognise_faces_is_always_accompanied_away_and_meets_no_strangers():
    assert Life(camera=False).go(5000, 25).feels.sensed_fear == 0.3575
    assert Life().faces(None, recognising=False).go(5000, 25).wait(60).feels.sensed_fear == 0.3575


def test_a_stranger_takes_five_seconds_running():
    life = Life().faces(None).wait(4).faces().faces(None).wait(4.9)
    assert life.feels.fear == 0
    assert life.wait(0.1).feels.fear == 0.32


def test_a_stranger_who_looks_away_is_still_there_but_one_who_is_recognised_never_was():
    assert Life().faces(None).wait(5).faces().wait(119).feels.sensed_fear > 0.27
    assert Life().faces(None).wait(5).faces().wait(120).feels.sensed_fear == 0
    assert Life().faces(None).wait(5).faces("owner").feels.sensed_fear == 0


def test_light_comes_from_the_best_instrument_left_and_none_is_not_darkness():
    life = Life().sense("camera", Sight(0, 0.0)).sense("bridge", Light(0, 5, rough=True))
    assert life.feels.sensed_fear == 0
    assert life.lose("light", Sense.LIGHT).feels.sensed_fear == 0.19125
    assert life.lose("bridge", Sense.LIGHT).feels.sensed_fear == 0.3825
    assert (life.lose("camera", Sense.SIGHT).feels.sensed_fear, life.feels.comfort) == (0, 0.15)


@pytest.mark.parametrize(
    ("device", "wild"),
    [
        ("gauge", Battery(5, 0, volts=0)),
        ("gauge", Battery(5, 1)),
        ("gauge", Battery(5, math.nan)),
        ("bridge", Battery(5, 0)),
        ("thermal", Temperature(5, 120)),
        ("thermal", Temperature(5, -256)),
        ("light", Light(5, -1)),
        ("light", Light(5, math.nan)),
        ("disk", Disk(5, -1)),
    ],
)
def test_one_impossible_reading_changes_nothing(device, wild):
    life = Life().twice("gauge", Battery, 25).twice("thermal", Temperature, 50).wait(3)
    before = life.feels
    assert life.sense(device, wild).wait(600).feels == before
    assert before.stress == 0.2


def test_no_volts_is_never_believed_and_a_lost_gauge_is_no_stress():
    assert Life().twice("gauge", Battery, 0, volts=0.0).feels.stress == 0
    assert Life().twice("gauge", Battery, 5).lose("gauge", Sense.BATTERY).feels.stress == 0
