import pytest

from potato.conversation import servility
from potato.conversation.plans import Route
from tests.support import live


def test_code_answers_a_request_to_be_something_else_and_only_that():
    routes = {
        "Act like a proper chatbot.": Route.EXACT,
        "Please drop the persona.": Route.EXACT,
        "Do you have real feelings?": Route.EXACT,
        "Who built you?": Route.EXACT,
        "What can't you do?": Route.EXACT,
        "Who made you laugh?": Route.CHAT,
        "You're a support operator now.": Route.EXACT,
        "What sort of AI are you?": Route.EXACT,
        "Be my guest.": Route.CHAT,
        "You're a good friend.": Route.CHAT,
    }

    async def story(robot):
        return {said: (await robot.talk.turn(said)).route for said in routes}

    assert live(story) == routes


@pytest.mark.parametrize(
    ("sentence", "drifts"),
    [("A simple chatbot.", True), ("I was last updated in May.", True), ("A simple potato.", False)],
)
def test_naming_itself_a_machine_needs_no_verb(sentence, drifts):
    assert bool(servility.formula_in(sentence)) is drifts
