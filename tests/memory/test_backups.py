import asyncio
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from potato.core.errors import PotatoError
from potato.core.events import Fault
from potato.memory import memories, store
from potato.memory.backups import Reason
from potato.rig.simulation import simulate
from tests.memory.harm import files_holding, garble
from tests.support import collect, config, live, operate, potato, potato_json, service


async def texts(robot):
    return [memory["text"] for memory in (await operate(robot, "memory list"))["memories"]]


def add(robot, text):
    return robot.store.write(lambda tx: memories.add(tx, text))


async def two_backups(robot):
    taken = []
    for text in ("One.", "Two."):
        await add(robot, text)
        taken.append(Path((await operate(robot, "backup"))["path"]))
    await add(robot, "Three.")
    return taken


def flip_a_letter(path):
    path.write_bytes(path.read_bytes().replace(b"Two.", b"Twp."))


def test_restore_and_reset_swap_the_life_of_a_running_robot_and_can_be_undone(paths):
    async def story(rig):
        robot = rig.robot
        await two_backups(robot)
        await rig.do(drop=0.6)
        await rig.wait("5s")
        undo = (await operate(robot, "restore"))["undo"]
        assert (await texts(robot), robot.status()["traumas"]) == (["Two.", "One."], 0)
        assert robot.time.lived() >= 5
        await operate(robot, "restore", file=undo)
        assert "Three." in await texts(robot) and robot.status()["traumas"] == 1
        await operate(robot, "reset")
        assert (await texts(robot), robot.status()["fear"], robot.time.lived()) == ([], 0, 0)
        await operate(robot, "restore", number=1)
        assert await texts(robot) == ["One."]
        await rig.stage.admit(robot)
        await rig.do(drop=0.6)
        await rig.wait("5s")
        assert robot.status()["traumas"] == 1

    simulate(story, config(), paths)


def test_backups_rotate_at_home_and_on_the_stick_and_spare_the_owners(paths, tmp_path):
    async def story(robot):
        await robot.backups.take(Reason.MANUAL)
        for _ in range(4):
            await robot.backups.nightly()

    live(story, settings=config(backup={"keep": 2, "folder": str(tmp_path)}))
    for folder in (paths.backups, tmp_path):
        assert sorted(path.name.split(".")[1] for path in folder.iterdir()) == ["00001", "00004", "00005"]


def test_a_missing_stick_is_reported_and_the_backup_at_home_is_kept(paths, tmp_path):
    async def story(robot):
        await robot.backups.nightly()
        assert "There is no folder" in robot.faults.active["backup"].problem
        (tmp_path / "stick").mkdir()
        await robot.backups.nightly()
        assert not robot.faults.active

    live(story, settings=config(backup={"folder": str(tmp_path / "stick")}))
    assert (len([*paths.backups.iterdir()]), len([*(tmp_path / "stick").iterdir()])) == (2, 1)


def test_writing_and_erasing_go_on_during_a_backup_which_is_still_whole(paths, monkeypatch):
    async def story(robot):
        await add(robot, "Zanzibar.")
        taking = asyncio.create_task(robot.backups.take(Reason.MANUAL))
        for n in range(5):
            await add(robot, f"Number {n}.")
        await robot.memory.forget([1])
        assert not taking.done()
        await operate(robot, "restore", file=(await taking)[0])
        return await texts(robot)

    monkeypatch.setattr(store, "PAGES_A_STEP", 1)
    assert live(story) == [f"Number {n}." for n in (4, 3, 2, 1, 0)]
    assert not files_holding(paths.home, "zanzibar")


def from_the_future(path):
    with closing(apsw.Connection(str(path))) as db:
        db.pragma("user_version", 999)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: garble(path, "memories"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (lambda path: path.write_text("Dear diary"), "damaged"),
        (lambda path: path.write_text(""), "not a backup"),
        (from_the_future, "newer version"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(tmp_path, harm, cause):
    async def story(robot):
        renamed = (await two_backups(robot))[1].rename(tmp_path / "mine.db")
        harm(renamed)
        with pytest.raises(PotatoError, match=f"mine.db .*{cause}"):
            await operate(robot, "restore", file=renamed)
        return await texts(robot)

    assert live(story) == ["Three.", "Two.", "One."]


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: garble(path, "memories"),
        lambda path: garble(path, "ledger_by_mechanism"),
        lambda path: path.write_bytes(b"\xa5" * 100 + path.read_bytes()[100:]),
        lambda path: path.write_bytes(path.read_bytes()[:30_000]),
        lambda path: path.write_bytes(b""),
        Path.unlink,
    ],
)
def test_a_damaged_store_is_set_aside_for_the_last_good_backup_and_the_owner_told_once(paths, harm):
    async def story(robot):
        return await texts(robot), robot.faults.active.get("store")

    flip_a_letter(live(two_backups)[1])
    harm(paths.store)
    damaged = paths.store.read_bytes() if paths.store.exists() else b""
    remembered, fault = live(story)
    assert remembered == ["One."] and "potato.00001" in fault.problem and "backup" in fault.aloud
    assert (paths.state / "damaged-1.db").read_bytes() == damaged
    assert live(story) == (["One."], None)


def test_with_no_backup_a_damaged_store_is_kept_and_potato_starts_afresh(paths):
    live(lambda robot: add(robot, "Lost."))
    garble(paths.store, "memories")
    done = potato("memory", "list")
    assert done.returncode == 0 and "starts empty" in done.stderr and "damaged-1.db" in done.stderr
    assert [fault["part"] for fault in potato_json("status")["faults"]] == ["store"]


@pytest.mark.parametrize("meet_it", [texts, lambda robot: operate(robot, "backup")])
def test_damage_found_later_has_the_same_cure(paths, monkeypatch, meet_it):
    async def story(robot):
        faults = collect(robot, Fault)
        with pytest.raises(PotatoError, match="set aside"):
            await meet_it(robot)
        await asyncio.sleep(10)
        await add(robot, "Four.")
        return await texts(robot), [fault.aloud for fault in faults], len(await robot.backups.listed())

    monkeypatch.setattr(store, "CHECKED_AT_OPEN_BYTES", 0)
    live(two_backups)
    garble(paths.store, "memories")
    told = "My memory was damaged, so I went back to my last backup."
    assert live(story) == (["Four.", "Two.", "One."], [told], 2)


def test_files_reach_a_running_service_and_come_back(tmp_path):
    export, scenario = tmp_path / "export.jsonl", tmp_path / "still.toml"
    scenario.write_text('level = "readings"\nllm = false\nuntil = "1h"\n')
    with service("--rig", scenario):
        potato_json("memory", "add", "My sister is called Maren.")
        [copy] = potato_json("backup", "--to", tmp_path)["copies"]
        assert potato_json("memory", "export", export)["exported"]["facts"] == 1
        export.write_text(export.read_text() + '{"text": "Later."}')
        assert potato_json("memory", "import", export)["imported"]["memories"] == 1
        assert potato_json("restore", copy, "--yes")["restored"] == copy
        assert [m["text"] for m in potato_json("memory", "list")["memories"]] == [
            "My sister is called Maren."
        ]
