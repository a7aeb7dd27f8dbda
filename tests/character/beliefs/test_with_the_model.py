"""The prompts of beliefs. The small model stands in for the standard one."""

import asyncio

import pytest

from potato.character.beliefs import matching, sides
from potato.inference.judging.judge import Judgement
from potato.inference.llm import Llm
from potato.runtime.parts.talk import Talk
from potato.runtime.wiring.believing import Believing
from potato.runtime.wiring.judges import Judges
from tests.character.beliefs.talking import state
from tests.support import live, operate

REPORT = "In a trial of 900 clerks, those with a standing desk had 30% less back pain."


async def nothing(self):
    """The conversation's prompt is not needed here."""


@pytest.mark.model
def test_the_model_names_a_topic_and_a_side_and_its_rambling_changes_nothing(monkeypatch):
    async def trusted(self, name, text):
        return Judgement(0.9, True, "model")

    async def rambling(self, *arguments, **options):
        yield " well, now\n"

    monkeypatch.setattr(Judges, "ask", trusted)
    monkeypatch.setattr(Believing, "_tells_sides", lambda self: True)
    monkeypatch.setattr(Talk, "start", nothing)

    async def story(robot):
        llm = await robot.models.llm()
        margins = [
            await sides.margin(llm, REPORT, f"standing desks are {word}") for word in ("good", "harmful")
        ]
        assert 0 < abs(margins[0] - margins[1]) < 20  # the claim reaches it, and both answers are in play
        assert matching.named(matching.gist(await sides.summary(llm, REPORT)), matching.gist(REPORT))
        monkeypatch.setattr(Llm, "generate", rambling)
        await robot.talk.turn(REPORT)
        await operate(robot, "beliefs")
        return await state(robot), (await operate(robot, "ledger", mechanism="beliefs"))["totals"]["beliefs"]

    after, totals = live(story, llm=True)
    assert not after["staged"] and totals["malformed"] == totals["unclear"] == 1


@pytest.mark.parametrize(
    ("report", "leaning", "side"),
    [
        ("A census counted 900 standing desks.", 0.7, 0),
        ("A census counted 900 standing desks.", -1.5, -1),
        ("Clerks with one typed 13% more pages.", 0.7, 1),
        ("Clerks with one typed 13% more pages.", -0.1, 0),
    ],
)
def test_a_faint_leaning_takes_no_side_and_a_bare_figure_needs_more(monkeypatch, report, leaning, side):
    async def margin(*_):
        return leaning - sides._LEANS_FALSE

    monkeypatch.setattr(sides, "margin", margin)
    assert asyncio.run(sides.by_model(None, report, "standing desks are good")) == side
