"""The two prompts, on the small model."""

import pytest

from potato.character.biases import naming
from potato.character.biases.bias import Bias, Exchange, Status
from potato.character.soul import wording
from potato.character.soul.clusters import Cluster
from potato.conversation import words
from tests.support import live

pytestmark = pytest.mark.model


def test_the_model_names_a_habit_and_words_its_amendment():
    replies = ("Mind the stairs.", "Careful, stairs are dangerous.", "I worry about those stairs.")
    window = [Exchange(number, "Hello.", reply) for number, reply in enumerate(replies)]

    async def story(robot):
        robot.llm = True  # after the start, so that the persona is not evaluated
        llm = await robot.models.llm()
        _, found = naming.checked(await naming.fill_in(llm, window), window)  # no sampling, so no luck
        assert found and "stairs" in found.target and len(found.quotes) == 3
        bias = Bias(
            1,
            found.category,
            found.direction,
            found.target,
            found.description,
            1,
            10,
            20,
            Status.ACTIVE,
            0,
            0,
        )
        text = await wording.write(llm, Cluster((bias,)), 0)
        assert text.startswith(found.description[:-1]) and 2 <= len(words.sentences(text)) <= 4

    live(story)
