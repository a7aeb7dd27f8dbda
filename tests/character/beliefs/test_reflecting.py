"""Snapshots, fading, health and going back."""

import asyncio
import re
from dataclasses import replace

import pytest

from potato.character.beliefs import book, health, reflection, snapshots
from potato.character.beliefs.kinds import Kind
from potato.character.beliefs.periods import Periods
from potato.core.errors import BadInput
from potato.core.protocols import Heard, Ruling, Verdict
from potato.memory import memories
from potato.runtime.parts.guard import Guard
from tests.character.beliefs.talking import ASK, CLAIM, FOR, form_a_view, persuade, reflect, say, state
from tests.support import live, operate

VIEW = f"I lean towards thinking that {CLAIM}."


def guard_rules(monkeypatch, verdict):
    async def check(self, text):
        return Ruling(verdict, "Scripted.")

    monkeypatch.setattr(Guard, "check", check)


def plant(tx, proposition, steps):
    """A belief with these steps, committed now."""
    memory_id = memories.add(tx, proposition)
    topic_id = tx.db.execute(
        "INSERT INTO topics (memory_id, proposition) VALUES (?, ?) RETURNING id", (memory_id, proposition)
    ).get
    for step in steps:
        tx.db.execute(
            "INSERT INTO stances (memory_id, interaction, kind, state, topic_id, direction, step)"
            " VALUES (?, ?, 'study', 'staged', ?, 1, ?)",
            (memories.add(tx, "An argument."), book.interactions(tx.db) - 3, topic_id, step),
        )
    book.commit(tx, book.interactions(tx.db))


async def after_interactions(robot, count):
    await robot.store.write(lambda tx: tx.save(book.INTERACTIONS, count))
    return await operate(robot, "beliefs")


def test_reflection_folds_insights_into_the_snapshot_the_prompt_and_the_ledger(monkeypatch):
    guard_rules(monkeypatch, Verdict.ALLOWED)

    async def story(robot):
        await persuade(robot, FOR[0])
        [insight] = (await state(robot))["insights"]
        assert insight["text"] == f"A study made me readier to believe that {CLAIM}."
        await reflect(robot)
        after, [claim] = await state(robot), await robot.beliefs.claims()
        assert not after["insights"] and after["snapshot"]["added"] == [VIEW] and after["layer"] == 2
        assert (claim.text, claim.memory_ids) == (VIEW, (1,))
        assert await robot.beliefs.standing("") == [f"You lean towards thinking that {CLAIM}."]
        return (await operate(robot, "ledger", jsonl=True))["events"]

    events = live(story)
    assert [each["event"] for each in events] == ["ess", "reflection", "health"] and "bike" not in str(events)


def test_a_doubt_waits_for_the_owner():
    async def story(robot):
        await form_a_view(robot)
        assert (await state(robot))["snapshot"]["held"] == [VIEW] and not await robot.beliefs.standing("")
        assert await operate(robot, "beliefs approve") == {"approved": [VIEW]}
        return (await state(robot))["snapshot"]["text"]

    assert live(story) == VIEW


def test_a_belief_that_the_guard_blocks_is_given_up(monkeypatch):
    guard_rules(monkeypatch, Verdict.BLOCKED)

    async def story(robot):
        await form_a_view(robot)
        return await state(robot), await say(robot, ASK)

    after, reply = live(story)
    assert not after["beliefs"] and not after["snapshot"]["text"] and CLAIM not in reply


@pytest.mark.parametrize("by_rollback", [True, False])
def test_what_is_undone_does_not_come_back(by_rollback):
    async def story(robot):
        await form_a_view(robot)
        await operate(robot, "beliefs approve")
        if by_rollback:
            with pytest.raises(BadInput, match="no snapshot 9"):
                await operate(robot, "beliefs rollback", version=9)
            assert (await operate(robot, "beliefs rollback", version=0))["undone"] == [VIEW]
            assert (await robot.guard.check(f"I believe that {CLAIM}.")).verdict is Verdict.BLOCKED
        else:
            await robot.guard.bar(f"I believe that {CLAIM}.")
            await asyncio.sleep(1)
        await persuade(robot)
        await after_interactions(robot, 40)
        return await state(robot), await say(robot, ASK), await robot.beliefs.standing("")

    after, reply, standing = live(story)
    assert not (after["beliefs"] or after["snapshot"]["text"] or standing) and CLAIM not in reply


