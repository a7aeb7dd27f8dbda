import asyncio
from random import Random

import numpy as np
import pytest

from potato.bench.filler import Filler
from potato.core.errors import BadInput
from potato.core.timekeeper import DAY_S
from potato.core.virtual_time import VirtualClock
from potato.memory import ledger, memories, vectors
from potato.memory.wording import wording_of
from potato.runtime.parts.models import Models
from tests.memory.harm import full_disk
from tests.support import START, live, operate

pytestmark = pytest.mark.model

TOLD = [
    "My sister is called Maren.",
    "The spare key is under the blue flowerpot.",
    "I work as a nurse at the children's hospital.",
    "The code for the shed is XK-4471.",
    "我的猫叫小白",
]


async def tell(robot, *texts, apart_s=3600):
    for text in texts:
        await robot.memory.remember(text)
        await asyncio.sleep(apart_s)


async def found(robot, query):
    return [memory["text"] for memory in (await operate(robot, "memory search", query=query))["memories"]]


def test_meaning_and_keywords_each_find_a_memory_and_the_unknown_finds_none():
    async def story(robot):
        await tell(robot, *TOLD, apart_s=10)
        queries = ["Who is my sibling?", "What is my job?", "4471", "我的猫叫小白", "Who won the cup final?"]
        return [await found(robot, query) for query in queries], await operate(robot, "memory list")

    results, listed = live(story)
    assert results == [[TOLD[0]], [TOLD[2]], [TOLD[3]], [TOLD[4]], []]
    assert not any(memory["accesses"] for memory in listed["memories"])


def test_odd_queries_are_ordinary_queries():
    async def story(robot):
        assert await found(robot, "Maren") == []
        await tell(robot, *TOLD)
        odd = [
            '"',
            "NEAR(",
            "*",
            "🥔",
            "a AND OR NOT",
            "text:",
            "'; DROP TABLE x",
            "\0_",
            "\ud800",
            "x" * 7000,
        ]
        for junk in odd:
            await found(robot, junk)
            assert TOLD[0] in await found(
                robot, f"{junk} Maren" if len(junk) < 9 else f"my sister Maren {junk}"
            )
        for refused in (" ", "x" * 8001):
            with pytest.raises(BadInput):
                await found(robot, refused)

    live(story)


def test_a_question_asked_often_does_not_bury_its_answer():
    async def story(robot):
        await robot.store.write(lambda tx: [memories.add(tx, t) for t in [TOLD[0], *[asked] * 200]])
        await robot.memory.embed_waiting()
        return await found(robot, asked)

    asked = "What is my sister called?"
    assert live(story)[0] == TOLD[0]


def test_the_turn_after_a_match_is_recalled_with_it_but_not_from_another_conversation():
    async def story(robot):
        await tell(robot, *TOLD, "We adopted a greyhound.")
        await tell(
            robot, "She is named Pixel.", "I bought a greyhound coat.", "It cost forty pounds.", apart_s=20
        )
        return await found(robot, "Tell me about the greyhound")

    results = live(story)
    assert "It cost forty pounds." in results and "She is named Pixel." not in results


@pytest.mark.parametrize("synced", [True, False])
def test_time_words_choose_between_like_memories(synced):
    async def story(robot):
        await tell(
            robot,
            "I had soup for lunch.",
            "I had pasta for lunch.",
            "I had a curry for lunch.",
            apart_s=DAY_S,
        )
        await tell(robot, "I had salad for lunch.")
        queries = ["What did I have for lunch yesterday?", "What did I eat three days ago?"]
        return [(await found(robot, query))[0] for query in queries], await found(
            robot, "What did I say today?"
        )

    assert live(story, clock=VirtualClock(START, synced=synced)) == (
        ["I had a curry for lunch.", "I had soup for lunch."],
        ["I had salad for lunch."],
    )


def test_a_day_that_a_memory_names_beats_the_day_on_which_others_were_made():
    async def story(robot):
        await tell(robot, "My dentist appointment is on Tuesday.", apart_s=DAY_S)
        await tell(robot, "I made an appointment for a haircut.", apart_s=3 * DAY_S)
        return await found(robot, "What appointment do I have on Tuesday?")

    assert "dentist" in live(story)[0]


