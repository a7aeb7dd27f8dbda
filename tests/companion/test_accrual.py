from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from potato.companion.accrual.entries import Effect, Observation
from potato.companion.accrual.matching import OURS, PUBLISHED
from potato.companion.accrual.replay import replay
from potato.companion.accrual.shelves import NARRATIVE, PICTURE, Join, Shelves

DAY_S = 86_400


def log(*keys, days=None):
    """A key with a minus before it is that trait's opposite."""
    return [
        Observation(
            "self", "trait", key.lstrip("-"), -1 if key[0] == "-" else 1, key, lived_s=day * DAY_S, id=id
        )
        for id, (key, day) in enumerate(zip(keys, days or [0] * len(keys), strict=True), 1)
    ]


def held(layout, observations, joins=()):
    shelves = Shelves(layout)
    shelves.play(observations, joins)
    return {entry.first.text: entry.confidence for entry in shelves.held()}


def test_an_entry_starts_low_settles_on_the_fifth_sighting_and_stops_at_one():
    shelves = Shelves(PICTURE)
    assert [change.confidence for change in shelves.play(log(*"aaaa"))] == [0.3, 0.4, 0.5, 0.6]
    assert not shelves.held()[0].settled
    shelves.play(log(*"aaaaa")[4:])
    assert shelves.held()[0].settled
    assert held(PICTURE, log(*"a" * 12)) == {"a": 1.0}


def test_contradiction_costs_more_than_a_sighting_gives_and_at_nothing_the_opposite_begins():
    assert held(PICTURE, log("a", "a", "-a")) == {"a": 0.25}
    assert held(PICTURE, log("a", "-a", "-a")) == {"-a": 0.3}


@pytest.mark.parametrize(("cosine", "entries"), [(0.651, 1), (0.649, 2)])
def test_meanings_merge_from_a_cosine_of_0_65(cosine, entries):
    vectors = np.array([[1, 0], [cosine, np.sqrt(1 - cosine**2)]], np.float32)
    both = [replace(each, vector=vector.tobytes()) for each, vector in zip(log(*"ab"), vectors, strict=True)]
    assert replay(PICTURE, OURS, both).entries == entries


@pytest.mark.parametrize(("day", "evicted"), [(29, "b"), (31, "a")])
def test_eviction_halves_confidence_every_thirty_days_unseen(day, evicted):
    assert evicted not in held(PICTURE, log(*"aaaabccd", days=[0] * 4 + [day] * 4))


def test_a_newcomer_gets_in_past_stronger_entries_and_nine_are_spared_in_the_narrative():
    assert "d" in held(PICTURE, log(*"aaabbbcccd"))
    old, new = [f"old{n}" for n in range(50)], [f"new{n}" for n in range(12)]
    assert [key for key in held(NARRATIVE, log(*old, *old, *new)) if key in new] == new[3:]


@pytest.mark.parametrize(("day", "confidence"), [(29, 0.5), (31, 0.3)])
def test_an_evicted_entry_that_is_soon_seen_again_keeps_what_it_had_earned(day, confidence):
    assert held(PICTURE, log(*"aaabbbccdc", days=[0] * 9 + [day]))["c"] == confidence


@pytest.mark.parametrize(("merges", "evictions"), [(0, 134), (1, 133), (47, 87)])
def test_184_writes_into_50_places(merges, evictions):
    keys = [f"k{n}" for n in range(184 - merges)]
    figures = replay(NARRATIVE, OURS, log(*keys, *keys[-1:] * merges))
    assert (figures.writes, figures.merges, figures.evictions, figures.entries) == (
        184,
        merges,
        evictions,
        50,
    )


def test_the_published_rule_merges_unlike_english_and_never_like_japanese():
    def merges(*said, keys):
        seen = [replace(each, said=text) for each, text in zip(log(*keys), said, strict=True)]
        return [replay(PICTURE, rule, seen).merges for rule in (PUBLISHED, OURS)]

    assert merges("I went to the gym", "I lied to THE police", keys="ab") == [1, 0]
    assert merges("部屋を片付けた", "部屋を片付けた", keys="aa") == [0, 1]


def test_condensed_entries_share_one_place():
    keys = [f"k{n}" for n in range(51)]
    assert len(held(NARRATIVE, log(*keys))) == 50
    assert len(held(NARRATIVE, log(*keys), [Join(after_id=50, entry_id=2, into_id=1)])) == 51


@given(st.lists(st.sampled_from([*"abcde", "-a", "-b"]), max_size=60))
def test_every_entry_is_accounted_for_and_the_store_never_overflows(keys):
    shelves = Shelves(PICTURE)
    effects = [change.effect for change in shelves.play(log(*keys, days=range(len(keys))))]
    assert len(shelves.held()) <= 3 and all(0 < entry.confidence <= 1 for entry in shelves.held())
    assert effects.count(Effect.WRITTEN) == len(shelves.held()) + len(shelves.gone())
