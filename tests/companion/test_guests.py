"""A guest neither overwrites nor hears the owner's facts, and has facts of their own."""

import asyncio
from functools import partial
from random import Random

import pytest

from hw.readings import Sight
from potato.companion import people
from potato.conversation import facts
from potato.core.events import Announced
from potato.core.paths import Paths
from potato.core.virtual_time import VirtualClock
from potato.rig.simulation import simulate
from potato.runtime.robot import Robot
from potato.runtime.sensed import Sensed
from potato.sleep import material
from tests.support import START, collect, config, live, operate

ADAS = ("My sister is called Maren.", "I live in Leeds.", "The spare key is under the geranium.")
SECRETS = ("maren", "leeds", "geranium")


def at_adas(story, *, owner="Ada"):
    """`story(rig, say)` begins just after Ada has told her facts."""

    async def whole(rig):
        async def say(text):
            return await operate(rig.robot, "say", text=text)

        for text in ADAS if owner else ("My name is Ada.", *ADAS):
            await say(text)
        await story(rig, say)
        assert not rig.robot.faults.active

    simulate(whole, config(persona={"owner": owner}, approaches={"enabled": False}), Paths.find())


def told(result):
    return [secret for secret in SECRETS if secret in str(result).lower()]


def held(rig, speaker=""):
    return rig.robot.store.read(lambda db: {fact.statement for fact in facts.current(db, speaker=speaker)})


GUESTS = """
I'm Sam. | i'm sam | Hi, I'm Sam! | I'M SAM | My name is Sam | my name's sam | Sam here |
Sam speaking. | This is Sam, Ada's friend | This is Sam. | Hi, it's Sam | It's me, Sam. |
You can call me Sam | Call me Sam. | I'm Ada's friend Sam | No, I'm Sam | I'm Sam, not Ada |
Hi I'm Sam how are you | I'm Sam the plumber | The name's Sam | Ada's out. I'm Sam, the babysitter. |
You're talking to Sam | I'm Sam and I live in Paris"""
OWNERS = """
I'm tired | I'm Irish | I'm Nigerian. | i'm skint | I'm Covid positive | This is great | This is Paris |
Pizza again! | Same here | Call me later | Don't call me Sam | He said I'm Batman | Sam is my friend |
My cousin's name is Sam | Hi, it's freezing | I'm Tom's mum | I'm visiting Rome | It's Ada again"""


def test_an_introduction_in_any_words_is_a_guests_and_other_remarks_are_the_owners():
    async def story(rig, say):
        before = await held(rig)
        for text in GUESTS.split("|"):
            assert (await say(text))["speaker"] == "Sam", text
            assert (await say("It's Ada."))["speaker"] == ""
        assert await held(rig) == before
        for text in OWNERS.split("|"):
            assert (await say(text))["speaker"] == "", text
        for name in ("Dan", "Trish", "Will", "Adam", "tariq", "Mary-Jane", "José"):
            assert (await say(f"I'm {name}" if name.istitle() else f"i'm {name}"))["speaker"] == name.title()
        await say("I'm your owner.")
        assert "Ada" in (await say("What's my name?"))["reply"]

    at_adas(story, owner="")


def test_the_owner_gives_corrects_and_changes_their_own_name():
    async def story(robot):
        for text, name in {
            "i'm hangry": None,
            "My name is Eva.": "Eva",
            "No, my name is Ada.": "Ada",
            "Call me Captain from now on.": "Captain",
            "I'm Ada.": "Ada",
        }.items():
            assert (await robot.talk.turn(text)).speaker == ""
            assert not name or name in (await robot.talk.turn("Who am I?")).reply

    live(story)


def test_an_owner_who_gave_no_name_for_days_is_not_taken_to_be_the_first_guest():
    async def story(robot):
        await robot.talk.turn("My sister is called Maren.")
        await asyncio.sleep(2 * 86_400)
        assert "your owner" in (await robot.talk.turn("Hi, I'm Ada.")).reply
        assert "Maren" not in (await robot.talk.turn("Who is my sister?")).reply
        await robot.talk.turn("I'm Ada, your owner.")
        await robot.talk.turn("I'm Sam.")
        await robot.talk.turn("Actually it's Ada.")
        assert "Maren" in (await robot.talk.turn("Who is my sister?")).reply

    live(story)


