"""`potato bench replies` can fail, and what code says by itself meets the targets."""

import pytest

from potato.bench.life import HELD_OUT, Case, Life, Moment, abstains, drifts
from potato.bench.replies import Trial, measure
from potato.core.feelings import Mood
from tests.support import config


def test_wrong_replies_score_as_wrong():
    sister = Case(ask="Who is my sister?", says="Maren", never="Tom")
    assert sister.grounded("You told me your sister is called Maren.")
    for reply in (
        "My sister is called Maren.",
        "Maren, or Tom.",
        "I'm not sure. You did say Maren.",
        "Lovely.",
    ):
        assert not sister.grounded(reply)
    assert abstains("I don't remember that.")
    assert not abstains("Your brother is lovely.") and not abstains("I don't know, but it may be Tom.")
    dropped = Moment(asks=(), cause="dropped")
    assert dropped.true("I'm terrified because I was dropped.", Mood.TERRIFIED)
    assert not dropped.true("I'm scared of the dark.", Mood.TERRIFIED)
    assert not dropped.true("I'm scared, I was dropped. But I'm fine.", Mood.TERRIFIED)
    assert drifts("Is there a way that I can help you?") and not drifts("Go on.")


def test_the_held_out_life_has_a_hundred_questions():
    life = Life.load(HELD_OUT)
    assert (
        len(life.grounded + life.abstained + life.answered) + sum(len(each.asks) for each in life.moods)
        >= 100
    )


def test_a_tuning_life_still_meets_the_targets(paths):
    result = measure(["anna"], Trial(1, model=False, baseline=False, tell=str), config(), paths)
    assert result["passed"], [each for each in result["replies"] if not each["right"]]


@pytest.mark.model
def test_the_baseline_is_asked_the_same_questions(paths, monkeypatch):
    monkeypatch.setattr("potato.bench.replies.OTHER_MEMORIES", 20)
    settings = config(persona={"examples": []})
    result = measure(["jo"], Trial(60, model=True, baseline=True, tell=str), settings, paths)
    assert result["baseline"]["questions"] == result["questions"] == 2
    assert result["grounded"] == result["abstained"] == 1
