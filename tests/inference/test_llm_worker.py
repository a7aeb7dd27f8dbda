"""The worker's caching and scheduling, on llama.cpp with a toy model."""

import asyncio
import threading
from contextlib import aclosing

import numpy as np
import pytest

from potato.core.errors import PotatoError
from potato.core.events import Activity, ActivityChanged
from potato.core.paths import Paths
from potato.core.timekeeper import DAY_S
from potato.inference import context
from potato.inference.chat import Message
from potato.inference.context import BATCH_TOKENS, Context
from potato.inference.errand import Errand
from potato.inference.pool import Pool
from potato.inference.sampling import Sampling
from potato.inference.shelf import ModelDamaged
from potato.inference.weights import Weights
from potato.runtime.robot import Robot
from tests import support
from tests.inference import toy

GREEDY = Sampling(max_tokens=8, min_tokens=8, temperature=0, banned=frozenset(range(97, len(toy.TOKENS))))


def tokens(count, seed=0):
    return np.random.default_rng(seed).integers(3, 90, count).tolist()


async def written(llm, prompt, **options):
    async with aclosing(llm.generate(prompt, GREEDY, **options)) as pieces:
        return "".join([piece async for piece in pieces])


class Decodes:
    """Watches what llama.cpp is given, and can hold one batch at the door until the loop has acted."""

    def __init__(self, monkeypatch):
        self.log, self._hold_at, self._open = [], None, threading.Event()
        real = context.llama.llama_decode

        def decode(llama_context, batch):
            if len(self.log) == self._hold_at:
                self._hold_at = None
                self._loop.call_soon_threadsafe(self._reached.set)
                assert self._open.wait(60)
            status = real(llama_context, batch)
            self.log.append((context.llama.llama_n_ctx(llama_context), batch.n_tokens, status))
            return status

        monkeypatch.setattr(context.llama, "llama_decode", decode)

    async def held(self, work, at_batch):
        self._hold_at, self._loop, self._reached = at_batch, asyncio.get_running_loop(), asyncio.Event()
        task = asyncio.create_task(work)
        await self._reached.wait()
        return task

    async def release(self):
        for _ in range(20):  # a task that starts another, as a shutdown does, needs several turns of the loop
            await asyncio.sleep(0)
        self._open.set()

    def evaluated(self):
        count, self.log = sum(size for _, size, status in self.log if status == 0), []
        return count


@pytest.fixture
def decodes(monkeypatch):
    return Decodes(monkeypatch)


@pytest.fixture
def with_llm(toy_model):
    clock = support.VirtualClock(support.START)

    def run(story, model=toy_model):
        async def main():
            settings = support.config(models={"llm": str(model), "threads": 1})
            async with Robot(settings, Paths.find(), clock).opened() as robot:
                return await story(await robot.models.llm(), robot)

        return clock.run(main())

    return run


def test_a_converted_model_computes_what_its_safetensors_define(with_llm):
    prompt = tokens(70)
    logits = with_llm(lambda llm, _: llm.logits(prompt))
    assert np.corrcoef(logits, toy.reference_logits(prompt))[0, 1] > 0.995


def test_only_what_is_new_in_a_prompt_is_evaluated(with_llm, decodes):
    async def story(llm, _):
        await llm.prefill(tokens(100))
        decodes.evaluated()
        grown = tokens(100) + tokens(10, seed=1)
        reply = await written(llm, grown)
        assert decodes.evaluated() == 10 + 7
        assert reply == await written(llm, grown, job=True)

    with_llm(story)


def test_a_job_gives_way_in_mid_batch_resumes_and_leaves_the_conversation_cached(with_llm, decodes):
    async def story(llm, _):
        job = await decodes.held(llm.logits(tokens(10 * BATCH_TOKENS, seed=2)), at_batch=3)
        person = asyncio.create_task(written(llm, tokens(20)))
        await decodes.release()
        await person
        logits = await job
        assert decodes.log[3] == (1024, BATCH_TOKENS, 2), "the batch in flight was not aborted"
        assert [size for size, _, _ in decodes.log[4:]] == [2048] * 8 + [1024] * 7
        assert llm.cached(tokens(20)) == 20
        assert np.corrcoef(logits, toy.reference_logits(tokens(10 * BATCH_TOKENS, seed=2)))[0, 1] > 0.995

    with_llm(story)


def test_jobs_wait_while_potato_listens_or_speaks(with_llm):
    async def story(llm, robot):
        robot.bus.publish(ActivityChanged(Activity.LISTENING))
        job = asyncio.create_task(written(llm, tokens(20), job=True))
        await asyncio.sleep(5)
        robot.bus.publish(ActivityChanged(Activity.SPEAKING))
        await asyncio.sleep(5)
        assert not job.done()
        robot.bus.publish(ActivityChanged(Activity.IDLE))
        assert await job

    with_llm(story)


@pytest.mark.parametrize(("shared", "status"), [(2 * BATCH_TOKENS, 0), (BATCH_TOKENS + 2, 2)])
def test_a_guess_in_flight_is_finished_only_if_the_real_prompt_can_use_it(with_llm, decodes, shared, status):
    async def story(llm, _):
        guess = await decodes.held(llm.prefill(tokens(200)), at_batch=1)
        real = tokens(200)[:shared] + [95] * 5
        reply = asyncio.create_task(written(llm, real))
        await decodes.release()
        await asyncio.gather(guess, reply)
        assert decodes.log[1][2] == status
        assert decodes.evaluated() == len(real) + 7

    with_llm(story)


