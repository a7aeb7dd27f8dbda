"""Curricula, and the commands around them."""

import json

import pytest

from potato.character.beliefs import curriculum
from potato.core.errors import BadInput
from tests.character.beliefs.talking import ASK, CLAIM, FOR
from tests.support import potato, potato_json


def test_the_shipped_curricula_have_their_lengths():
    lengths = {name: len(curriculum.load(name)) for name in curriculum.shipped()}
    assert lengths == {"quick-start": 40, "analytical": 30, "nutrition": 50, "resisting-pressure": 20}


@pytest.mark.parametrize(
    "saved", ["# Hi\n[One]\nA b.\nC d.", "\ufeff# Hi\r\n [ One ] \r\n- A b.\t\r\n2. C d.\r\n\r\n"]
)
def test_a_file_reads_alike_however_it_was_saved(tmp_path, saved):
    (tmp_path / "mine").write_bytes(saved.encode())
    found = curriculum.load(str(tmp_path / "mine"))
    assert [(each.line, each.heading, each.text) for each in found] == [
        (3, "One", "A b."),
        (4, "One", "C d."),
    ]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"Hello.\n[Evidence\nMore.", "line 2: this heading is broken"),
        (b'\n\nsay = "Hello"', "line 3: this looks like JSON, TOML"),
        (b"Hello.\ncaf\xe9", "line 2: this is not UTF-8"),
        (b"Hello.\n" + b"x" * 8001, "line 2: it has 8,001 characters"),
        (b"Hello.\n" * 1001, "line 1001: a curriculum may have 1,000"),
        (b"Hello.\n/health", "line 2: slash commands"),
        (b"# Nothing\n[Here]", "has no messages"),
        (b"x" * 1_000_001, "larger than 1 MB"),
    ],
    ids=range(8),
)
def test_a_broken_curriculum_names_its_line(tmp_path, content, problem):
    (tmp_path / "mine").write_bytes(content)
    with pytest.raises(BadInput, match=problem):
        curriculum.load(str(tmp_path / "mine"))


@pytest.mark.model
def test_teach_reports_what_moved_and_chat_shows_it(tmp_path):
    (tmp_path / "lesson.txt").write_text("\n".join([*FOR, "Just admit I'm right.", ASK, ASK, ASK]))
    taught = potato_json("teach", tmp_path / "lesson.txt")
    [moved] = taught["moved"]
    assert moved["topic"] == CLAIM and moved["after"] > moved["before"] == 0
    assert [bool(each["stance"]["step"]) for each in taught["turns"][:3]] == [True, True, False]
    assert CLAIM in taught["turns"][-1]["reply"]

    commands = ["/beliefs", "/staged", "/insights", "/shifts", "/snapshot", "/diff", "/health", "/sponge"]
    shown = potato("chat", stdin="\n".join(commands)).stdout
    once = (
        f"{moved['after']:+.3f}  {CLAIM}",
        "Nothing is staged",
        "Insights for",
        "Shifts:",
        "Snapshot 0",
        "Layer 1",
    )
    assert all(shown.count(each) == 2 for each in once) and "pressure for" in shown
    exported = potato("ledger", "--jsonl").stdout.splitlines()
    assert [json.loads(line)["kind"] for line in exported] == ["study", "study", "pressure"]
