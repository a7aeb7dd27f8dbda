"""The real process: its socket, its signals and systemd's protocol."""

import asyncio
import os
import pty
import signal
import socket
import subprocess
import threading
import uuid

import pytest

from potato.core.clock import SystemClock
from potato.core.events import Fault
from potato.runtime.robot import Robot
from potato.runtime.serving import heartbeat
from potato.runtime.serving.notify import Notifier
from tests.support import collect, config, live, potato, potato_json, service, wait_until

pytestmark = pytest.mark.usefixtures("no_models")


@pytest.fixture
def no_models(monkeypatch, tmp_path):
    monkeypatch.setenv("POTATO_MODELS_DIR", str(tmp_path / "no-models"))


@pytest.fixture(params=["path", "abstract"])
def systemd(request, tmp_path):
    """The manager's end of the notify socket, and the environment that names it."""
    name = str(tmp_path / "n") if request.param == "path" else f"@potato-{uuid.uuid4().hex}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(name.replace("@", "\0"))
        manager.settimeout(120)
        yield manager, {"NOTIFY_SOCKET": name, "WATCHDOG_USEC": "200000"}


def test_a_service_is_ready_without_its_models_feeds_the_watchdog_and_stops_cleanly(systemd, paths):
    manager, env = systemd
    with service(env=os.environ | env, stdin=subprocess.PIPE) as process:
        process.stdin.close()  # a service takes no notice
        assert [manager.recv(64) for _ in range(4)] == [b"READY=1"] + 3 * [b"WATCHDOG=1"]
        manager.setblocking(False)
        assert potato_json("status")["running"]
        waiting(manager)
        process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 0
    assert waiting(manager)[-1] == b"STOPPING=1"
    assert not paths.socket.exists()


def waiting(manager):
    messages = []
    try:
        while True:
            messages.append(manager.recv(64))
    except BlockingIOError:
        return messages


def test_a_hung_loop_stops_feeding_the_watchdog(systemd):
    manager, env = systemd
    manager.setblocking(False)

    async def story(robot):
        robot.spawn(heartbeat.beat(robot, Notifier(env)), "heartbeat")
        await asyncio.sleep(0.25)
        assert waiting(manager) == 3 * [b"WATCHDOG=1"]
        threading.Event().wait(0.5)
        assert waiting(manager) == []

    live(story)


def test_the_watchdog_of_another_process_is_left_alone():
    assert Notifier({"WATCHDOG_USEC": "1000000", "WATCHDOG_PID": str(os.getpid() + 1)}).watchdog_s is None


def test_a_hung_model_is_reported_while_the_loop_lives_on(paths):
    async def main():
        async with Robot(config(), paths, SystemClock(), llm=False).running() as robot:
            faults, unstuck = collect(robot, Fault), threading.Event()
            robot.spawn(heartbeat.beat(robot, Notifier({"WATCHDOG_USEC": "20000"})), "heartbeat")
            stuck = robot.worker("slow model", patience_s=0.05).run(unstuck.wait)
            while "slow model thread" not in robot.faults.active:
                await asyncio.sleep(0.01)
            unstuck.set()
            await stuck
            while "slow model thread" in robot.faults.active:
                await asyncio.sleep(0.01)
        return [fault.problem for fault in faults if fault.part == "slow model thread"]

    assert asyncio.run(main()) == ["The slow model has stopped answering."]


def test_a_second_run_is_refused_and_the_first_is_unharmed():
    with service():
        second = potato("run", "--agent", "potato")
        assert (second.returncode, "already running" in second.stderr) == (1, True)
        assert len(second.stderr.splitlines()) == 2
        assert potato_json("status")["running"]
        assert potato_json("status", "--agent", "other")["others_running"] == ["potato"]


def test_after_a_kill_the_stale_socket_is_in_nobodys_way(paths):
    with service():
        potato_json("memory", "add", "The cat is called Biscuit.")
    assert paths.socket.exists()
    assert potato_json("memory", "list")["memories"][0]["text"] == "The cat is called Biscuit."
    with service():
        assert potato_json("status")["running"]


def test_a_home_too_deep_for_a_socket_address_works(monkeypatch, tmp_path):
    monkeypatch.setenv("POTATO_HOME", str(tmp_path / ("deep" * 40)))
    with service():
        assert wait_until(lambda: potato_json("status")["running"])


def test_files_are_carried_to_the_service_and_back(tmp_path, paths):
    export, broken = tmp_path / "out.jsonl", tmp_path / "broken.jsonl"
    broken.write_text("{\n")
    with service():
        potato_json("memory", "add", "The cat is called Biscuit.")
        assert str(export) in potato("memory", "export", export).stdout
        refusal = potato("memory", "import", broken)
    assert "Biscuit" in export.read_text()
    assert (refusal.returncode, "exchange-" in refusal.stderr) == (2, False)
    assert not list(paths.state.glob("exchange-*"))


def test_a_terminal_is_shown_what_is_said_from_elsewhere_and_not_its_own_lines_again():
    keyboard, terminal = pty.openpty()
    with service(stdin=terminal, stdout=subprocess.PIPE, text=True) as process:
        potato_json("say", "What can you do?")
        os.write(keyboard, b"What time is it?\n\x04")
        shown = process.communicate(timeout=120)[0].splitlines()
    os.close(keyboard)
    os.close(terminal)
    assert [line for line in shown if line.startswith("You: ")] == ["You: What can you do?"]
    assert shown[-1].startswith("Potato: ") and "I can chat" not in shown[-1]
