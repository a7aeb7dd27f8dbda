import asyncio

import pytest

from potato.core.events import Frightened
from potato.core.feelings import Episode, Threat
from potato.memory import importance, memories
from potato.memory.memories import Kind
from tests.support import config, live, operate


def importances(db):
    return [memory.importance for memory in memories.latest(db, 99)]


def test_each_exchange_steps_the_earlier_ones_down():
    def change(tx):
        for n in range(12):
            memories.add(tx, f"Turn {n}.")
        memories.add(tx, "A dream.", Kind.DREAM)
        return importances(tx.db)

    steps = [0.005, 1, 0.8, 0.6, 0.45, 0.3, 0.2, 0.12, 0.07, 0.03, 0.01, 0.01, 0.01]
    assert live(lambda robot: robot.store.write(change)) == steps


def test_each_recall_revives_a_memory_by_less_and_never_past_one():
    async def story(robot):
        await robot.store.write(lambda tx: [memories.add(tx, "Turn.") for _ in range(3)])
        await robot.memory.touch([1, 3])
        await robot.memory.touch([1])
        return await robot.store.read(importances)

    assert live(story) == pytest.approx([1, 0.8, 0.6 + 0.15 + 0.15 / 1.3])


@pytest.mark.parametrize(("accesses", "kept"), [(0, 0.85), (2, 0.88), (3, 0.91), (9, 0.91), (10, 0.95)])
def test_a_night_fades_less_what_is_recalled_more(accesses, kept):
    def change(tx):
        memories.add(tx, "A dream.", Kind.DREAM)
        told = memories.add(tx, "Told.")
        for _ in range(accesses):
            importance.touch(tx, [told])
        importance.decay(tx)
        return importances(tx.db)

    assert live(lambda robot: robot.store.write(change)) == [kept, 0.005]


@pytest.mark.model
def test_past_the_cap_a_sleep_prunes_the_least_important_but_no_fact_or_trauma():
    async def story(robot):
        await robot.memory.remember("My sister is called Maren.")
        robot.bus.publish(Frightened(Episode(Threat.FALL, 0.0, 0.65, "I was dropped")))
        await asyncio.sleep(1)
        await robot.store.write(lambda tx: [memories.add(tx, f"Hum number {n}.") for n in range(20)])
        await robot.store.write(
            lambda tx: tx.db.execute("UPDATE memories SET importance = floor WHERE id = 2")
        )
        await robot.memory.touch([3])
        await operate(robot, "sleep")
        left = await operate(robot, "memory list")
        return sorted(m["id"] for m in left["memories"]), await operate(
            robot, "ledger", mechanism="forgetting"
        )

    ids, entries = live(story, settings=config(memory={"cap": 10}))
    assert ids == [1, 2, 3, *range(16, 23)]
    assert entries["entries"][0]["detail"] == {"memories": 12, "cap": 10}
