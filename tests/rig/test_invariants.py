import pytest

from potato.core.events import Announced
from potato.memory import ledger
from potato.rig.invariants import Invariants
from potato.rig.simulation import simulate
from tests.support import config


def broken_after(harm, paths):
    async def story(rig):
        invariants = Invariants(rig)
        await rig.do(say="My sister is called Bea.", drop=0.45)
        await rig.wait("10m")
        await harm(rig)
        return [name for name, by in (await invariants.broken()).items() if by]

    return simulate(story, config(), paths)


@pytest.mark.parametrize(
    ("sql", "invariant"),
    [
        ("UPDATE fears SET weight = floor / 2", "no weight under its floor"),
        ("UPDATE memories SET kind = 'dream' WHERE id = 1", "no dream among the facts"),
        ("DELETE FROM memories WHERE kind = 'conversation'", "no lost memory"),
    ],
)
def test_harm_to_the_store_breaks_its_invariant(paths, sql, invariant):
    def harm(rig):
        return rig.robot.store.write(lambda tx: tx.db.execute(sql).fetchall())

    assert broken_after(harm, paths) == [invariant]


def test_a_spoken_asterisk_is_noticed(paths):
    async def harm(rig):
        rig.robot.bus.publish(Announced("*sighs*"))

    assert broken_after(harm, paths) == ["no asterisk spoken"]


def test_a_power_cut_and_an_erasure_break_nothing(paths):
    async def harm(rig):
        await rig.do(say="My dog is called Rex.")
        await rig.do(power_cut="1h", say="Forget about Rex.")
        assert await rig.robot.store.read(lambda db: ledger.latest(db, 1, "forgetting"))

    assert broken_after(harm, paths) == []


@pytest.mark.parametrize(("step", "kept"), [({"restart": True}, True), ({"power_cut": "1h"}, False)])
def test_a_power_cut_loses_what_only_an_orderly_stop_would_save(paths, step, kept):
    async def story(rig):
        await rig.wait("1s")
        rig.robot.store.count("recall", "unsaved")
        await rig.do(**step)
        return "unsaved" in (await rig.robot.store.read(ledger.totals)).get("recall", {})

    assert simulate(story, config(), paths) is kept
