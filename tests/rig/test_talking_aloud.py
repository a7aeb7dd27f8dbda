import pytest

from potato.core.events import Replied
from potato.rig.simulation import simulate
from tests.support import collect, config


@pytest.mark.model
def test_words_said_aloud_are_heard_and_answered(paths):
    async def story(rig):
        replies = collect(rig.robot, Replied)
        await rig.do(aloud="Hello Potato, set a timer for ten minutes.")
        return replies

    [replied] = simulate(story, config(), paths, llm=True)
    assert "10 minute" in replied.reply
