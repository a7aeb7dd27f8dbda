import json

import pytest

from potato.bench.soak import Reading, judged
from tests.support import potato


@pytest.mark.parametrize(
    ("reading", "peak_mb", "passed"),
    [
        (lambda turn: Reading(2000 + min(turn, 20) * 10, 30, 40), 2300, True),
        (lambda turn: Reading(2000 + turn * 2, 30, 40), 2300, False),
        (lambda turn: Reading(2000, 30 + turn // 10, 40), 2300, False),
        (lambda turn: Reading(2000, 30, 40 + turn // 10), 2300, False),
        (lambda turn: Reading(2000, 30, 40), 2500, False),
    ],
)
def test_only_a_flat_run_under_the_limit_passes(reading, peak_mb, passed):
    assert judged([reading(turn) for turn in range(100)], peak_mb)["passed"] is passed


@pytest.mark.model
def test_the_soak_reads_a_real_process():
    result = json.loads(potato("bench", "soak", "--minutes", 0, "--json").stdout)
    assert result.get("turns") == 8, result
    assert {fault["part"] for fault in result["faults"]} <= {"microphone", "speaker"}
    assert result["peak_mb"] >= result["last_quarter"]["memory_mb"] > 400  # the small model alone is 386 MB
