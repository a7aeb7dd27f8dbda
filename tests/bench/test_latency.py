import pytest

from potato.bench.latency.timing import answer_starts
from potato.bench.latency.word_errors import error_rate, recordings
from potato.bench.room import Run
from potato.core.errors import BadInput
from tests.support import potato_json


def test_an_opening_that_is_followed_by_a_gap_does_not_count():
    assert answer_starts([Run(1.0, 1.7), Run(2.2, 5.0)]) == 2.2
    assert answer_starts([Run(1.0, 4.5), Run(5.0, 6.0)]) == 1.0
    assert answer_starts([Run(1.0, 1.4)]) == 1.0


def test_changed_lost_and_added_words_are_errors_but_spelling_is_not():
    assert error_rate([("ten of clubs", "10 of clubs."), ("my favourite colour", "My favorite color")]) == 0
    assert error_rate([("a b c d", "a x c"), ("", "you")]) == 0.75


def test_transcripts_are_read_as_spreadsheets_save_them(tmp_path):
    (tmp_path / "a.wav").touch()
    (tmp_path / "transcripts.tsv").write_bytes(
        b'\xef\xbb\xbffile\ttranscript\r\n\r\na.wav \t"yes, please"\r\n'
    )
    assert recordings(tmp_path) == {tmp_path / "a.wav": "yes, please"}
    (tmp_path / "a.wav").unlink()
    with pytest.raises(BadInput, match=r"a\.wav"):
        recordings(tmp_path)


@pytest.mark.model
def test_the_benchmark_times_both_sides_on_the_same_words():
    result = potato_json("bench", "latency", "--turns", 2, "--memories", 50)
    ours, theirs = result["potato"], result["baseline"]
    assert result["ratio"] == pytest.approx(ours["median_s"] / theirs["median_s"], abs=0.001)
    assert len(ours["turns"]) == len(theirs["turns"]) == 2
    assert "sister" in ours["turns"][0]["heard"] and "sister" in theirs["turns"][0]["heard"]
    assert "Helen" in ours["turns"][0]["reply"] and "Helen" not in theirs["turns"][0]["reply"]
    assert theirs["stages"]["end_of_turn"]["median_s"] > 0.5