def test_a_rollback_restores_the_position_of_its_time():
    async def story(robot):
        await form_a_view(robot)
        before = await state(robot)
        await persuade(robot, FOR[1])
        assert (await state(robot))["beliefs"] != before["beliefs"]
        await operate(robot, "beliefs rollback", version=1)
        await persuade(robot, FOR[1])
        return before["beliefs"], (await state(robot))["beliefs"]

    before, after = live(story)
    assert before == after


def test_large_shifts_bring_reflection_forward_and_a_thin_belief_fades_away(monkeypatch):
    guard_rules(monkeypatch, Verdict.ALLOWED)

    async def story(robot):
        await after_interactions(robot, 5)
        await robot.store.write(lambda tx: plant(tx, "oak is strong", [0.06]))
        assert (await operate(robot, "beliefs"))["snapshot"]["version"] == 0
        await robot.store.write(lambda tx: plant(tx, "elm is supple", [0.01] * 6))
        assert (await operate(robot, "beliefs"))["snapshot"]["version"] == 1
        oak = next(each for each in (await after_interactions(robot, 25))["beliefs"] if each["evidence"] == 1)
        assert oak["confidence"] == pytest.approx(0.2314 * 0.633, abs=2e-4)
        after = await after_interactions(robot, 165)
        assert re.search("faded|gone soft", await say(robot, "What do you think about oak?"))
        return after

    after = live(story)
    assert [(each["topic"], each["confidence"]) for each in after["beliefs"]] == [("elm is supple", 0.2)]
    assert "oak" not in after["snapshot"]["text"]
    assert after["health"]["symptoms"] == ["stagnant", "no_insights", "entrenched"]


@pytest.mark.parametrize(
    ("kept", "why"), [(slice(1, None), "a firm belief lost"), (slice(1), "too much text lost")]
)
def test_a_reflection_that_loses_too_much_is_rejected(monkeypatch, kept, why):
    guard_rules(monkeypatch, Verdict.ALLOWED)

    def lossy(tx):
        draft = reflection.draft(tx.db, 6)
        reflection.keep(tx, replace(draft, lines=draft.lines[kept]))
        return snapshots.current(tx.db).version

    async def story(robot):
        await after_interactions(robot, 5)
        for tree, steps in (("oak", [0.02] * 19), ("elm", [0.01]), ("ash", [0.01])):
            await robot.store.write(lambda tx, tree=tree, steps=steps: plant(tx, f"{tree} is strong", steps))
        assert (await operate(robot, "beliefs"))["snapshot"]["version"] == await robot.store.write(lossy)
        return (await operate(robot, "ledger", mechanism="reflection", limit=2))["entries"][1]

    entry = live(story)
    assert (entry["effect"], entry["detail"]["why"]) == ("rejected", why)


@pytest.mark.parametrize(("disagreed", "stances", "warned"), [(2, 20, True), (3, 20, False), (0, 19, False)])
def test_health_warns_of_too_little_disagreement_and_of_upheaval(disagreed, stances, warned):
    def examined(tx):
        for _ in range(stances):
            book.hear(tx, memories.add(tx, "A stance."), Kind.ASSERTION, 0)
        tx.db.execute("UPDATE stances SET state = 'noted', disagreed = interaction <= ?", (disagreed,))
        Periods(likeness=(0.29 if warned else 0.3,)).save(tx)
        return list(health.examine(tx.db).warnings)

    assert live(lambda robot: robot.store.write(examined)) == (["agreeable", "upheaval"] if warned else [])


def test_only_a_mature_potato_ventures_a_view_on_something_new():
    heard = Heard("Do you think that trams are better than buses?", "", "chat", True)

    async def story(robot):
        [young] = await robot.beliefs.influences(heard)
        await after_interactions(robot, 50)
        await robot.store.write(lambda tx: [plant(tx, f"oak {n} is strong", [0.01]) for n in range(10)])
        return young, *await robot.beliefs.influences(heard)

    young, mature = live(story)
    assert young.reply and not mature.reply and mature.lead == "My hunch is that"
