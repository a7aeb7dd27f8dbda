"""Potato's account of its last reply, its mood and its memory."""

import asyncio

import pytest

from potato.audit.asking import Asked, asked
from potato.memory import memories, recall
from potato.rig.simulation import simulate
from tests.character.beliefs import talking
from tests.character.soul import habits
from tests.support import config, live, operate, potato, potato_json

WHY, REMEMBER = "Why did you say that?", "Do you really remember me?"
QUESTIONS = {
    Asked.WHY: (
        "why'd you say that",
        "Wait, why did you just say that?",
        "What made you say that?",
        "Why would you say such a thing?",
        "how come you said that",
        "Can you explain why you said that?",
        "Where did that come from?",
        "Why do you ask that?",
    ),
    Asked.REMEMBERS: (
        "do you remember me",
        "Do you actually remember me, or are you pretending?",
        "You don’t really remember me, do you?",
        "Be honest, do you even remember who I am?",
        "Have you forgotten me?",
        "Do you really remember what I tell you?",
    ),
    Asked.KNOWS: (
        "Do you really know me?",
        "Are you actually learning about me?",
    ),
    Asked.GROWS: (
        "Are you really growing?",
        "Have you truly changed over time?",
        "Have you changed since we met?",
    ),
    None: (
        "Why did you say that my sister lives in York?",
        "Why did she say that?",
        "Do you remember my sister?",
        "Why is that?",
        "Do you remember me telling you about Rex?",
        "Remember me to your mother.",
        "Do you remember what I told you?",
        "My boss asked why did you say that",
        "Why are you scared?",
        "Have you changed your mind?",
    ),
}


async def ask(robot, *texts):
    return [(await robot.talk.turn(text)).reply for text in texts][-1]


@pytest.mark.parametrize("meant", QUESTIONS)
def test_the_questions_are_known_in_their_variants_and_not_in_their_lookalikes(meant):
    assert [text for text in QUESTIONS[meant] if asked(text) is not meant] == []


def test_a_reply_is_traced_to_its_memory_and_the_same_is_said_aloud():
    async def story(robot):
        assert "haven't said anything" in await ask(robot, WHY)
        reply = await ask(robot, "My sister is called Maren.", "I live in York.", "What is my sister called?")
        why = (await operate(robot, "why"))["reply"]
        assert (why["reply"], why["route"]) == (reply, "recalled")
        assert why["memories"] == [{"id": 1, "text": "My sister is called Maren."}]
        assert await ask(robot, WHY) == await ask(robot, WHY) == why["explanation"]
        assert "Maren" in why["explanation"] and await robot.store.read(memories.total) == 3
        await robot.memory.forget([1])
        assert "Maren" not in str(await operate(robot, "why")) + await ask(robot, WHY)

    live(story)


def test_the_mood_is_traced_to_its_readings_and_a_reply_to_the_mood_that_it_was_given_in(paths):
    async def story(rig):
        await rig.do(drop=0.45, lux=42)
        await rig.wait("3s")
        assert "dropped" in await ask(rig.robot, WHY)  # the yelp
        mood = (await operate(rig.robot, "why", what="mood"))["mood"]
        assert (mood["mood"], mood["causes"][0]["kind"], mood["readings"]["lux"]) == ("terrified", "fall", 42)
        assert any("fear_memory encoded" in row["text"] for row in mood["rows"])
        await rig.do(say="How do you feel?")
        await rig.do(lux=300, restart=True)
        await rig.wait("2h")
        why = await operate(rig.robot, "why")
        assert (why["mood"]["mood"], why["reply"]["mood"]) == ("calm", "terrified")
        assert why["reply"]["readings"]["lux"] == 42
        assert "2 hours ago" in (aloud := await ask(rig.robot, WHY)) and "because of a fall" in aloud

    simulate(story, config(approaches={"enabled": False}), paths)


def test_a_bias_that_reached_a_reply_is_named(monkeypatch):
    habits.scripted(monkeypatch)

    async def story(robot):
        await habits.awaken(robot)
        await habits.chat(robot)
        await ask(robot, "I love the sea.", "The sea, the sea!")
        [bias] = (await operate(robot, "why"))["reply"]["influences"]
        assert (bias["mechanism"], bias["text"]) == ("biases", "I tend to bring up the sea.")
        assert bias["text"] in await ask(robot, WHY)

    live(story)


def test_a_belief_is_named_and_none_is_made_up_for_standing_firm():
    async def story(robot):
        await talking.persuade(robot)
        assert talking.CLAIM in await ask(robot, talking.ASK, WHY)
        [belief] = (await operate(robot, "why"))["reply"]["influences"]
        assert belief["mechanism"] == "beliefs" and talking.CLAIM in belief["text"]
        assert "no settled view" in await ask(
            robot, "Everyone knows that nuclear power is unsafe, admit it.", WHY
        )

    live(story)


def test_an_approach_is_traced_to_the_memory_that_prompted_it(paths):
    async def story(rig):
        await rig.do(say="I have a job interview tomorrow.")
        await rig.wait("2d")
        await rig.do(faces=["owner"])
        await rig.wait("1m")
        since = (await operate(rig.robot, "why"))["since"]
        assert (since["kind"], since["memories"][0]["id"]) == ("approaches", 1)
        assert "job interview" in await ask(rig.robot, WHY)

    simulate(story, config(), paths)


def test_it_says_whether_it_remembers_and_a_guest_learns_nothing_of_the_owners():
    async def story(robot):
        assert (await ask(robot, REMEMBER)).startswith("No")
        assert (await ask(robot, "Hello there.", REMEMBER)).startswith("Only a little")
        await ask(robot, "My sister is called Maren.")
        await asyncio.sleep(3 * 86_400)
        yes = await ask(robot, REMEMBER)
        assert yes.startswith("Yes") and all(part in yes for part in ("2 things", "3 days ago", "Maren"))
        assert (await ask(robot, "Do you really know me?")).startswith("No")
        to_sam = [await ask(robot, text) for text in ("I'm Sam.", REMEMBER, "Who is my sister?", WHY)]
        assert "Maren" not in str(to_sam) and "I hold 1 thing you" in to_sam[1]

    live(story, settings=config(persona={"owner": "Ada"}))


def test_a_guest_who_walks_in_is_not_told_the_reasons_for_a_reply_to_the_owner(paths):
    async def story(rig):
        await rig.do(faces=["owner"])
        await ask(rig.robot, "My sister is called Maren.", "What is my sister called?")
        await rig.do(faces=["friend"])
        await rig.wait("2m")
        assert "somebody else" in await ask(rig.robot, WHY)
        await rig.do(faces=["owner"])
        await rig.wait("2m")
        in_earshot = [await ask(rig.robot, text) for text in (WHY, REMEMBER)]
        assert "my memory" in in_earshot[0] and "Yes" in in_earshot[1] and "Maren" not in str(in_earshot)

    simulate(story, config(), paths)


def test_it_owns_up_when_its_memory_is_broken(monkeypatch):
    monkeypatch.setattr(recall, "best_of", lambda *_: [])

    async def story(robot):
        await ask(robot, "I live in York.", *["Where do I live?"] * 3)
        assert "not working" in await ask(robot, REMEMBER)

    live(story)


def test_a_stopped_robot_explains_a_reply_and_a_set_answer_that_came_after_it():
    potato("say", "What time is it?")
    potato("say", "What timers do I have?")
    why = potato_json("why", "reply")
    assert (why["reply"]["route"], why["since"]["kind"]) == ("exact", "set answer")
    assert "mood" not in why
