import json

import pytest

from potato.conversation import facts
from potato.core.errors import BadInput
from potato.rig.simulation import simulate
from potato.sleep import diary
from tests.support import config, live, operate


async def whole(robot):
    listed = (await operate(robot, "memory list"))["memories"]
    return {
        "memories": [await operate(robot, "memory show", id=memory["id"]) for memory in listed],
        "facts": await robot.store.read(lambda db: (facts.current(db), facts.history(db, "me: name"))),
        "fears": await operate(robot, "fears"),
        "dreams": [(d["text"], d["nightmare"]) for d in (await operate(robot, "dreams"))["dreams"]],
    }


@pytest.mark.model
def test_an_export_imports_to_the_same_life_and_only_once(paths, tmp_path):
    file = tmp_path / "life.jsonl"

    async def story(rig):
        robot = rig.robot
        for text in (
            "I'm Ana.",
            "Actually it's Anna.",
            "I like tea.",
            "I like tea.",
            'A "line"\nand\u2028🥔.',
        ):
            await robot.memory.remember(text)
        await rig.do(drop=0.6)
        await rig.wait("2d")
        await robot.store.write(
            lambda tx: diary.write(tx, "I fell into tea.", [3, 6], 0.9, "model", leak=True)
        )
        before = await whole(robot)
        exported = (await operate(robot, "memory export", file=file))["exported"]
        await operate(robot, "reset")
        assert await operate(robot, "memory import", file=file) == {
            "imported": exported,
            "known": 0,
            "left_out": 0,
        }
        assert await whole(robot) == before and robot.fears.traumas()
        assert (await operate(robot, "memory import", file=file))["known"] == 8
        assert await whole(robot) == before
        assert "Anna" in (await robot.talk.turn("What is my name?")).reply
        return exported

    assert simulate(story, config(), paths) == {"memories": 7, "facts": 4, "fears": 1}
    assert not file.stat().st_mode & 0o077


def test_lines_written_by_hand_in_notepad_teach_facts_and_make_no_duplicates(tmp_path):
    file = tmp_path / "mine.jsonl"
    lines = [{"text": "My sister is called Maren."}, {"text": "We went to Whitby.", "time": "2027-02-19"}]
    file.write_text("\r\n\r\n".join(map(json.dumps, lines)), encoding="utf-8-sig")

    async def story(robot):
        return await operate(robot, "memory import", file=file), await operate(robot, "memory list")

    (first, _), (second, listed) = live(story), live(story)
    assert first["imported"]["facts"] >= 1 and (first["known"], second["known"]) == (0, 2)
    assert [memory["age_days"] for memory in listed["memories"]] == [10.375, 0]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": "cut o', "not JSON"),
        (b'{"text": "caf\xe9"}', "not UTF-8"),
        (b'["text"]', "not a JSON object"),
        (b'{"txet": "a", "text": "a"}', "unknown key txet"),
        (b'{"text": " "}', "text"),
        (b'{"text": "\\ud800"}', "text"),
        (b'{"text": "a", "speaker": "\\ud800"}', "speaker"),
        (b'{"text": "a", "importance": NaN}', "importance"),
        (b'{"text": "a", "time": "03/04/2027"}', "time"),
        (b'{"type": "belief"}', "type"),
        (b'{"type": "export", "format": 2, "lived_s": 0}', "format"),
        pytest.param(b"[" * 100_000, "nested", id="deep"),
        pytest.param(b" " * 2_000_000, "longer", id="long"),
    ],
)
def test_a_broken_line_is_named_and_changes_nothing(tmp_path, line, cause):
    file = tmp_path / "broken.jsonl"
    file.write_bytes(b'{"text": "I like tea."}\n\n' + line)

    async def story(robot):
        with pytest.raises(BadInput, match=f"broken.jsonl, line 3.*{cause}"):
            await operate(robot, "memory import", file=file)
        return (await operate(robot, "memory list"))["total"], await robot.store.read(facts.current)

    assert live(story) == (0, [])
