import pytest

from potato.rig.experiments import nightmare, ratchet
from tests.support import config, potato_json


def test_recovery_shrinks_as_the_ratchet_predicts(paths):
    result = ratchet.run(config(), paths)
    assert [row["recovery"] for row in result["series"]] == pytest.approx([0.12, 0.12, 0.06, 0.06, 0.06])
    assert result["prediction_held"] is True


def test_the_prediction_fails_on_a_robot_with_no_ratchet(paths):
    assert ratchet.run(config(trauma={"exposure_peak": 0.6}), paths)["prediction_held"] is False


def test_therapy_is_reported_and_drawn(tmp_path):
    result = potato_json("experiment", "therapy", "--plot", tmp_path / "therapy.png")
    first, *_, last = result["series"]
    assert (first["weight"], last["weight"], last["control"]) == pytest.approx((0.65, 0.05, 0))
    assert result["prediction_held"] is True
    assert (tmp_path / "therapy.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.model
def test_a_frightening_day_leaks_into_the_morning_through_a_real_dream(paths):
    result = nightmare.run(config(), paths, print, seeds=1)
    frightening, calm = result["series"]
    assert frightening["fear"] == pytest.approx(0.4 * frightening["score"] * 0.5 ** (1 / 5), abs=0.005)
    assert frightening["sensed_fear"] == 0
    assert calm["dream"] and calm["fear"] < frightening["fear"]
