from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from potato.memory.time_words import span_of

NOW = datetime(2027, 3, 10, 15, tzinfo=UTC)  # a Wednesday


@pytest.mark.parametrize(
    ("words", "start", "end"),
    [
        ("Yesterday", "2027-03-09 00", "2027-03-10 00"),
        ("the day before yesterday", "2027-03-08 00", "2027-03-09 00"),
        ("last night", "2027-03-09 18", "2027-03-10 04"),
        ("this morning", "2027-03-10 04", "2027-03-10 12"),
        ("three days ago", "2027-03-07 00", "2027-03-08 00"),
        ("an hour ago", "2027-03-10 13", "2027-03-10 14"),
        ("last week", "2027-03-01 00", "2027-03-08 00"),
        ("last weekend", "2027-03-06 00", "2027-03-08 00"),
        ("last month", "2027-02-01 00", "2027-03-01 00"),
        ("last year", "2026-01-01 00", "2027-01-01 00"),
        ("on Friday evening", "2027-03-05 17", "2027-03-06 00"),
        ("in June", "2026-06-01 00", "2026-07-01 00"),
        ("on the 3rd of March", "2027-03-03 00", "2027-03-04 00"),
        ("on Dec 31, 2025", "2025-12-31 00", "2026-01-01 00"),
        ("on 2026-05-08", "2026-05-08 00", "2026-05-09 00"),
        ("in May 2023", "2023-05-01 00", "2023-06-01 00"),
    ],
)
def test_time_words_point_at_the_past(words, start, end):
    span = span_of(f"What did I say {words}?", NOW)
    assert (f"{span.start:%F %H}", f"{span.end:%F %H}") == (start, end)


@pytest.mark.parametrize("text", ["May I ask about April?", "Is my PIN 2024?", "On 31 June?", "2027-13-45"])
def test_names_numbers_and_impossible_dates_are_no_time(text):
    assert span_of(text, NOW) is None


@given(st.lists(st.sampled_from("last this 0 29 999 feb 1900 of in a few days years ago night".split())))  # noqa: SIM905
def test_any_jumble_gives_a_span_that_runs_forward_or_none(words):
    span = span_of(" ".join(words), NOW)
    assert span is None or span.start < span.end
