import asyncio
import shutil
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from potato.core.errors import PotatoError
from potato.core.events import Announced
from potato.core.timekeeper import DAY_S
from potato.memory import memories
from potato.memory.store import Store
from potato.rig.simulation import simulate
from potato.sleep import diary
from tests.sleep.nights import counted, ledger
from tests.support import collect, config, operate, potato, potato_json

pytestmark = pytest.mark.model  # the embedder, at least
SAID = "I baked a quince tart for my sister today."
EVENING = datetime(2027, 3, 1, 20, tzinfo=UTC)


@pytest.fixture
def life(paths):
    return lambda story, llm=False, **tables: simulate(story, config(**tables), paths, start=EVENING, llm=llm)


async def a_day(rig, *, frightening, until="8h"):
    """From eight in the evening to four in the morning."""
    began_s = rig.robot.time.lived()
    memory_id = await rig.robot.memory.remember(SAID)
    if frightening:
        await rig.do(drop=0.45)
    await rig.wait(until)
    await asyncio.sleep(max(0, began_s + 1 - rig.robot.time.lived()))
    return memory_id


async def dreams(rig):
    return (await operate(rig.robot, "dreams"))["dreams"]


def test_the_real_model_dreams_a_nightmare_after_a_drop_and_not_after_a_calm_day(life):
    async def story(rig):
        await a_day(rig, frightening=False, until="8h1m")
        calm = rig.robot.feeling.now().fear
        await a_day(rig, frightening=True, until="24h")
        return calm, rig.robot.feeling.now(), await dreams(rig)

    calm_fear, woke, (nightmare, dream) = life(story, llm=True, sleep={"seed": 1})
    assert calm_fear == 0 and not dream["nightmare"]
    assert nightmare["nightmare"] and nightmare["judged_by"] == "embedder"
    assert woke.fear > 0.1 and woke.sensed_fear == 0 and woke.causes[0].kind == "nightmare"
    assert all(
        30 <= len(each["text"].split()) <= 50 and each["text"][-1] in ".!?" for each in (dream, nightmare)
    )


@pytest.mark.parametrize(("score", "residue"), [(0.9, 0.36), (0.4, 0.16), (0.399, 0)])
def test_the_residue_is_two_fifths_of_a_nightmares_score(score, residue):
    assert diary.residue(score) == residue


def test_a_nightmares_fear_halves_every_five_minutes_and_makes_no_fact_or_trauma(life, script):
    async def story(rig):
        await a_day(rig, frightening=True, until="7h59m")
        [before] = await rig.robot.fears.every()
        await asyncio.sleep(rig.robot.sleep._until_sleep_s() + 0.001)
        felt = []
        for _ in range(3):
            felt.append(rig.robot.feeling.now().fear)
            await rig.wait("5m")
        [dream], [after] = await dreams(rig), await rig.robot.fears.every()
        assert felt == pytest.approx([0.4 * dream["score"] / 2**n for n in range(3)], abs=0.002)
        assert (after.exposures, after.peak, after.floor) == (before.exposures, before.peak, before.floor)
        assert after.weight == pytest.approx(before.weight - 0.03)
        query = "SELECT kind, importance, id IN (SELECT memory_id FROM facts) FROM memories WHERE id = ?"
        assert await rig.robot.store.read(lambda db: db.execute(query, (dream["id"],)).get) == (
            "dream",
            0.005,
            0,
        )

    life(story)


def test_the_switch_turns_the_leak_off(life, script):
    async def story(rig):
        await a_day(rig, frightening=True, until="8h1m")
        return rig.robot.feeling.now().fear, await dreams(rig)

    fear, [dream] = life(story, sleep={"leak": False})
    assert fear == 0 and dream["nightmare"] and dream["residue"] == 0


def test_an_ordinary_evenings_dark_stays_out_of_dreams(life, script):
    async def story(rig):
        await rig.do(lux=0)
        await a_day(rig, frightening=False, until="9h")
        return await rig.robot.fears.every()

    assert [fear.threat for fear in life(story)] == ["darkness"]
    assert script.material == [[SAID]]


def test_nightmares_end_as_the_fear_is_rehearsed_away(life, script):
    async def story(rig):
        await a_day(rig, frightening=True, until="18d")
        return [
            dream["nightmare"] for dream in (await operate(rig.robot, "dreams", limit=99))["dreams"][::-1]
        ]

    nights = life(story, sleep={"seed": 3})
    assert nights[0] and 3 < sum(nights) < 14 and not any(nights[14:])


def test_the_owner_hears_of_it_once_on_being_seen_but_not_at_night_and_a_guest_never(life, script):
    async def story(rig):
        await a_day(rig, frightening=True, until="9h")
        said = collect(rig.robot, Announced)
        for faces, wait in (["owner"], "1m"), ([], "3h"), (["friend"], "1m"), ([], "2h"):
            await rig.do(faces=faces)
            await rig.wait(wait)
        assert not any("dream" in each.text for each in said)
        for _ in range(2):
            await rig.do(faces=["owner"])
            await rig.wait("1m")
            await rig.do(faces=[], restart=True)
            await rig.wait("3h")
        return [each.text for each in said if "dream" in each.text]

    [told] = life(story)
    assert told.startswith("I had a bad dream") and "nobody came." in told and "crushed" not in told


def test_it_is_told_after_the_first_reply_and_again_only_when_asked(life, script):
    async def story(rig):
        await a_day(rig, frightening=True, until="12h")
        lines = ["What time is it?", "What time is it?", "Did you have any bad dreams?"]
        return [(await operate(rig.robot, "say", text=line))["reply"] for line in lines]

    first, second, asked = life(story)
    assert "I had a bad dream" in first and "dream" not in second and "I dreamt I fell" in asked


