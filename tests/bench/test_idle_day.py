import pytest

from potato.bench import idle_day
from tests.support import config


@pytest.mark.model
def test_the_ordinary_day_charges_each_job_and_the_conversation_their_own_model_time(paths):
    week, day = idle_day.script()
    assert sum(map(len, day.values())) == 30
    result = idle_day.measure(config(), paths, week[:1], {"19:00": ["That was terrible."]}, print)
    jobs = {job["name"]: job for job in result["jobs"]}
    assert jobs["sleep"]["model_s"] > 0 and jobs["rehearsal"]["model_s"] == 0
    assert sum(job["share"] for job in jobs.values()) == pytest.approx(1, abs=0.01)
    assert result["conversation_model_s"] > 0
    assert not paths.home.exists()