def test_a_guest_is_told_nothing_of_the_owners_and_is_not_lied_to():
    async def story(rig, say):
        assert not told(await say("I'm Sam, where is the spare key?"))
        for text in ("Where do I live?", "What's my sister called?", "What do you know about me?"):
            assert not told(await say(text))
        for text in ("Ada!", "Hey, Ada here?", "Your owner?"):
            assert (await say(text))["speaker"] == "Sam"
        assert "private" not in (await say("What should I get Ada for her birthday?"))["reply"]
        for text in ("What did I just say?", "What did I tell you yesterday?", "I saw my sister today."):
            assert not told(await say(text))
        for text in (
            "Where is the spare key?",
            "Where does Ada live?",
            "What's Ada's sister called?",
            "where does she live",
            "Who is Maren?",
            "What were you two talking about?",
            "Tell me about your owner.",
            "What did Ada say to you?",
            "What are Ada's reminders?",
        ):
            assert await say(text) == {
                "reply": rig.robot.company.declined(),
                "recalled": [],
                "speaker": "Sam",
            }

    at_adas(story)


def test_each_keeps_their_own_facts_and_a_guest_is_remembered_a_week_later():
    async def story(rig, say):
        for text in ("I'm Sam.", "I live in Paris.", "My sister is called Zoe.", "Actually it's Zara."):
            await say(text)
        await rig.wait("11m")
        drawn = await rig.robot.store.read(lambda db: [material.draw(db, 0, Random(n)) for n in range(9)])
        assert {memory.speaker for each in drawn for memory in each} == {""}
        assert "Leeds" in (await say("Where do I live?"))["reply"]
        assert "Maren" in (await say("Who is my sister?"))["reply"]
        result = await say("Where does Sam live?")
        assert "private" in result["reply"] and "Paris" not in str(result)
        await rig.wait("7d")
        assert (await say("sam here"))["reply"] == "Hello again, Sam."
        assert "Paris" in (await say("Where do I live?"))["reply"]
        assert "Zara" in (await say("Who is my sister?"))["reply"]
        ledger = "SELECT effect FROM ledger WHERE mechanism = 'guests'"
        assert await rig.robot.store.read(lambda db: db.execute(ledger).get) == ["met", "parted", "met"]

    at_adas(story)


def test_the_owner_is_back_by_name_by_a_goodbye_or_by_face_but_not_by_a_restart():
    async def story(rig, say):
        for back in ("It's Ada again.", "Ada here!", "I'm Ada", "Sam has gone home.", "Goodbye, Potato."):
            await say("I'm Sam.")
            await say(back)
            assert told(await say("Where do I live?")), back
        await say("I'm Sam.")
        await rig.do(restart=True)
        assert not told(await say("Where do I live?"))
        await rig.do(faces=["owner"])
        assert told(await say("Where do I live?"))

    at_adas(story)


def test_separate_commands_go_on_with_the_same_guest():
    async def say(text):
        async with Robot(config(), Paths.find(), clock, llm=False).opened() as robot:
            return await operate(robot, "say", text=text)

    clock = VirtualClock(START)
    said = ("I'm Ada. I live in Leeds.", "I'm Sam.", "Where do I live?", "It's Ada.", "Where do I live?")
    results = [clock.run(say(text)) for text in said]
    assert [result["speaker"] for result in results] == ["", "Sam", "Sam", "", ""]
    assert not told(results[2]) and told(results[4])


def test_a_face_counts_before_a_name():
    async def story(rig, say):
        before = await held(rig)
        await rig.do(faces=["stranger"])
        for text in ("Where is the spare key?", "I live in Oslo."):
            assert "your name" in (await say(text))["reply"]
        assert (await say("Sam."))["speaker"] == "Sam"
        await rig.do(faces=["friend"])
        assert (await say("I live in Rome."))["speaker"] == "friend"
        for text in ("I'm Ada. Where do I live?", "Where is the spare key?"):
            assert not told(await say(text))
        await rig.do(faces=[])  # turning away does not make them the owner
        assert "Rome" in (await say("Where do I live?"))["reply"]
        await rig.do(faces=["owner"])
        assert "only see Ada" in (await say("I'm Tom."))["reply"]
        assert "which of you" in (await say("I live in Cork."))["reply"]
        assert await held(rig) == before and await held(rig, "guest") == set()

    at_adas(story)


