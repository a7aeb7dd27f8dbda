"""kill -9 at seeded moments of talking, falling and backing up. POTATO_TEST_POWER_CUTS=200 runs more."""

import itertools
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from potato.memory import backups, connection, recovery
from potato.runtime.serving import client
from tests.support import potato_json, service, wait_until

CUTS_A_LIFE = 10
LIVES = -(-int(os.environ.get("POTATO_TEST_POWER_CUTS", CUTS_A_LIFE)) // CUTS_A_LIFE)


@dataclass
class Acknowledged:
    texts: list[str] = field(default_factory=list)
    backups: list[Path] = field(default_factory=list)
    trauma_peak: float = 0.0


@contextmanager
def forked(forker, paths):
    print(file=forker.stdin, flush=True)
    pid = int(forker.stdout.readline())
    try:
        wait_until(lambda: client.is_running(paths.socket))
        yield
    finally:
        os.kill(pid, signal.SIGKILL)
    assert int(forker.stdout.readline()) == -signal.SIGKILL


def live_until_cut(paths, robot, known, must_come_first, delay_s):
    """Leaving `robot` kills it."""

    def ask(name, **arguments):
        return client.request(paths.socket, name, arguments)

    def talk(number):
        text = f"Note {len(known.texts)}: I put marble {number} in the jar."
        ask("memory add" if number % 2 else "say", text=text)
        known.texts.append(text)

    def back_up(_):
        known.backups.append(Path(ask("backup")["path"]))

    def watch_fears(_):
        peaks = [fear["peak"] for fear in ask("fears")["fears"] if fear["trauma"]]
        known.trauma_peak = max([known.trauma_peak, *peaks])
        time.sleep(0.02)

    def keep_on(activity):
        for number in itertools.count():
            activity(number)

    with ThreadPoolExecutor() as pool, robot:
        activities = [pool.submit(keep_on, activity) for activity in (talk, back_up, watch_fears)]
        wait_until(lambda: must_come_first() or any(activity.done() for activity in activities))
        time.sleep(delay_s)
        assert [activity.exception() for activity in activities if activity.done()] == []


def assert_nothing_lost(paths, known, scratch):
    """On copies, so that the next start meets the files just as the cut left them."""
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    for suffix in ("", "-wal"):
        with suppress(FileNotFoundError):
            shutil.copy(f"{paths.store}{suffix}", scratch)
    with closing(connection.connect(scratch / paths.store.name)) as db:
        assert db.pragma("integrity_check") == "ok"
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        assert set(known.texts) <= {text for (text,) in db.execute("SELECT text FROM memories")}
        assert db.execute("SELECT total(peak) FROM fears WHERE trauma AND floor > 0").get >= known.trauma_peak
    assert recovery.set_aside(paths) == []

    kept = backups.listed([paths.backups], paths.agent)
    assert not known.backups or kept[0].path.name >= known.backups[-1].name
    for backup in kept[:2]:  # a cut can have touched only the newest
        backups.stage(backup.path, scratch / backup.path.name)


@pytest.mark.model
@pytest.mark.parametrize("life", range(LIVES))
def test_nothing_acknowledged_is_lost_to_a_power_cut(paths, tmp_path, life):
    chance, known, scenario = random.Random(life), Acknowledged(), tmp_path / "fall.toml"
    line = [sys.executable, Path(__file__).with_name("forking.py"), "run", "--rig", scenario]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as forker:
        for cut in range(1, CUTS_A_LIFE + 1):
            # Each fall is longer than the last, so each has a higher peak to write.
            scenario.write_text(f'level = "readings"\n[[step]]\nat = "0s"\ndrop = {0.29 + 0.03 * cut:.2f}\n')
            last = cut == CUTS_A_LIFE

            def under_way(cut=cut, last=last, said=len(known.texts)):  # noqa: B008
                """The first cut waits for nothing. The last makes sure that there was something to lose."""
                talking = len(known.texts) > said
                return cut == 1 or (talking and (not last or (known.backups and known.trauma_peak)))

            # Without the LLM a turn makes the same writes, and far more often, so it is seldom loaded.
            robot = service("--rig", scenario) if last and life % 5 == 0 else forked(forker, paths)
            live_until_cut(paths, robot, known, under_way, chance.uniform(0, 1.2))
            assert_nothing_lost(paths, known, tmp_path / "copies")

    found = potato_json("memory", "search", known.texts[-1])["memories"]
    assert known.texts[-1] in [memory["text"] for memory in found]
    assert potato_json("status")["traumas"] == 1
    print(f"{len(known.texts)} memories, {len(known.backups)} backups, a trauma of {known.trauma_peak}")
