import pytest

from potato.rig.simulation import simulate
from potato.runtime.turn.listening import Transcribed
from tests.support import collect, config


@pytest.mark.model
def test_words_said_aloud_are_heard(paths):
    async def story(rig):
        heard = collect(rig.robot, Transcribed)
        await rig.do(aloud="The weather is very cold this morning.")
        return " ".join(each.text for each in heard)

    assert "morning" in simulate(story, config(), paths, llm=True)
