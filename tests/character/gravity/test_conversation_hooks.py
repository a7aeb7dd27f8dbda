"""A conversation's start and end."""

import asyncio
import shlex
from datetime import timedelta
from pathlib import Path

import pytest

from potato.conversation.farewells import is_farewell
from potato.core.config.loading import load_config
from potato.core.errors import BadInput
from potato.core.virtual_time import VirtualClock
from potato.runtime.wiring.conversations import Conversations
from tests.support import START, config, live, wait_until


@pytest.fixture
def log(tmp_path):
    return tmp_path / "hooks seen.txt"


@pytest.fixture
def hooked(log):
    told = "$POTATO_HOOK $POTATO_HOOK_REASON $POTATO_HOOK_CONVERSATION $POTATO_HOOK_TURNS"
    command = shlex.join(["sh", "-c", f'echo {told} >> "$0"', str(log)])
    return config(gravity={"on_conversation_start": [command], "on_conversation_end": [command]})


def test_a_goodbye_or_a_silence_ends_it_and_the_owners_commands_run(hooked, log):
    async def story(robot):
        for text, wait_s in ("Hello.", 299), ("Nice day.", 1), ("Right, bye.", 1), ("Me again.", 301):
            await robot.talk.turn(text)
            await asyncio.sleep(wait_s)
        assert robot.status()["conversation"] == {"number": 2, "turns": 1, "open": False}

    live(story, settings=hooked)
    assert log.read_text().splitlines() == [
        "start new 1 0",
        "end goodbye 1 3",
        "start new 2 0",
        "end silence 2 1",
    ]


def test_a_restart_resumes_it_unless_it_has_gone_cold(hooked, log):
    for minutes in 0, 1, 60:
        clock = VirtualClock(START + timedelta(minutes=minutes))
        live(lambda robot: robot.talk.turn("Hello."), clock=clock, settings=hooked)
    assert log.read_text().splitlines() == [
        *("start new 1 0", "end shutdown 1 1"),
        *("start resumed 1 1", "end shutdown 1 2"),
        *("start new 2 0", "end shutdown 2 1"),
    ]


def test_one_that_a_power_cut_left_open_is_ended_at_the_next_boot(hooked, log, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Conversations, "stop", lambda _: asyncio.sleep(0))
        live(lambda robot: robot.talk.turn("Hello."))
    live(lambda _: asyncio.sleep(1), settings=hooked)
    assert log.read_text() == "end power cut 1 1\n"


def test_a_command_gets_no_shell_and_nobodys_words(log, tmp_path):
    command = shlex.join(["sh", "-c", '(env; echo "$@") > "$0"', str(log)]) + " $HOME ; *"

    async def story(robot):
        await robot.talk.turn(f"Marzipan $(touch {tmp_path}/made)")
        await asyncio.sleep(1)

    live(story, settings=config(gravity={"on_conversation_start": [command]}))
    assert log.read_text().endswith("\n$HOME ; *\n") and "Marzipan" not in log.read_text()
    assert not (tmp_path / "made").exists()


def test_a_command_that_hangs_fails_or_is_missing_is_a_fault_and_the_reply_is_given(log):
    hangs = shlex.join(["sh", "-c", 'sleep 60 & echo $! > "$0"; wait', str(log)])
    settings = config(gravity={"on_conversation_start": [hangs, "false", "./no-such"], "hook_timeout_s": 1})

    async def story(robot):
        assert (await robot.talk.turn("Hello.")).reply
        await asyncio.sleep(1)
        return [fault.problem.partition("_start ")[2] for fault in robot.faults.active.values()]

    assert live(story, settings=settings) == [
        "was stopped after 1 s.",
        "exited with 1.",
        "could not be run: No such file or directory.",
    ]
    child = Path(f"/proc/{log.read_text().strip()}/cmdline")
    wait_until(lambda: not child.exists() or not child.read_bytes(), timeout_s=30)


@pytest.mark.parametrize("command", ["echo 'open", " "])
def test_a_command_that_cannot_be_split_is_refused_by_its_key(paths, command):
    paths.config.write_text(f'[gravity]\non_conversation_end = ["{command}"]\n')
    with pytest.raises(BadInput, match="on_conversation_end"):
        load_config(paths.config)


def test_farewells_are_told_from_talk_of_them():
    closing = [
        "Bye!",
        "ok good night potato",
        "See you tomorrow.",
        "I'm off to work.",
        "Thanks, that's all.",
        "Gotta go",
    ]
    going_on = [
        "I had a good night.",
        "Nice to see you back.",
        "I said goodbye to her.",
        "I have to go shopping.",
    ]
    assert all(map(is_farewell, closing)) and not any(map(is_farewell, [*going_on, "Is that all?"]))