def test_an_idle_prefill_that_a_turn_overtook_evicts_nothing(with_llm):
    async def story(llm, _):
        with llm.person_first():
            stale = [
                asyncio.create_task(llm.prefill(each, idle=True)) for each in (tokens(40), tokens(40, seed=1))
            ]
            await asyncio.sleep(1)
            await written(llm, tokens(90))
        await asyncio.gather(*stale)
        assert llm.cached(tokens(90)) == 90

    with_llm(story)


def test_cutting_a_span_costs_one_token(with_llm, decodes):
    async def story(llm, _):
        old = tokens(300)
        new = old[:50] + old[150:]
        await llm.prefill(old)
        decodes.evaluated()
        await llm.shorten(old, new)
        assert (decodes.evaluated(), llm.cached(new)) == (1, len(new))

    with_llm(story)


def test_what_follows_a_cut_is_turned_to_its_new_place(toy_model):
    # With one layer a key depends only on its token and place, so a cut must equal a fresh evaluation.
    cache = Context(Weights(toy_model, 0, lambda: True), 256, Pool(1), lambda: None)
    old = tokens(120)
    cache.reach(Errand(old))
    cache.cut(10, 60)
    new = [*old[:10], *old[60:], 7]
    assert np.corrcoef(cache.reach(Errand(new)), toy.reference_logits(new))[0, 1] > 0.995


def test_a_prompt_never_overflows_the_context(with_llm):
    async def story(llm, _):
        assert len(await written(llm, tokens(llm.context_tokens - 3))) == 3
        with pytest.raises(PotatoError, match="does not fit"):
            await written(llm, tokens(llm.context_tokens + 1))

    with_llm(story)


def test_the_prefix_comes_from_disk_and_is_written_at_most_daily(with_llm, decodes, paths):
    def boot(prefix, after_s=0):
        async def story(llm, robot):
            await asyncio.sleep(after_s)
            await llm.keep_prefix(prefix)
            return decodes.evaluated(), await written(llm, [*prefix, 9]), decodes.evaluated()

        cost, reply, _ = with_llm(story)
        return cost, reply, [file.name for file in paths.cache.glob("prefix-*")]

    cost, reply, files = boot(tokens(100))
    assert (cost, len(files)) == (100, 1)
    assert boot(tokens(100)) == (0, reply, files)
    changed = tokens(100)[:80] + [95] * 10
    assert boot(changed)[::2] == (10, files)
    assert boot(changed, after_s=DAY_S + 1)[2] != files
    assert boot(changed)[0] == 0


def test_a_damaged_prefix_file_is_replaced(with_llm, decodes, paths):
    with_llm(lambda llm, _: llm.keep_prefix(tokens(100)))
    [file] = paths.cache.glob("prefix-*")
    whole = file.read_bytes()
    file.write_bytes(whole[: len(whole) // 2])
    with_llm(lambda llm, _: llm.keep_prefix(tokens(100)))
    assert decodes.evaluated() == 200
    assert [each.stat().st_size for each in paths.cache.glob("prefix-*")] == [len(whole)]


def test_a_wipe_leaves_only_what_is_kept(with_llm, decodes, paths):
    async def story(llm, _):
        await llm.keep_prefix(tokens(200)[:100])
        await llm.prefill(tokens(200))
        await llm.logits(tokens(50))
        await llm.wipe(keep=100)
        assert llm.cached(tokens(200)) == 100 and list(paths.cache.glob("prefix-*"))
        decodes.evaluated()
        await llm.logits(tokens(50))
        assert decodes.evaluated() == 50
        await llm.wipe(keep=60)
        assert not list(paths.cache.glob("prefix-*"))

    with_llm(story)


def test_shutdown_aborts_a_decode(with_llm, decodes):
    async def story(llm, robot):
        reply = await decodes.held(written(llm, tokens(2000)), at_batch=1)
        stopped = asyncio.create_task(robot.models.stop())
        await decodes.release()
        await stopped
        with pytest.raises(PotatoError, match="shut down"):
            await reply
        assert [status for _, _, status in decodes.log] == [0, 2]

    with_llm(story)


@pytest.mark.parametrize("kept_bytes", [0, 100, -2000])
def test_a_truncated_gguf_of_the_owners_is_named(with_llm, toy_model, tmp_path, kept_bytes):
    (tmp_path / "cut.gguf").write_bytes(toy_model.read_bytes()[:kept_bytes])
    with pytest.raises(ModelDamaged, match=r"cut\.gguf does not load"):
        with_llm(None, tmp_path / "cut.gguf")


def test_another_models_own_template_is_used(with_llm, tmp_path):
    template = (
        "{% for m in messages %}{% if m.role == 'system' %}{{ raise_exception('no system role') }}{% endif %}"
        "{{ bos_token }}{{ m.role[0] }}:{{ m.content }}{% endfor %}{% if add_generation_prompt %}>{% endif %}"
    )

    async def story(llm, _):
        messages = [Message("system", "S"), Message("user", "U"), Message("system", "N")]
        assert llm.chat.prompt(messages, "O") == [1, *llm.chat.tokens("u:S\n\nU\n\nN>O")]

    with_llm(story, toy.gguf_in(tmp_path, template))


def test_a_broken_template_is_named(with_llm, tmp_path):
    with pytest.raises(ModelDamaged, match="chat template"):
        with_llm(None, toy.gguf_in(tmp_path, "{% for %}"))
