import asyncio
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import apsw
import numpy as np
import pytest

from potato.core.errors import BadInput, PotatoError
from potato.core.timekeeper import DAY_S
from potato.core.virtual_time import VirtualClock
from potato.memory import connection, ledger, memories, vectors
from potato.memory.connection import DiskFull
from tests.memory.harm import full_disk
from tests.support import START, live, operate, potato, potato_json


async def texts(robot):
    return [memory["text"] for memory in (await operate(robot, "memory list"))["memories"]]


def test_a_failed_write_leaves_no_change_no_ledger_row_and_no_saved_state():
    def change(tx):
        memories.add(tx, "Half done.")
        tx.save("half", True)
        raise ZeroDivisionError

    async def story(robot):
        robot.store.count("test", "chance")
        with pytest.raises(ZeroDivisionError):
            await robot.store.write(change)
        await robot.store.write(lambda tx: None)
        return await texts(robot), robot.store.saved("half"), await robot.store.read(ledger.totals)

    remembered, saved, totals = live(story)
    assert (remembered, saved, totals.get("memory"), totals["test"]) == ([], None, None, {"chance": 1})


def test_commits_are_synced_and_survive_a_kill():
    script = """if True:
        import os
        from tests.support import live
        async def story(robot):
            await robot.memory.remember("Said just before the cut.")
            assert await robot.store.read(lambda db: db.pragma("synchronous")) == 2
            cut = lambda tx: (tx.db.execute("DELETE FROM memories"), os.kill(os.getpid(), 9))
            await robot.store.write(cut)
        live(story)
    """
    killed = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2])
    assert killed.returncode == -signal.SIGKILL
    assert live(texts) == ["Said just before the cut."]


def test_only_the_owner_can_read_the_store_and_its_backups(paths):
    async def story(robot):
        await operate(robot, "backup")
        return {path.name: path.stat().st_mode & 0o077 for path in paths.state.rglob("*.db*")}

    modes = live(story)
    assert len(modes) == 4 and not any(modes.values())


def test_a_newer_store_is_refused_untouched(paths):
    live(lambda robot: robot.memory.remember("From the future."))
    with closing(apsw.Connection(str(paths.store))) as db:
        db.pragma("user_version", 999)
    before = {path: path.read_bytes() for path in paths.state.glob("store*")}
    done = potato("memory", "add", "hello")
    assert done.returncode == 1 and "newer version" in done.stderr
    assert {path: path.read_bytes() for path in paths.state.glob("store*")} == before


def test_a_later_migration_is_applied_once_and_a_broken_one_not_at_all(monkeypatch, tmp_path):
    live(lambda robot: robot.memory.remember("Kept."))
    script, shipped = tmp_path / "0900_next.sql", connection.migrations()
    monkeypatch.setattr(connection, "migrations", lambda: shipped | {900: script})
    script.write_text("DELETE FROM memories; CREATE TABLE next (x); NONSENSE;")
    with pytest.raises(apsw.SQLError):
        live(texts)
    script.write_text("CREATE TABLE next (x);")
    assert live(texts) == live(texts) == ["Kept."]


def test_a_vector_extension_that_does_not_load_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(connection, "vector_extension", lambda: tmp_path / "vec0")
    with pytest.raises(PotatoError, match="sqlite-vec extension does not load") as error:
        live(texts)
    assert "Reinstall" in error.value.hint


@pytest.mark.model
def test_recall_does_not_use_the_systems_sqlite():
    script = "import sys; sys.modules['sqlite3'] = None; from potato.cli.main import main; main()"
    potato_json("memory", "add", "My sister is called Maren.")
    command = [sys.executable, "-c", script, "memory", "search", "sibling"]
    assert "Maren" in subprocess.run(command, capture_output=True, text=True).stdout


def test_embedding_one_memory_twice_leaves_one_row():
    first, second = np.eye(64, dtype=np.float32)[:2]

    def change(tx):
        vectors.adopt(tx, "test", 64)
        row = [(memories.add(tx, "Twice."), "Twice.")]
        vectors.put(tx.db, row, [first])
        vectors.put(tx.db, row, [second])
        return tx.db.execute("SELECT embedding FROM vectors").fetchall()

    assert live(lambda robot: robot.store.write(change)) == [(second.tobytes(),)]


def test_a_full_disk_gives_a_short_error_and_loses_nothing():
    async def story(robot):
        await robot.memory.remember("Before.")
        with full_disk():
            for attempt in (robot.memory.remember("During."), operate(robot, "backup")):
                with pytest.raises(DiskFull, match="is full"):
                    await attempt
            assert await texts(robot) == ["Before."]
        await robot.memory.remember("After.")
        return await texts(robot)

    assert live(story) == ["After.", "Before."]
    with full_disk():
        assert live(texts) == ["After.", "Before."]


@pytest.mark.model
def test_clock_steps_harm_neither_the_order_of_memories_nor_their_decay():
    clock = VirtualClock(START)

    async def story(robot):
        for text, step_s in [("First.", -3600), ("Second.", 3 * DAY_S), ("Third.", 0)]:
            await robot.memory.remember(text)
            await asyncio.sleep(60)
            clock.step_wall(step_s)
            robot.timing.notice_step()
        await asyncio.sleep(600)
        return await robot.store.read(lambda db: memories.latest(db, 3)), robot.status()["sleeps"]

    found, sleeps = live(story, clock=clock)
    assert [memory.text for memory in found] == ["Third.", "Second.", "First."]
    assert [memory.lived_s for memory in found] == pytest.approx([120, 60, 0], abs=0.1)
    assert sleeps <= 1 and found[-1].importance >= 0.6 * 0.85


def test_lived_time_is_credited_with_trusted_downtime_and_never_runs_backwards():
    async def story(robot):
        await robot.store.write(lambda tx: None)
        return robot.time.lived()

    def boot(days, synced=True):
        return live(story, clock=VirtualClock(START.replace(day=10 + days), synced=synced)) / DAY_S

    assert [boot(0), boot(3), boot(-5), boot(20, synced=False)] == pytest.approx([0, 3, 3, 3], abs=0.001)


def test_the_ledger_folds_its_oldest_rows_into_totals(monkeypatch):
    monkeypatch.setattr(ledger, "KEPT_ROWS", 5)

    async def story(robot):
        await robot.store.write(lambda tx: [tx.record("test", "ran", n=n) for n in range(20)])
        await robot.memory.consolidate()
        with pytest.raises(BadInput, match="nothing of 'tset'"):
            await operate(robot, "ledger", mechanism="tset")
        return await operate(robot, "ledger", mechanism="test")

    result = live(story)
    assert result["totals"] == {"test": {"ran": 20}}
    assert len(result["entries"]) <= 5 and result["entries"][0]["detail"] == {"n": 19}
