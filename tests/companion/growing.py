"""The shortest ways to make the picture and the self-narrative grow."""

import asyncio
from collections import defaultdict
from itertools import count

import numpy as np

from potato.companion.picture import asking
from potato.runtime.parts.models import Models
from potato.runtime.parts.picture import Picture

# What the scripted model makes of each remark.
READINGS = {
    "I scrubbed the whole kitchen.": "Trait: tidy",
    "I sorted and folded everything in my drawers.": "Trait: neat",
    "My floor is covered in clothes and clutter.": "Trait: messy",
    "I arrived half an hour before the appointment.": "Trait: punctual",
    "I have to win every game.": "Trait: competitive",
    "I played a prank on everybody.": "Trait: playful",
    "I never walk under ladders, it's bad luck.": "Trait: superstitious",
    "I flew my kite all day.": "Interest: loves kites",
    "I've built another kite.": "Interest: loves kite flying",
    "I can't stand kites any more.": "Interest: hates kites",
    "I adore my cats.": "Interest: loves cats",
    "I hate dogs.": "Interest: hates dogs",
    "I'm just in from work.": "Trait: hardworking",
}
TIDY, NEAT, MESSY, PUNCTUAL, COMPETITIVE, PLAYFUL, *_ = READINGS


class ScriptedAsker:
    def __init__(self, llm):
        self._ids = defaultdict(count().__next__)

    def tokens(self, words):
        return sorted({self._ids[word] for word in words})

    async def odds(self, remark, lead):
        reading, odds = READINGS.get(remark, ""), np.zeros(2000, np.float32)
        odds[self._ids[reading.split()[1] if reading.startswith(lead) else "none"]] = 1
        return odds

    async def name(self, remark, lead, banned):
        reading = READINGS.get(remark, "")
        return reading.removeprefix(lead).strip() if reading.startswith(lead) else ""


def script_the_model(monkeypatch):
    """Stands in for the model's odds alone. Then `tell(robot, TIDY)` is enough for the picture."""
    real = Picture._observe

    async def no_model(self):
        return None

    async def as_if_with_a_model(self, *heard):
        with monkeypatch.context() as patch:
            patch.setattr(self.robot, "llm", True)
            patch.setattr(Models, "llm", no_model)
            return await real(self, *heard)

    monkeypatch.setattr(asking, "Asker", ScriptedAsker)
    monkeypatch.setattr(Picture, "_observe", as_if_with_a_model)


async def tell(robot, *texts, speaker="", then_s=120):
    """Say these with no reply, and leave Potato idle. "Thanks." is enough for the narrative."""
    ids = [await robot.memory.remember(text, speaker=speaker) for text in texts]
    await asyncio.sleep(then_s)
    return ids


async def a_week_passes():
    """After "My sister and my dog came round.", there is something to condense."""
    await asyncio.sleep(7 * 86_400 + 60)
