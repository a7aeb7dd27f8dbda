"""What idle jobs ask of the model: kept starts, multiple choice, allowed tokens, and the time they take."""

import asyncio
import math
from contextlib import aclosing
from pathlib import Path

import numpy as np
import pytest

from potato.inference import starts
from potato.inference.chat import Message
from potato.inference.sampling import Sampling
from potato.runtime.jobs import Job
from tests.inference import toy
from tests.inference.test_llm_worker import decodes, tokens, with_llm, written  # noqa: F401

# ruff: noqa: F811


def kept(paths):
    return list((paths.cache / "starts").iterdir())


def test_switching_between_jobs_costs_only_their_new_words_even_after_a_restart(with_llm, decodes, paths):
    prompts = [tokens(100, seed) + tokens(10, seed=9) for seed in (1, 2)]

    async def story(llm, _):
        return [await llm.logits(prompt, start=100) for prompt in prompts * 2], decodes.evaluated()

    first, cost = with_llm(story)
    written_once = {file.name: file.stat().st_ino for file in kept(paths)}
    again, cost_again = with_llm(story)
    assert (cost, cost_again, len(written_once)) == (240, 40, 2)
    assert np.allclose(first, again, atol=1e-4)
    assert {file.name: file.stat().st_ino for file in kept(paths)} == written_once


def test_what_follows_a_start_never_reaches_the_disk(with_llm, paths):
    said = [91, 92, 93, 94]

    async def story(llm, _):
        await llm.logits([*tokens(50), *said])
        await asyncio.gather(*(written(llm, [*tokens(50, n), *said], job=True, start=50) for n in (1, 2)))
        await llm.logits([*tokens(50), *said], start=50)

    with_llm(story)
    files = [file.read_bytes() for file in kept(paths)]
    assert any(np.int32(tokens(50)).tobytes() in each for each in files)
    assert not any(np.int32(said).tobytes() in each for each in files)


def test_a_damaged_start_is_made_again(with_llm, decodes, paths):
    def ask():
        return with_llm(lambda llm, _: llm.logits(tokens(60), start=50))

    ask()
    [file] = kept(paths)
    whole = file.read_bytes()
    file.write_bytes(whole[:100])
    ask()
    assert decodes.evaluated() == 120
    assert [each.stat().st_size for each in kept(paths)] == [len(whole)]


def test_a_start_that_cannot_be_written_costs_only_time(with_llm, paths):
    paths.cache.mkdir(parents=True)
    Path(paths.cache, "starts").touch()
    logits = with_llm(lambda llm, _: llm.logits(tokens(60), start=50))
    assert np.corrcoef(logits, toy.reference_logits(tokens(60)))[0, 1] > 0.995


def test_the_starts_longest_unused_are_dropped(with_llm, decodes, paths, monkeypatch):
    monkeypatch.setattr(starts, "MOST_FILES", 2)

    async def story(llm, _):
        for seed in (1, 2, 1, 3):
            await llm.logits(tokens(60, seed), start=50)
        decodes.evaluated()
        await llm.logits(tokens(60, 1), start=50)
        return decodes.evaluated()

    assert (with_llm(story), len(kept(paths))) == (10, 2)


def test_a_start_ends_before_the_last_messages_words(with_llm):
    async def story(llm, _):
        messages = [Message("system", "Rules"), Message("user", "a secret")]
        prompt = llm.chat.prompt(messages)
        assert prompt[llm.chat.start(messages) :][:8] == llm.chat.tokens("a secret")

    with_llm(story)


def test_options_share_out_the_models_probability_though_some_begin_alike(with_llm):
    async def story(llm, _):
        messages = [Message("user", "Which?")]
        logits = await llm.logits(llm.chat.prompt(messages, "It is "))
        a, b = logits[llm.chat.tokens("ab")]
        shares = await llm.pick(messages, ["ax", "b", "ay"], "It is ")
        assert sum(shares) == pytest.approx(1) and min(shares) > 0
        assert shares[1] == pytest.approx(1 / (1 + math.exp(a - b)), rel=1e-3)
        with pytest.raises(ValueError, match="start of another"):
            await llm.pick(messages, ["a", "ab"])

    with_llm(story)


def test_the_first_token_alone_can_be_restricted(with_llm):
    async def story(llm, _):
        sampling = Sampling(max_tokens=5, min_tokens=5, temperature=0, first=frozenset(llm.chat.tokens("q")))
        async with aclosing(llm.generate(tokens(9), sampling, job=True)) as pieces:
            return [piece async for piece in pieces]

    first, *rest = with_llm(story)
    assert first == "q" and set(rest) != {"q"}


def test_only_the_allowed_tokens_are_written(with_llm):
    async def story(llm, _):
        sampling = Sampling(max_tokens=20, min_tokens=20, seed=0, only=frozenset(llm.chat.tokens("xyz")))
        async with aclosing(llm.generate(tokens(9), sampling, job=True)) as pieces:
            return [piece async for piece in pieces]

    pieces = with_llm(story)
    assert len(pieces) == 20 and set(pieces) <= set("xyz")


def test_model_time_is_charged_to_the_job_that_used_it(with_llm):
    async def story(llm, robot):
        def once(last):
            return 0 if last is None else math.inf

        robot.jobs.add(Job("thinker", lambda: llm.logits(tokens(50)), once))
        robot.jobs.add(Job("dozer", lambda: asyncio.sleep(1), once))
        await asyncio.sleep(60)
        charged = dict(robot.jobs.model_s)
        await llm.logits(tokens(50, seed=1))
        assert robot.jobs.model_s == charged and list(charged) == ["thinker"] and charged["thinker"] > 0

    with_llm(story)