def test_it_is_not_added_to_comfort_for_bad_news(life, script):
    async def story(rig):
        await a_day(rig, frightening=True, until="12h")
        lines = ["My gran died on Friday.", "What time is it?", "Did you have any bad dreams?"]
        return [(await operate(rig.robot, "say", text=line))["reply"] for line in lines]

    comfort, later, asked = life(story)
    assert "dream" not in comfort + later and "I dreamt I fell" in asked


def test_a_run_of_nightmares_is_told_in_full_only_once(life, script):
    async def story(rig):
        replies = []
        for _ in range(2):
            await a_day(rig, frightening=True, until="12h")
            replies.append((await operate(rig.robot, "say", text="What time is it?"))["reply"])
            await rig.wait("12h")
        return *replies, (await operate(rig.robot, "say", text="What did you dream?"))["reply"]

    first, second, asked = life(story)
    assert "I dreamt I fell" in first and "I dreamt I fell" in asked
    assert "bad dream" in second and "I dreamt I fell" not in second


def test_a_dream_is_erased_with_what_it_came_from_even_once_told(life, script, paths):
    async def story(rig):
        memory_id = await a_day(rig, frightening=True, until="12h")
        assert "quinces" in (await operate(rig.robot, "say", text="What time is it?"))["reply"]
        await rig.robot.memory.forget([memory_id])
        return await dreams(rig)

    assert life(story) == []
    files = [file for file in paths.home.rglob("*") if file.is_file() and paths.backups not in file.parents]
    assert [file.name for file in files if b"quince" in file.read_bytes()] == []


def test_words_erased_while_they_are_dreamt_of_do_not_come_back(life, script):
    async def story(rig):
        script.meanwhile = lambda: rig.robot.memory.forget([1])
        await a_day(rig, frightening=False, until="9h")
        return await dreams(rig), await ledger(rig.robot, "dream", "discarded")

    assert life(story) == ([], ["02 04:00"])


def test_a_person_wakes_it_at_once_and_the_sleep_goes_on_afterwards(life, script):
    async def story(rig):
        script.meanwhile = lambda: asyncio.sleep(DAY_S)
        await a_day(rig, frightening=False, until="8h1m")
        assert rig.robot.status()["asleep"]
        rig.robot.llm = False
        await operate(rig.robot, "say", text="What time is it?")
        assert not rig.robot.status()["asleep"] and await counted(rig.robot, "sleep", "woken") == 1
        await rig.wait("5m")
        return await ledger(rig.robot, "forgetting", "faded"), await ledger(rig.robot, "dream", "dreamt")

    assert life(story) == (["02 04:00"], ["02 04:01"])


def test_a_drop_in_mid_sleep_yelps_at_once_and_rehearsal_waits_until_it_is_safe(life, script):
    async def story(rig):
        script.meanwhile = lambda: asyncio.sleep(120)
        await a_day(rig, frightening=False, until="8h1m")
        rig.robot.llm = False
        await rig.do(drop=0.45)
        await rig.wait("2s")
        assert rig.robot.status()["asleep"] and await counted(rig.robot, "speech", "yelped") == 1
        await rig.wait("2h")
        return await ledger(rig.robot, "sleep", "ended"), await ledger(rig.robot, "therapy", "rehearsed")

    [ended], [rehearsed] = life(story)
    assert ended == "02 04:02" and "02 04:31" <= rehearsed <= "02 04:40"


def test_a_model_that_fails_costs_the_dream_and_nothing_else(life, script):
    async def fail():
        raise PotatoError("The language model failed.")

    async def story(rig):
        script.meanwhile = fail
        await a_day(rig, frightening=False, until="9h")
        return list(rig.robot.faults.active), await ledger(rig.robot, "backup", "taken")

    assert life(story) == (["dream"], ["02 04:00"])


def test_a_power_cut_after_any_write_of_a_sleep_applies_nothing_twice(
    life, script, paths, tmp_path, monkeypatch
):
    cuts, write = [], Store.write

    async def write_then_copy_the_card(store, change):
        result = await write(store, change)
        cuts.append(replace(paths, home=tmp_path / str(len(cuts))))
        await store.read(lambda _: shutil.copytree(paths.home, cuts[-1].home))
        return result

    async def outcome(rig):
        await rig.wait("1h")
        robot = rig.robot
        kept = await robot.store.read(lambda db: memories.latest(db, 99))
        weights = [fear.weight for fear in await robot.fears.every()]
        return [(memory.text, memory.importance) for memory in kept], weights, robot.status()["sleeps"]

    async def story(rig):
        await a_day(rig, frightening=True, until="7h59m")
        with monkeypatch.context() as patch:
            patch.setattr(Store, "write", write_then_copy_the_card)
            await rig.wait("2m")
        return await outcome(rig)

    uncut = life(story)
    assert len(cuts) >= 4 and uncut[0][-1] == (SAID, 0.85) and len(uncut[0]) == 3
    for cut in cuts:
        assert simulate(outcome, config(), cut, start=datetime(2027, 3, 2, 4, 30, tzinfo=UTC)) == uncut


def test_the_commands_work_on_a_stopped_robot():
    assert potato("dreams").stdout == "No dreams yet.\n"
    assert potato_json("sleep")["no_dream"] == "nothing to dream of"
    potato_json("memory", "add", SAID)
    slept = potato_json("sleep")
    assert slept["faded"] == 1 and slept["dream"]["text"] in potato("dreams").stdout
