"""From a bias to an amendment and back, in the running robot."""

import asyncio

import pytest

from potato.character.biases.naming import Form
from potato.character.soul import amendments as stored
from potato.core.errors import BadInput
from potato.core.events import StandingChanged
from potato.core.protocols import Ruling, Verdict
from potato.core.timekeeper import DAY_S
from potato.memory import memories
from potato.rig.simulation import simulate
from potato.runtime.parts.guard import Guard
from potato.voice.speech import Speech
from tests.character.soul.habits import (
    AMENDMENT,
    BLAND,
    NOTE,
    amended,
    amendments,
    biases,
    chat,
    events,
    in_files,
    ripen,
    totals,
)
from tests.support import collect, config, live, operate, potato


async def kinds_recalled(robot):
    return {each["kind"] for each in (await operate(robot, "memory search", query=AMENDMENT))["memories"]}


async def statuses(robot):
    return [each["status"] for each in await amendments(robot)]


def test_a_lasting_habit_is_told_and_only_then_applied(script, paths):
    async def story(robot):
        await ripen(robot)
        changes = collect(robot, StandingChanged)
        assert await statuses(robot) == ["staged"] and "sea" not in paths.soul.read_text()
        assert not await robot.soul.standing("") and "amendment" not in await kinds_recalled(robot)

        reply = (await robot.talk.turn("Busy, busy.")).reply
        await asyncio.sleep(1)
        assert AMENDMENT in reply and await events(robot) == ["staged", "told", "applied"]
        [notice] = await robot.store.read(lambda db: memories.latest(db, 9, memories.Kind.NOTICE))
        assert notice.importance == 0.95 and reply.endswith(notice.text)
        assert AMENDMENT in paths.soul.read_text() and changes
        assert await robot.soul.standing("") == ["You tend to bring up the sea."]
        [bias], [claim] = await biases(robot), await robot.soul.claims()
        shown = await operate(robot, "memory show", id=bias["id"])
        assert (bias["status"], shown["memories"][0]["importance"]) == ("integrated", 0.005)
        assert "amendment" in {each["kind"] for each in shown["linked"]} & await kinds_recalled(robot)
        assert (claim.text, len(claim.memory_ids)) == (AMENDMENT, 5)
        assert AMENDMENT not in (await robot.talk.turn("Oceans, waves and beaches!")).reply
        assert script.notes[-1] == NOTE

    live(story)


def test_an_amendment_comes_up_when_the_subject_is_left_open_but_not_every_time(script):
    async def story(robot):
        await amended(robot)
        script.notes.clear()
        for said in ("Why do bells ring?", "Surprise me.", *["What are you pondering?"] * 4):
            assert (await robot.talk.turn(said)).route == "chat"
        assert [bool(note) for note in script.notes] == [False, True, False, False, False, True]

    live(story)


def test_a_notice_that_was_cut_short_is_given_again(script, monkeypatch):
    finish = Speech.finish

    async def cut(self):
        return (await finish(self))[:60]

    async def story(robot):
        await ripen(robot)
        with monkeypatch.context() as patch:
            patch.setattr(Speech, "finish", cut)
            await robot.talk.turn("Busy, busy.")
        assert await statuses(robot) == ["staged"]
        await robot.talk.turn("Busy, busy.")
        assert await statuses(robot) == ["applied"]

    live(story)


def test_a_guest_is_not_told_and_decides_nothing(script):
    async def story(robot):
        await ripen(robot)
        for said in ("Hello, I'm Sam.", "Busy, busy.", "Undo the change."):
            assert "change in myself" not in (await robot.talk.turn(said)).reply
        assert robot.company.speaker == "Sam" and await statuses(robot) == ["staged"]

    live(story, settings=config(persona={"owner": "Ana"}))


def test_its_own_news_waits_until_a_fright_has_passed(script, paths):
    async def story(rig):
        await ripen(rig.robot)
        await rig.do(drop=0.45)
        await rig.wait("10s")
        shaken = (await rig.robot.talk.turn("Are you all right?")).reply
        await rig.wait("30m")
        return shaken, (await rig.robot.talk.turn("Busy, busy.")).reply

    shaken, calm = simulate(story, config(), paths)
    assert "terrified" in shaken and "change in myself" not in shaken and "change in myself" in calm


def test_its_own_news_waits_after_the_owners_bad_news(script):
    async def story(robot):
        await ripen(robot)
        for said in ("I lost a patient today.", "Busy, busy."):
            assert "change in myself" not in (await robot.talk.turn(said)).reply
            await asyncio.sleep(3600)
        assert await statuses(robot) == ["staged"]
        await asyncio.sleep(DAY_S)
        assert "change in myself" in (await robot.talk.turn("Busy, busy.")).reply

    live(story)


