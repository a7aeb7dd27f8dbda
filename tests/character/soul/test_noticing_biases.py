"""The Bias Log, in the running robot."""

import asyncio
import json

import pytest

from potato.character.biases.naming import Form
from potato.core.errors import BadInput
from potato.core.timekeeper import DAY_S
from potato.memory import erasure, importance, memories
from tests.character.soul.habits import BLAND, HOUR_S, NOTE, SEA, awaken, biases, chat, in_files, totals
from tests.support import live, operate


def test_a_look_waits_for_the_hour_and_three_new_exchanges_and_reads_only_those(script):
    async def story(robot):
        await awaken(robot)
        await chat(robot, 2)
        await robot.talk.turn("Busy, busy.")
        await asyncio.sleep(HOUR_S / 2)
        assert not script.shown
        await asyncio.sleep(HOUR_S / 2)
        [bias] = await biases(robot)
        assert bias["listing"] == "[preference] I tend to bring up the sea. (strength: 0.40, detected 1x)"
        assert [each["quote"] for each in bias["evidence"]] == list(SEA)
        await chat(robot, 12)
        assert list(map(len, script.shown)) == [3, 3, 3, 4]
        await asyncio.sleep(DAY_S)
        assert (await totals(robot, "biases"))["chance"] == 2

    live(story)


def test_a_bias_keeps_five_quotes_and_recall_follows_their_edges_both_ways(script):
    async def story(robot):
        await awaken(robot)
        script.form = Form(("bring up",), " the sea.")
        await chat(robot, 4)
        await chat(robot, 3, "Such a tiresome dishwasher.")
        [bias] = await biases(robot)
        assert (bias["detections"], bias["strength"]) == (2, 0.8)  # though code and the model both saw it
        linked = (await operate(robot, "memory show", id=bias["id"]))["linked"]
        assert (
            [each["id"] for each in linked]
            == [each["memory"] for each in bias["evidence"]]
            == [3, 4, 6, 7, 8]
        )

        async def found(query):
            return {
                each["id"]: each for each in (await operate(robot, "memory search", query=query))["memories"]
            }

        forth, back = await found("tiresome dishwasher"), await found("I tend to bring up the sea")
        assert (forth[bias["id"]]["kind"], forth[bias["id"]]["relevance"]) == ("bias", 0.6)
        assert back[8]["relevance"] == 0.6 and 1 not in back

    live(story)


def test_a_note_that_reaches_a_reply_reinforces_and_so_does_a_detection_without_it(script):
    async def story(robot):
        await awaken(robot)
        await chat(robot)
        await chat(robot)
        assert await totals(robot, "reinforcement") == {"chance": 1, "ran": 1, "seen afresh": 1}
        [bias] = await biases(robot)
        robot.talk.prepare("Waves and the seaside!")
        await asyncio.sleep(60)
        await chat(robot, said="Oceans, waves and beaches!")
        assert script.notes == [""] * 6 + [NOTE] * 3
        [bias] = await biases(robot)
        assert (bias["detections"], bias["reinforcements"]) == (3, 4)

    live(story)


def test_an_acknowledged_bias_is_still_counted_but_shapes_nothing(script):
    async def story(robot):
        await awaken(robot)
        await chat(robot)
        await operate(robot, "biases acknowledge", id=4)
        await chat(robot, said="Oceans, waves and beaches!")
        [bias] = await biases(robot)
        assert (bias["status"], bias["detections"], bias["momentum"]) == ("acknowledged", 2, None)
        assert not any(script.notes)
        assert (await operate(robot, "memory show", id=4))["memories"][0]["importance"] == 0.001
        with pytest.raises(BadInput, match="no bias 1"):
            await operate(robot, "biases acknowledge", id=1)

    live(story)


def test_a_bias_retires_after_sixty_days_unseen_and_a_detection_revives_it(script):
    async def story(robot):
        await awaken(robot)
        await chat(robot)
        statuses = []
        for wait in (asyncio.sleep(59 * DAY_S), asyncio.sleep(DAY_S), chat(robot)):
            await wait
            statuses += [bias["status"] for bias in await biases(robot)]
        assert statuses == ["active", "retired", "active"]

    live(story)


def test_one_look_names_at_most_three(script):
    async def story(robot):
        await awaken(robot)
        script.replies = ("Think of the jam, the moon, the violin and the tractor.",)
        await chat(robot)
        assert len(await biases(robot)) == 3

    live(story)


@pytest.mark.parametrize(("rest", "outcome"), [("", "malformed"), (" trains.", "unproven")])
def test_a_bad_form_changes_nothing_and_is_counted(script, rest, outcome):
    async def story(robot):
        await awaken(robot)
        script.replies, script.form = BLAND, Form(("bring up",), rest)
        await chat(robot)
        assert not await biases(robot)
        assert await totals(robot, "bias forms") == {outcome: 1}

    live(story)


def test_what_code_said_is_no_evidence(script):
    async def story(robot):
        await awaken(robot)
        await robot.talk.turn("I live by the sea.")
        assert all("the sea" in reply for reply in await chat(robot, 4, "Where do I live?"))
        assert not await biases(robot)

    live(story)


def test_a_bias_is_not_faded_pruned_or_imported(script, tmp_path):
    file = tmp_path / "export.jsonl"

    async def story(robot):
        await awaken(robot)
        await chat(robot)
        await operate(robot, "memory export", file=file)
        assert json.loads(file.read_text().splitlines()[-1])["kind"] == "bias"
        await robot.store.write(lambda tx: (importance.decay(tx), erasure.prune(tx, 0)))
        [left] = await robot.store.read(lambda db: memories.latest(db, 9))
        assert (left.kind, left.importance) == ("bias", 0.03)
        await operate(robot, "memory forget", ids=[left.id])
        imported = await operate(robot, "memory import", file=file)
        assert (imported["imported"], imported["left_out"]) == ({"memories": 3, "facts": 0, "fears": 0}, 1)

    live(story)


def test_forgetting_takes_the_quotes_since_and_a_bias_that_holds_the_words(script, paths):
    async def story(robot):
        await awaken(robot)
        await operate(robot, "memory add", text="Zanzibar was marvellous.")
        script.replies = ("Think of the sea, and of Zanzibar.",)
        await chat(robot)
        assert {bias["target"] for bias in await biases(robot)} == {"the sea", "Zanzibar"}
        await operate(robot, "memory forget", ids=[1])
        assert [bias["target"] for bias in await biases(robot)] == ["the sea"]
        assert not in_files(paths, "zanzibar")
        await operate(robot, "memory forget", ids=[2, 3, 4])
        assert not await biases(robot)

    live(story)
