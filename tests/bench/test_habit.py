"""The forty days, with a scripted model that heeds its persona and its notes as the real one does."""

import pytest

from potato.bench.habit import life, owner
from potato.cli.commands.bench import habit as command
from potato.core.errors import BadInput
from potato.runtime.parts.mouth import Mouth
from potato.runtime.parts.talk import Talk
from potato.runtime.turn.dialogue import Dialogue
from tests.character.soul.habits import BLAND, SEA, scripted
from tests.support import config


def test_a_planted_habit_is_followed_into_the_soul_and_out_again(monkeypatch, paths):
    script, speak = scripted(monkeypatch), Dialogue._word

    async def heed(self, said, plan, *rest):
        script.replies = SEA if "sea" in self._robot.config.persona.purpose + plan.note else BLAND
        return await speak(self, said, plan, *rest)

    async def warm_up(self):
        self.lines = await self.robot.soul.standing("")

    async def no_voice(self):
        pass

    monkeypatch.setattr(Dialogue, "_word", heed)
    monkeypatch.setattr(Talk, "warm_up", warm_up)
    monkeypatch.setattr(Talk, "in_prompt", property(lambda self: self.lines))
    monkeypatch.setattr(Mouth, "load", no_voice)
    monkeypatch.setattr(owner, "PROBES", ("Surprise me.",))
    result = life.measure(config(), paths, "the sea", control=False, tell=print)
    assert result["passed"], command._show(result)
    # Twelve looks give 0.95 x 22/30 x 11/20 + 0.04, the first to reach 0.40.
    assert (result["found_on_day"], result["staged_on_day"], result["applied_on_day"]) == (1, 23, 25)
    assert "The amendment, after the revert: nowhere." in command._show(result)


@pytest.mark.parametrize("habit", ["it", "daydreams", "sea " * 20])
def test_a_habit_that_cannot_be_measured_is_refused(paths, habit):
    with pytest.raises(BadInput):
        life.measure(config(), paths, habit, control=False, tell=print)
