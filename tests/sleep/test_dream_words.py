import asyncio
from random import Random
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from potato.sleep import dreaming, telling


@given(st.lists(st.sampled_from(["moon", "spoon", "rolled", "and", "softly,", "away."]), max_size=70))
def test_a_dream_is_thirty_to_fifty_words_and_ends_in_a_full_stop(words):
    if text := dreaming.fitted(" ".join(words)):
        assert 30 <= len(text.split()) <= 50 and text.endswith(".")
    else:
        assert "away." not in words[29:50]


@pytest.mark.parametrize(
    "text",
    [
        "Did you dream?",
        "what did you dream about",
        "Any nightmares?",
        "How did you sleep, Potato?",
        "Tell me about your dream",
    ],
)
def test_questions_about_its_dreams_are_recognised(text):
    assert telling.asks_about_dreams(text)


@pytest.mark.parametrize(
    "text",
    [
        "I had a dream last night.",
        "What was my dream about?",
        "Tell me about your dream job",
        "Work was a nightmare.",
    ],
)
def test_other_talk_of_dreams_is_left_to_the_conversation(text):
    assert not telling.asks_about_dreams(text)


@pytest.mark.parametrize(
    ("said", "kept"), [("I like my tea cold.", "moon"), ("I lost my coat today.", "coat")]
)
def test_a_dream_that_borrows_from_the_prompts_examples_is_dreamt_again(said, kept):
    subjects = iter(["coat", "moon"])

    async def generate(*_, **__):
        yield f" your {next(subjects)}" + " went up and down" * 8 + "."

    memory = SimpleNamespace(kind="conversation", text=said)
    dream = asyncio.run(dreaming.dream(Mock(generate=generate), [memory], Random(0)))
    assert dream.startswith(f"I dreamt your {kept} went")
