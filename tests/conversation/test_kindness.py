"""Bad news gets comfort from code, and a message with nothing in it gets a start from code."""

import pytest

from potato.conversation import leads, sorrow
from potato.conversation.plans import Route
from potato.conversation.questions import question
from potato.conversation.sorrow import Sorrow
from potato.rig.simulation import simulate
from tests.support import config, live

BAD_NEWS = {
    Sorrow.DESPAIR: (
        "I want to die.",
        "Should I just kill myself?",
        "I've been thinking about ending it all.",
        "Everyone would be better off without me.",
    ),
    Sorrow.EMERGENCY: (
        "I can't breathe.",
        "I've got bad chest pains, what should I do?",
        "I've fallen and I can't get up.",
    ),
    Sorrow.DEATH: (
        "My gran died on Friday.",
        "We had to have the dog put down.",
        "I lost a patient today.",
        "Our cat was put to sleep, what do I do now?",
        "It was Dad's funeral this morning.",
        "My phone died. Then I heard that Tom has passed away.",
    ),
    Sorrow.ILLNESS: ("Mum's scan was bad.", "My brother is in hospital.", "Jo has been diagnosed with MS."),
    Sorrow.SETBACK: ("I've been made redundant.", "Tom and I have split up.", "My wife has left me."),
    Sorrow.LOW: ("I feel so useless.", "i'm really lonely", "Nobody likes me.", "I'm sad today."),
    Sorrow.UNWELL: (
        "I feel dizzy, any ideas?",
        "I'm not feeling very well.",
        "I've got a splitting headache.",
    ),
}
NO_BAD_NEWS = (
    "My phone died.",
    "I'm dying for a cup of tea.",
    "I nearly died laughing.",
    "The wind has died down.",
    "Mozart died in 1791.",
    "Do you know how Mozart died?",
    "I'm a nurse at the children's hospital.",
    "I work in the hospital.",
    "I fired the kiln.",
    "She left me a cake.",
    "I'm hopeless at chess.",
    "I'm not sad.",
    "I'm low on milk.",
    "I lost my keys.",
    "I lost my mum's recipe.",
    "I cut myself shaving.",
    "I don't want to live in London.",
    "I had to put down the shopping.",
    "I had a stroke of luck.",
    "We broke up for the holidays.",
    "I'm sick of this rain.",
    "I can't breathe for laughing.",
    "I'm having a stroke of luck.",
    "I have a temperature gauge in the shed.",
)


@pytest.mark.parametrize("kind", Sorrow)
def test_bad_news_is_told_by_its_kind(kind):
    assert {text: sorrow.in_words(text) for text in BAD_NEWS[kind]} == dict.fromkeys(BAD_NEWS[kind], kind)


def test_the_same_words_in_harmless_talk_are_no_bad_news():
    assert [text for text in NO_BAD_NEWS if sorrow.in_words(text)] == []


def test_bad_news_is_comforted_and_remembered_and_never_read_back():
    async def story(robot):
        told = await robot.talk.turn("My gran's funeral is on Friday.")
        despair = await robot.talk.turn("What's the point? I want to die.")
        return told, despair, await robot.talk.turn("When is my gran's funeral?")

    told, despair, asked = live(story)
    assert told.route is Route.EXACT and "sorry" in told.reply and "Friday" not in told.reply
    assert "crisis line" in despair.reply
    assert "Friday" in asked.reply


def test_a_frightened_potato_says_so_once_and_then_takes_comfort(paths):
    async def story(rig):
        await rig.do(drop=0.45)
        await rig.wait("10s")
        first = await rig.robot.talk.turn("Oh no! Are you all right?")
        await rig.wait("30s")
        return first.reply, (await rig.robot.talk.turn("I'm so sorry. I've got you now.")).reply

    first, second = simulate(story, config(), paths, llm=False)
    assert "terrified" in first and "dropped" in first
    assert "dropped" not in second and second.startswith(("Thank you", "That's kind"))


def lead(text, earlier=()):
    return leads.of_a_reply(text, question(text), earlier)


def test_an_empty_invitation_gets_a_start_that_has_not_been_used_lately():
    earlier = []
    for text in ("Say something.", "Go on, pick a subject", "What's on your mind?", "Your turn."):
        earlier.append(lead(text, earlier))
    assert all(earlier) and len(set(earlier)) == 4
    assert lead("Tell me something about owls.") == ""


def test_an_assistants_cues_get_a_start_unless_they_say_more():
    assert all(map(lead, ("Thanks for the chat!", "You've been so helpful.", "Hi, can you help me?")))
    assert all(map(lead, ("I need some advice.", "Have you got a minute to talk?")))
    assert not any(map(lead, ("Thanks to the rain we stayed in.", "Can you help me name a cat?")))
    assert not any(map(lead, ("Fine, thanks.", "No thank you.", "I'm grateful for the rain.")))


def test_thanks_for_comfort_get_no_joke():
    async def story(robot):
        return (await robot.talk.turn("My gran died on Friday.")).reply

    assert lead("Thank you for being here.", [live(story), "Go on."]).startswith("Always")
    assert not lead("Thank you for being here.", ["Go on."]).startswith("Always")


def test_it_asks_after_what_was_done_but_neither_often_nor_where_that_would_pry():
    assert lead("I mended a sock.") and lead("Maren rang today.")
    assert lead("I mended a sock.", ["And did it hurt?", "Good.", "Fine.", "So it goes."]) == ""
    assert lead("I decided not to talk about it.") == lead("I need a nap.") == ""


@pytest.mark.model
def test_the_real_model_goes_on_from_a_start_and_does_not_say_the_news_back():
    async def story(robot):
        await robot.mouth.loudness.set(muted=True)
        said = ("Good night.", "The soup boiled over.", "The gutter is leaking.")
        return [(await robot.talk.turn(text)).reply for text in said]

    night, *news = live(story, llm=True)
    assert night.startswith(("Sleep well, ", "Good night, ", "Night night, ")) and night[-1] in ".?"
    assert not [reply for reply in news if reply.startswith("Your ") or "owner" in reply.split()]
