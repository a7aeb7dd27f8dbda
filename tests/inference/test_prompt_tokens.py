import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from potato.inference.chat import Message
from potato.inference.sampling import Sampler, Sampling
from potato.inference.weights import Weights
from tests.inference import toy

awkward = st.sampled_from([*toy.CONTROL, "\ue0000\ue001", "{{ 1 }}", "\\1", "\0", "\n", "system"])
texts = st.lists(awkward | st.text(max_size=5), max_size=6).map("".join)


@pytest.fixture(scope="module")
def weights(toy_model):
    return Weights(toy_model, 0, lambda: True)


@given(said=texts, opening=texts)
def test_whatever_a_person_writes_stays_text(weights, said, opening):
    prompt = weights.chat.prompt([Message("user", said)], opening)
    assert [token for token in prompt if token < len(toy.CONTROL)] == [1, 2, 1]
    assert (
        b"".join(weights.pieces[token] for token in prompt).decode() == f"user\n{said}\nassistant\n{opening}"
    )


@given(st.lists(st.builds(Message, st.sampled_from(["system", "user", "assistant"]), texts), min_size=2))
def test_a_prompt_grows_only_at_its_end(weights, messages):
    earlier = weights.chat.prefix(messages[:-1])
    assert weights.chat.prompt(messages)[: len(earlier)] == earlier


def choices(count, favourites, **rules):
    sampler = Sampler(Sampling(**rules), [], frozenset({0}))
    logits = np.full(100, -20, np.float32)
    return [
        sampler.choose(logits + np.isin(np.arange(100), each) * np.float32(25)) for each in favourites * count
    ]


def test_a_seed_repeats_a_reply_and_unlikely_tokens_are_never_taken():
    one, again, other = (choices(30, [[5, 6, 7]], seed=seed, temperature=5) for seed in (1, 1, 2))
    assert one == again != other
    assert set(one) == {5, 6, 7}


def test_banned_tokens_and_early_endings_are_not_taken():
    taken = choices(5, [[0, 9]], temperature=0, banned=frozenset({9}), min_tokens=4)
    assert 9 not in taken and taken.index(0) == 4


def test_an_earlier_reply_is_not_recited():
    earlier = list(range(10, 40))
    favourites = [[token] for token in earlier]
    assert choices(1, favourites, temperature=0) == earlier
    taken = choices(1, favourites, temperature=0, avoid=(earlier,))
    assert taken[:3] == earlier[:3] and taken[:12] != earlier[:12]
