import pytest

from potato.bench import idle
from tests.support import config


@pytest.mark.model
def test_the_idle_benchmark_hears_a_yelp_at_rest_and_while_the_model_writes(paths):
    result = idle.measure(config(), paths, seconds=1, drops=1, tell=print)
    assert result["yelp_ms"]["at_rest"]["median"] > 0
    assert result["yelp_ms"]["while_generating"]["median"] > 0
    assert result["tokens_generated"] > 0
    assert result["cpu_percent"] > 0
    assert not paths.home.exists()
