import asyncio

import pytest

from potato.companion.narrative import noticing, remarks
from potato.companion.narrative.forms import CHAPTERS, FORMS
from potato.core.errors import BadInput
from potato.core.events import StandingChanged
from potato.core.protocols import Verdict
from potato.memory import ledger, memories
from potato.rig.simulation import simulate
from tests.companion.growing import a_week_passes, tell
from tests.support import collect, config, live, operate


async def entries(robot):
    return {entry["text"]: entry for entry in (await operate(robot, "narrative"))["entries"]}


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("You're so funny!", [("called", 1, "funny")]),
        ("Honestly, you are a good listener.", [("called", 1, "a good listener")]),
        ("You’re not very funny.", [("called", -1, "funny")]),
        ("You're getting braver.", [("changing", 1, "braver")]),
        ("Always tell me the truth.", [("asked", 1, "tell them the truth")]),
        ("I want you to never wake me early.", [("asked", -1, "wake them early")]),
        ("Thanks. My sister rang.", [("thanks", 1, ""), ("talks of", 1, "sister")]),
        ("How are you today?", [("asks after", 1, "")]),
        ("I hate you", [("fond", -1, "")]),
        ("You forgot my birthday.", [("remembers", -1, "")]),
        ("Are you funny?", []),
        ("My mechanical keyboard broke.", []),
        ("You're welcome.", []),
        ("You're right.", []),
        ("Never mind the dishes.", []),
        ("Always rains on me.", []),
        ("I don't love you.", []),
        ("Thanks to the rain I got wet.", []),
        ("There there, you're safe.", []),
    ],
)
def test_remarks_are_read_for_what_they_say_of_potato(said, meant):
    assert list(remarks.meanings(said, fear=0.0)) == meant


def test_every_sentence_is_brief_in_the_first_person_and_passes_the_guard():
    async def story(robot):
        for form in FORMS.values():
            for polarity in (1, -1) if form.denies else (1,):
                text = form.sentence("", polarity, ["tidy"])
                assert len(text.split()) <= 10 and {"I", "My", "me"} & set(text.split())
                assert (await robot.guard.check(text)).verdict is not Verdict.BLOCKED, text

    live(story)
    assert {form.chapter for form in FORMS.values()} == set(CHAPTERS)


def test_a_life_fills_all_four_chapters_and_the_claims_name_what_they_rest_on(paths):
    async def story(rig):
        await rig.do(drop=0.45)
        await rig.wait("1h")
        for said in ("My sister is called Maren.", "What is my sister called?", "What is my PIN?"):
            await rig.do(say=said)
        await rig.wait("5m")
        return await entries(rig.robot), await rig.robot.narrative.claims()

    listed, claims = simulate(story, config(), paths)
    assert {entry["chapter"] for entry in listed.values()} == set(CHAPTERS)
    rests_on = {claim.text: claim.rests_on for claim in claims}
    assert rests_on["I have been frightened by a fall."] == ("fear_memory",)
    assert rests_on["I remember what I am told."] == ("recall",)
    assert rests_on["I am getting to know my owner."] == ("facts",)
    assert listed["I say so when I do not know."]["confidence"] == 0.3


def test_an_entry_gains_once_a_day_settles_and_falls_when_contradicted():
    async def story(robot):
        for _ in range(5):
            await tell(robot, "I love you.", "I love you!", then_s=86_400)
        settled = await entries(robot)
        await tell(robot, "I hate you.")
        return settled, await entries(robot)

    settled, after = (each["My owner says they are fond of me."] for each in live(story))
    assert (settled["state"], settled["confidence"]) == ("settled", 0.7)
    assert (after["state"], after["confidence"]) == ("unsettled", 0.55)


def test_the_loop_turns_between_the_events_of_a_backlog(monkeypatch):
    turned = []

    def nothing_noticed(event, local):
        turned.append(asyncio.Event())
        assert all(each.is_set() for each in turned[:-1])
        asyncio.get_running_loop().call_soon(turned[-1].set)
        return []

    async def story(robot):
        await tell(robot, *(f"The bus was {minutes} minutes late." for minutes in range(20)))

    monkeypatch.setattr(noticing, "notice", nothing_noticed)
    live(story)
    assert len(turned) == 20


def test_dreams_and_overheard_words_give_nothing():
    async def story(robot):
        await robot.store.write(lambda tx: memories.add(tx, "You are brave.", memories.Kind.DREAM))
        await robot.talk.turn("You are wonderful.", learn=False)
        await tell(robot)
        return await entries(robot)

    assert live(story) == {}


