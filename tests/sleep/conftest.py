import pytest

from potato.runtime.parts.models import Models
from potato.runtime.parts.sleep import Sleep
from potato.sleep import dreaming


class Script:
    """Stands in for the model's words alone: a nightmare from a fright, and otherwise a quiet dream."""

    nightmare = (
        "I dreamt I fell screaming into a black pit of broken quinces. Something with teeth was waiting"
        " below, and nobody came. I was trapped, terrified and alone, while the walls closed in and"
        " crushed me slowly into the dark."
    )
    quiet = "I dreamt we had a picnic of marzipan in a sunny garden, and the bees sang us a happy song."

    def __init__(self):
        self.material = []
        self.meanwhile = None

    async def dream(self, llm, material, random):
        self.material.append([memory.text for memory in material])
        if meanwhile := self.meanwhile:
            self.meanwhile = None
            await meanwhile()
        return self.nightmare if any(memory.kind == "episode" for memory in material) else self.quiet


@pytest.fixture
def script(monkeypatch):
    scripted, real = Script(), Sleep._dream

    async def no_model(self):
        return None

    async def as_if_with_a_model(self, slept):
        with monkeypatch.context() as patch:
            patch.setattr(self.robot, "llm", True)
            patch.setattr(Models, "llm", no_model)
            return await real(self, slept)

    monkeypatch.setattr(dreaming, "dream", scripted.dream)
    monkeypatch.setattr(Sleep, "_dream", as_if_with_a_model)
    return scripted