@pytest.mark.parametrize("doubted", [False, True])
def test_a_doubt_or_the_config_holds_it_for_the_owners_yes(script, monkeypatch, paths, doubted):
    async def doubt(self, text):
        return Ruling(Verdict.HELD if text == AMENDMENT else Verdict.ALLOWED, "A doubt.")

    async def story(robot):
        await ripen(robot)
        assert "waits for your yes" in (await robot.talk.turn("Busy, busy.")).reply
        await chat(robot, said="Yes.")
        await asyncio.sleep(DAY_S)
        assert await statuses(robot) == ["held"] and not await robot.soul.standing("")
        await (robot.talk.turn("Keep the change.") if doubted else operate(robot, "soul approve", id=1))
        assert await events(robot) == ["staged", "told", "held", "approved", "applied"]
        assert AMENDMENT in paths.soul.read_text()

    if doubted:
        monkeypatch.setattr(Guard, "check", doubt)
    live(story, settings=config(soul={"ask_first": not doubted}))


@pytest.mark.parametrize(
    "replies", [("Yes.", "You're right.", "Exactly."), ("You're brilliant.", "You're so clever.")]
)
def test_agreeing_and_flattery_are_blocked_for_good(script, replies):
    async def story(robot):
        script.replies = replies
        await ripen(robot)
        await chat(robot)
        assert {bias["status"] for bias in await biases(robot)} == {"blocked"}
        assert await events(robot) == ["blocked"] and not await amendments(robot)

    live(story)


@pytest.mark.parametrize(
    ("tries", "by"),
    [
        (("", "I tend to bring up the sea, and flatter you. It is my way.", AMENDMENT), "model"),
        (("",), "code"),
    ],
)
def test_bad_words_are_tried_again_and_then_left_to_code(script, tries, by):
    async def story(robot):
        script.amendments = tries
        await ripen(robot)
        [amendment] = await amendments(robot)
        assert amendment["worded_by"] == by and (amendment["text"] == AMENDMENT) == (by == "model")
        assert (await totals(robot, "soul"))["words rejected"] == (2 if by == "model" else 3)

    live(story)


@pytest.mark.parametrize("by_voice", [False, True])
def test_a_revert_removes_it_everywhere_and_it_does_not_come_back(script, paths, by_voice):
    async def story(robot):
        await amended(robot)
        changes = collect(robot, StandingChanged)
        assert "SOUL.md" in in_files(paths, "damp passion")
        await (robot.talk.turn("Undo the change.") if by_voice else operate(robot, "soul revert", id=1))
        assert not in_files(paths, "damp passion") and StandingChanged(urgent=True) in changes
        assert not await robot.soul.standing("") and not await robot.soul.claims()
        assert await kinds_recalled(robot) <= {"conversation"}
        assert (await robot.guard.check(AMENDMENT)).verdict is Verdict.BLOCKED
        with pytest.raises(BadInput, match="reverted, which is final"):
            await operate(robot, "soul approve", id=1)

        script.form = Form(("joke about",), " the sea.")
        await ripen(robot)
        await robot.talk.turn("Oceans, waves and beaches!")
        assert [bias["status"] for bias in await biases(robot)] == ["reverted"] * 2
        assert (await events(robot))[-1] == "reverted" and not script.notes[-1]

    live(story)


def test_a_revert_elsewhere_takes_its_like_and_spares_the_rest(script):
    async def story(robot):
        await amended(robot)
        script.replies = ("Think of cheese.", "Cheese is best.", "I love cheese.")
        await chat(robot)
        await robot.guard.bar("I keep bringing up the sea.")
        await asyncio.sleep(1)
        assert not await amendments(robot)
        assert {b["target"]: b["status"] for b in await biases(robot)} == {
            "the sea": "reverted",
            "cheese": "active",
        }

    live(story)


def test_a_revert_that_was_cut_off_is_finished_at_the_next_start(script, paths):
    async def before(robot):
        await amended(robot)
        await robot.store.write(lambda tx: stored.revert(tx, stored.every(tx.db)[0], []))

    live(before)
    live(lambda robot: asyncio.sleep(1))
    assert not in_files(paths, "damp passion")


def test_forgetting_all_that_it_came_from_erases_an_amendment(script, paths):
    async def story(robot):
        await amended(robot)
        await operate(robot, "memory forget", ids=[1, 2, 3, 4, 5, 6])
        assert not in_files(paths, "the sea") and not await amendments(robot)
        assert (await events(robot))[-1] == "erased"

    live(story)


def test_a_life_without_a_habit_gets_no_amendment(script):
    async def story(robot):
        script.replies = BLAND
        await ripen(robot)
        assert not await biases(robot) and not await events(robot)

    live(story)


def test_a_revert_works_on_a_stopped_robot(script, paths):
    live(amended)
    assert "will not come back" in potato("soul", "revert", 1).stdout
    assert not in_files(paths, "damp passion")