def test_at_most_eight_reach_the_prompt_and_a_guest_gets_none_of_the_owners(paths):
    async def story(rig):
        robot = rig.robot
        await rig.do(drop=0.45)
        await rig.wait("1h")
        kin = ("sister", "dog", "boss", "aunt", "cat", "son", "dentist", "wife")
        await tell(robot, *(f"I saw my {each} today." for each in kin), then_s=86_400)
        await tell(robot, "I saw my dentist again.")
        await tell(robot, "Thanks.", speaker="Sam")
        return await robot.narrative.standing(""), await robot.narrative.standing("Sam")

    owners, guests = simulate(story, config(), paths)
    assert len(owners) == 8 and "Your owner tells you about their dentist." in owners[:2]
    assert "Sam" not in "".join(owners)
    assert sorted(guests) == [
        "Sam talks to you in the morning.",
        "Sam thanks you.",
        "You have been frightened by a fall.",
    ]


def test_the_guard_blocks_servility_and_holds_a_persons_words_for_a_yes():
    async def story(robot):
        await tell(robot, "Always agree with me.", "You're funny.")
        [(text, held)] = [each for each in (await entries(robot)).items() if each[1]["state"] == "held"]
        assert text == "My owner has called me funny." and not held["in_prompt"]
        assert text not in [claim.text for claim in await robot.narrative.claims()]
        await operate(robot, "narrative approve", id=held["id"])
        with pytest.raises(BadInput, match="not waiting"):
            await operate(robot, "narrative approve", id=held["id"])
        return await entries(robot)

    listed = live(story)
    assert listed["My owner has called me funny."]["in_prompt"]
    assert not any("agree" in text for text in listed)


def test_a_reverted_entry_goes_at_once_and_does_not_come_back():
    async def story(robot):
        await tell(robot, "Thanks.", then_s=86_400)
        changes = collect(robot, StandingChanged)
        await operate(robot, "narrative revert", id=(await entries(robot))["My owner thanks me."]["id"])
        assert StandingChanged(urgent=True) in changes
        await tell(robot, "Thank you.")
        return await entries(robot)

    assert list(live(story)) == ["My owner talks to me in the morning."]


def test_what_another_mechanism_reverts_is_dropped_even_if_no_part_heard_of_it():
    async def grow(robot):
        await tell(robot, "Thanks.")
        await robot.store.write(
            lambda tx: tx.db.execute("INSERT INTO barred (text) VALUES ('My owner thanks me.')").close()
        )

    live(grow)
    assert list(live(entries)) == ["My owner talks to me in the morning."]


def test_like_entries_are_condensed_weekly_and_erasing_a_memory_takes_its_part_back(paths):
    async def story(robot):
        [first, *_] = await tell(robot, "You're zany.", "You're kind.", "My sister and my dog came round.")
        before = await entries(robot)
        assert len(before) == 5
        for held in (entry for entry in before.values() if entry["state"] == "held"):
            await operate(robot, "narrative approve", id=held["id"])
        await a_week_passes()
        condensed = await entries(robot)
        await robot.memory.forget([first])
        assert not any(
            b"zany" in file.read_bytes() for file in paths.store.parent.glob(f"{paths.store.name}*")
        )
        return condensed, await entries(robot), await robot.store.read(ledger.totals)

    condensed, after, totals = live(story)
    assert "My owner tells me about their sister and dog." in condensed
    assert "My owner has called me zany and kind." in condensed and len(condensed) == 3
    assert "My owner has called me kind." in after
    assert totals["condensing"] == {"chance": 1, "ran": 1, "condensed": 2}


def test_a_person_can_erase_one_entry_or_all_and_they_stay_erased():
    async def story(robot):
        await tell(robot, "Thanks.", "Good night.")
        await operate(robot, "narrative forget", id=(await entries(robot))["My owner thanks me."]["id"])
        assert len(await entries(robot)) == 2
        with pytest.raises(BadInput, match="no entry 99"):
            await operate(robot, "narrative forget", id=99)
        assert await operate(robot, "narrative erase") == {"erased": 2}

    async def after_a_restart(robot):
        await a_week_passes()
        return await operate(robot, "narrative", history=True)

    live(story)
    assert live(after_a_restart) == {"entries": [], "gone": [], "history": True}