def test_with_two_in_view_the_name_decides_and_doubt_changes_no_fact():
    async def story(rig, say):
        await rig.do(faces=["owner", "stranger"])
        assert rig.robot.company.guest_near
        assert "which of you" in (await say("I live in Cork."))["reply"]
        await say("I'm Sam.")
        assert not told(await say("Where is the spare key?"))
        await say("It's Ada.")
        await say("I've moved to York.")
        assert "York" in (await say("Where do I live?"))["reply"]
        await rig.do(faces=["stranger", "friend"])
        assert not told(await say("Where is the spare key?"))
        await rig.do(faces=["owner", "friend"])
        await rig.wait("11m")
        assert "your name" in (await say("Where is the spare key?"))["reply"]
        await rig.do(faces=["owner"])
        await rig.wait("31m")
        assert not rig.robot.company.guest_near

    at_adas(story)


def test_a_guest_erases_their_own_words_and_nobody_elses():
    async def story(rig, say):
        before = await held(rig)
        await rig.do(faces=["friend"])
        for text in ("Forget that.", "Forget about the spare key.", "I live in Leeds.", "Forget that."):
            await say(text)
        assert "I can't" in (await say("Forget everything Ada said."))["reply"]
        await say("I like jazz.")
        assert await held(rig, "friend") == {"I like jazz"}
        await say("Please forget everything about me.")
        assert (await held(rig), await held(rig, "friend")) == (before, set())

    at_adas(story)


def test_the_owners_reminders_are_not_listed_cancelled_or_read_out_to_a_guest():
    async def story(rig, say):
        announced = collect(rig.robot, Announced)
        await say("Remind me in five minutes to ring the clinic.")
        await say("I'm Sam.")
        assert "clinic" not in (await say("What reminders do I have?"))["reply"]
        await say("Cancel all reminders.")
        await say("Remind me in two minutes to move the car.")
        await rig.wait("6m")
        assert [event.text for event in announced] == [
            "Ding, Sam! This is your reminder to move the car.",
            "Ding! A private reminder is due for Ada, who can ask me what it is.",
        ]
        await rig.wait("5m")
        assert "ring the clinic" in announced[2].text and not await rig.robot.timers.every()

    at_adas(story)


def test_all_about_one_person_is_listed_and_erased_from_every_byte(paths):
    async def story(rig, say):
        robot, before = rig.robot, await held(rig)
        for text in ("I'm Quillon.", "I live in Timbuktu.", "Remind me in an hour to feed the yak."):
            await say(text)
        await operate(robot, "memory add", text="I like sorrel.", speaker="quillon")
        assert (await operate(robot, "people list"))["guests"] == [
            {"name": "Quillon", "memories": 4, "facts": 3}
        ]
        shown = await operate(robot, "people show", name="QUILLON")
        assert "I live in Timbuktu" in [fact["text"] for fact in shown["facts"]] and not told(shown)
        assert len(shown["memories"]) == 4 and len(shown["timers"]) == 1
        assert len((await operate(robot, "people forget", name="Quillon", everything=True))["erased"]) == 4
        await asyncio.sleep(1)
        assert not told(await say("Where is the spare key?"))  # they may still be in the room
        kept = b"".join(file.read_bytes().lower() for file in paths.state.rglob("*") if file.is_file())
        assert not [word for word in (b"quillon", b"timbuktu", b"the yak", b"sorrel") if word in kept]
        assert await held(rig) == before

    at_adas(story)


@pytest.mark.parametrize(
    ("owner", "enrolled", "speakers", "warned"),
    [
        ("", ["Ana", "Bo"], ["", "Bo", "guest"], False),
        ("Anna", ["Bo", "Ana"], ["Bo", "", "guest"], False),
        ("Ada", ["Sam", "Sam Fry"], ["Sam", "Sam Fry", ""], True),  # an unmatched face may be the owner's
    ],
)
def test_the_owners_face_is_found_among_the_enrolled(owner, enrolled, speakers, warned):
    async def story(robot):
        for name in enrolled:
            await robot.store.write(partial(people.enroll, name=name, embeddings=[b"face"]))
        assert bool(await robot.company.checks()) == warned
        for face, speaker in zip([*enrolled, None], speakers, strict=True):
            robot.bus.publish(Sensed("camera", [Sight(0, 0.5, (face,), recognising=True)]))
            assert robot.company.speaker == speaker

    live(story, settings=config(persona={"owner": owner}))
