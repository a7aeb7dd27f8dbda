import numpy as np
import pytest

from potato.core.paths import Paths
from potato.inference.chat import Message
from potato.inference.sampling import Sampling
from potato.inference.shelf import ModelMissing
from potato.runtime.robot import Robot
from tests.support import START, VirtualClock, config, live

pytestmark = pytest.mark.model


def opened(story):
    clock = VirtualClock(START)

    async def main():
        async with Robot(config(), Paths.find(), clock).opened() as robot:
            return await story(robot)

    return clock.run(main())


def test_the_small_model_answers_and_ends_its_turn():
    async def story(robot):
        llm = await robot.models.llm()
        prompt = llm.chat.prompt(
            [Message("system", "Be brief."), Message("user", "What is the capital of France?")]
        )
        return [piece async for piece in llm.generate(prompt, Sampling(max_tokens=40, temperature=0))]

    pieces = opened(story)
    assert "Paris" in "".join(pieces) and 1 < len(pieces) < 40


def test_vectors_follow_meaning_and_do_not_depend_on_their_batch():
    texts = [
        "My sister is called Maren.",
        "What is my sibling's name?",
        "The kettle is broken.",
        "",
        "\ud800",
        "x " * 4000,
    ]

    async def story(robot):
        return [await robot.models.embed(each) for each in (texts * 4, texts[:1], [])]

    vectors, alone, none = opened(story)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.2
    assert np.array_equal(alone[0], vectors[18]) and none.shape == (0, 384)


def test_a_missing_model_is_an_error_a_fault_and_a_failed_check(tmp_path, monkeypatch):
    monkeypatch.setenv("POTATO_MODELS_DIR", str(tmp_path))

    async def story(robot):
        with pytest.raises(ModelMissing, match="missing from"):
            await robot.models.llm()
        return robot.faults.active["model"], {
            check.name: check.state for check in await robot.models.checks()
        }

    fault, checks = live(story, llm=True)
    assert "potato models pull" in fault.hint
    assert checks["model: llm"] == "fail" and "model: face detector" not in checks
