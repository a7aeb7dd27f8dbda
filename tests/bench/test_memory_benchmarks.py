import json

import pytest

from potato.bench import locomo
from potato.core.errors import BadInput
from tests.support import potato_json


@pytest.mark.model
def test_recall_beats_both_plain_searches_on_a_real_conversation(data_dir, tmp_path):
    sample = json.loads((data_dir / "locomo/locomo5.json").read_text())[-1]
    for number in range(11, 99):  # the first ten sittings, to keep this quick
        sample["conversation"].pop(f"session_{number}", None)
    (tmp_path / "one.json").write_text(json.dumps([sample]))
    result = potato_json("bench", "recall", "--data", tmp_path / "one.json")
    assert result["recall_at_10"] >= 0.70 and result["recall_at_10"] > result["recall_at_3"]
    assert all(
        0.3 < plain["recall_at_10"] < result["recall_at_10"] - 0.1 for plain in result["baselines"].values()
    )


@pytest.mark.parametrize(("content", "cause"), [("{", "line 1"), ("[{}]", "missing"), ("[]", "no question")])
def test_a_file_that_is_not_locomo_is_refused(tmp_path, content, cause):
    (tmp_path / "data.json").write_text(content)
    with pytest.raises(BadInput, match=cause):
        locomo.read(tmp_path / "data.json")


@pytest.mark.model
def test_scale_measures_each_size_and_finds_what_exact_search_finds():
    result = potato_json("bench", "scale", "--memories", 400)
    [row] = result["sizes"]
    assert row["memories"] == 400 and row["found"] >= 0.95 and row["found_by_vectors"] >= 0.95
    assert row["ratio"] == pytest.approx(row["recall_ms"] / row["scan_ms"], rel=0.02)