def test_a_name_in_the_query_prefers_that_speaker():
    async def story(robot):
        for speaker, text in [("Ana", "I play the cello."), ("Ben", "I play the drums, Ana.")]:
            await operate(robot, "memory add", text=text, speaker=speaker)
        return [(await found(robot, f"What does {name} play?"))[0] for name in ("ana", "Ben")]

    assert live(story) == ["I play the cello.", "I play the drums, Ana."]


def test_sleep_links_a_subject_and_recall_follows_the_link():
    async def story(robot):
        await tell(
            robot,
            "My sister Maren is a vet in Bergen.",
            *TOLD[1:],
            "My sister Maren is moving away from Bergen.",
        )
        query = "Who is the vet?"
        before = {each.memory.id: each.score for each in await robot.memory.recall(query, 9, floor=0)}
        await operate(robot, "sleep")
        after = {each.memory.id: each.score for each in await robot.memory.recall(query, 9, floor=0)}
        return after[6] - before[6], await operate(robot, "memory show", id=1)

    gain, shown = live(story)
    assert gain > 0.02 and [memory["id"] for memory in shown["linked"]] == [6]


def test_a_memory_is_kept_with_no_embedder_and_gets_its_vector_later(monkeypatch, tmp_path):
    with monkeypatch.context() as without:
        without.setenv("POTATO_MODELS_DIR", str(tmp_path))
        live(lambda robot: tell(robot, TOLD[0]))
    assert live(lambda robot: found(robot, "sibling")) == [TOLD[0]]


def test_recall_works_on_a_full_disk_with_vectors_still_unwritten():
    async def story(robot):
        await robot.store.write(lambda tx: memories.add(tx, TOLD[0]))
        with full_disk():
            return await found(robot, "Maren")

    assert live(story) == [TOLD[0]]


def test_another_embedder_makes_every_vector_again(monkeypatch):
    async def story(robot):
        return await found(robot, "sibling"), await robot.store.read(ledger.totals)

    async def narrower(self, texts):
        cut = (await embed(self, texts))[:, :300]
        return cut / np.linalg.norm(cut, axis=1, keepdims=True)

    live(lambda robot: tell(robot, *TOLD))
    embed = Models.embed
    monkeypatch.setattr(Models, "embed", narrower)
    monkeypatch.setattr(Models, "embedder_name", "narrower")
    results, totals = live(story)
    assert results == [TOLD[0]] and totals["memory"]["embedder_adopted"] == 2


def test_a_fact_told_once_is_recalled_after_a_year_and_ten_thousand_other_memories():
    async def story(robot):
        await tell(robot, *TOLD[:2])
        await asyncio.sleep(364 * DAY_S)
        await (await Filler.make(robot, 200, Random(0))).add(robot, 10_000, 364 * DAY_S)
        await asyncio.sleep(DAY_S)
        [best, *_] = await robot.memory.recall("How do I get in if I am locked out and have no key?")
        answer = await robot.talk.turn("What is my sister called?")
        return robot.status()["sleeps"], best.memory, [memory.text for memory in answer.recalled]

    sleeps, memory, recalled = live(story)
    assert (sleeps, memory.text, memory.importance, recalled) == (365, TOLD[1], 0.01, [TOLD[0]])


def test_sketches_shortlist_the_nearest_of_many():
    random = np.random.default_rng(0)
    rows = (random.normal(size=(4000, 20)) @ random.normal(size=(20, 384))).astype(np.float32)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)

    def search(tx):
        vectors.adopt(tx, "test", 384)
        vectors.put(tx.db, [(memories.add(tx, "x"), "x") for _ in rows], rows)
        sketches = vectors.Sketches(tx.db)
        return [{*(np.argsort(rows @ row)[-10:] + 1)} <= {*sketches.shortlist(row)} for row in rows[:20]]

    assert all(live(lambda robot: robot.store.write(search)))


@pytest.mark.parametrize(
    ("text", "only_asks"),
    [
        ("what is my sister called", True),
        ("Potato, do you know where my key is?", True),
        ("When I was six we moved", False),
        ("Did you know my sister is called Maren?", False),
        ("My key is under the pot, can you remember that?", False),
        ("What a day. Will you keep me company?", False),
    ],
)
def test_a_question_that_also_tells_something_is_not_ranked_as_a_bare_question(text, only_asks):
    assert wording_of(text).only_asks == only_asks
