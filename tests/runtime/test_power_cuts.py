"""kill -9 at seeded moments of talking, falling and backing up. POTATO_TEST_POWER_CUTS=200 runs more."""

import itertools
import os
import random
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from potato.core.errors import PotatoError
from potato.memory import backups, connection, recovery
from potato.runtime import client
from tests.support import POTATO, potato_json, service, wait_until

CUTS_A_LIFE = 5
LIVES = -(-int(os.environ.get("POTATO_TEST_POWER_CUTS", CUTS_A_LIFE)) // CUTS_A_LIFE)
# Loading the LLM takes most of a round. Without it a turn makes the same writes, and far more often.
WITHOUT_LLM = [
    sys.executable,
    "-c",
    "import functools, potato.cli.main as cli, potato.rig.real_time as rig\n"
    "rig.Robot = functools.partial(rig.Robot, llm=False)\n"
    "cli.main()",
]


@dataclass
class Acknowledged:
    texts: list[str] = field(default_factory=list)
    backups: list[Path] = field(default_factory=list)
    trauma_peak: float = 0.0


def live_until_cut(paths, scenario, command, known, must_come_first, delay_s):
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
        """Gives whatever ended it."""
        with suppress(client.NotRunning):
            try:
                for number in itertools.count():
                    activity(number)
            except (PotatoError, ValueError) as error:
                return str(error)
        return "did not answer"

    with (
        ThreadPoolExecutor() as pool,
        service("--rig", scenario, command=command, stdout=subprocess.DEVNULL) as robot,
    ):
        activities = [pool.submit(keep_on, activity) for activity in (talk, back_up, watch_fears)]
        wait_until(lambda: must_come_first() or any(activity.done() for activity in activities))
        time.sleep(delay_s)
        assert [activity.result() for activity in activities if activity.done()] == []
    assert robot.returncode == -9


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
    for backup in kept:
        backups.stage(backup.path, scratch / backup.path.name)


@pytest.mark.model
@pytest.mark.parametrize("life", range(LIVES))
def test_nothing_acknowledged_is_lost_to_a_power_cut(paths, tmp_path, life, record_property):
    chance, known, scenario = random.Random(life), Acknowledged(), tmp_path / "fall.toml"
    for cut in range(CUTS_A_LIFE):
        # Each fall is longer than the last, so each has a higher peak to write.
        scenario.write_text(f'level = "readings"\n[[step]]\nat = "0s"\ndrop = {0.32 + 0.06 * cut:.2f}\n')
        said, last = len(known.texts), cut == CUTS_A_LIFE - 1
        live_until_cut(
            paths,
            scenario,
            POTATO if last and life % 4 == 0 else WITHOUT_LLM,
            known,
            # The last cut waits for all three, so that even on a slow machine there is something to lose.
            lambda: not last or (len(known.texts) > said and known.backups and known.trauma_peak),  # noqa: B023
            chance.uniform(0, 2),
        )
        assert_nothing_lost(paths, known, tmp_path / "copies")

    assert known.texts[-1] in [
        m["text"] for m in potato_json("memory", "search", known.texts[-1])["memories"]
    ]
    assert potato_json("status")["traumas"] == 1
    record_property("memories", len(known.texts))
    record_property("backups", len(known.backups))
