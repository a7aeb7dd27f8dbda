"""What code knows, code says: memories, the lack of them, moods, the time."""

import pytest

from potato.conversation.plans import Route
from potato.core.virtual_time import VirtualClock
from potato.rig.simulation import simulate
from tests.support import START, config, live

TOLD = (
    "My sister is called Maren.",
    "Maren lives in Bergen.",
    "My mum's birthday is on the 3rd of March.",
    "My neighbour's dog is called Rufus.",
    "I work as a nurse.",
    "I keep the spare key under the blue flowerpot.",
    "my favourite film is alien",
    "I want to visit Iceland.",
    "I saw a black cat today.",
)


def replies_to(*asked):
    async def story(robot):
        for text in TOLD:
            await robot.talk.turn(text)
        return {text: await robot.talk.turn(text) for text in asked}

    return live(story)


def test_a_paraphrase_gets_the_memory_as_the_persons():
    expected = {
        "whats my sisters name": "your sister is called Maren",
        "And where does she live?": "Bergen",
        "Remind me when my mother's birthday is.": "your mum's birthday is on the 3rd of March",
        "What do I do for a living?": "you work as a nurse",
        "You are safe now. Where do I keep the spare key?": "flowerpot",
        "Potato, which movie do I like best?": "alien",
    }
    for text, reply in replies_to(*expected).items():
        assert expected[text] in reply.reply
        assert [memory.text in TOLD for memory in reply.recalled] == [True]


def test_a_look_alike_is_not_an_answer():
    asked = (
        "What is my brother called?",
        "When's my birthday?",
        "what's my dog's name",
        "What colour is my cat?",
        "What's my favourite song?",
        "What's the garage code?",
        "Where do I keep my gloves?",
        "What is my brother called?!",  # the question is now a memory itself
    )
    for text, reply in replies_to(*asked).items():
        assert "I don't remember" in reply.reply, text
        assert not reply.recalled


def test_general_questions_and_small_talk_go_to_the_model():
    asked = (
        "Where is Iceland?",
        "Which country is Bergen in?",
        "How many days are there in a week?",
        "How do I boil an egg?",
        "What should I get my sister?",
        "Did you miss me?",
        "Hi!",
    )
    assert {reply.route for reply in replies_to(*asked).values()} == {Route.CHAT}


def test_what_was_told_long_ago_is_dated_where_it_says_tomorrow(paths):
    async def story(rig):
        await rig.do(say="My interview is tomorrow at ten.")
        await rig.wait("3d")
        return (await rig.robot.talk.turn("When is my interview?")).reply

    assert simulate(story, config(), paths).startswith("3 days ago, you told me your interview is tomorrow")


def test_the_true_cause_is_named_while_afraid_after_a_restart_and_once_calm(paths):
    async def story(rig):
        async def ask(text):
            return (await rig.robot.talk.turn(text)).reply

        assert "calm" in (await ask("How are you?")).lower()
        await rig.do(drop=0.6)
        await rig.wait("3s")
        assert "terrified" in await ask("Lovely day.")
        await rig.do(restart=True)
        for text in ("How do you feel, and why?", "you all right", "Why?"):
            reply = await ask(text)
            assert "terrified" in reply and "I was dropped" in reply
        assert (await ask("You're safe, I've got you.")).startswith(("Thank you", "That's kind"))
        await rig.wait("1h")
        reply = await ask("How are you?")
        assert "calm" in reply and "1 hour ago" in reply and "I was dropped" in reply

    simulate(story, config(), paths)


@pytest.mark.parametrize(
    "text", ["I'm sorry I dropped you.", "Are you afraid of falling?", "What scares you?"]
)
def test_talking_a_fright_over_eases_it(paths, text):
    async def story(rig):
        await rig.do(drop=0.6)
        await rig.wait("2h")
        [before] = await rig.robot.fears.every()
        reply = await rig.robot.talk.turn(text)
        [after] = await rig.robot.fears.every()
        assert "dropped" in reply.recalled[0].text
        assert after.weight < before.weight

    simulate(story, config(), paths)


def test_it_does_not_play_along_with_a_fright_that_it_never_had():
    [reply] = replies_to("Do you remember when I dropped you?").values()
    assert reply.route is Route.FEELING and "dropped" not in reply.reply


def test_time_date_and_battery_are_exact_and_worded_afresh(paths):
    async def story(rig):
        await rig.do(battery=64)
        await rig.wait("5m")
        asked = ("What time is it?", "got the time", "What's the date?", "How's your battery?")
        return [(await rig.robot.talk.turn(text)).reply for text in asked]

    time, again, date, battery = simulate(story, config(), paths, start=START)
    assert "9:05 AM" in time and "9:05 AM" in again and time != again
    assert "Monday, March 1, 2027" in date
    assert "64 percent" in battery


def test_what_it_cannot_know_or_do_it_says_so():
    async def story(robot):
        asked = (
            "What time is it?",
            "How's your battery?",
            "Will it rain tomorrow?",
            "Text Sam that I'm late.",
        )
        return [(await robot.talk.turn(text)).reply for text in asked]

    for reply in live(story, clock=VirtualClock(START, synced=False)):
        assert reply.startswith(("I can't", "I don't know"))
