"""The Bias Log: reading it, and changing a bias's status."""

import json
from collections.abc import Iterable

import apsw

from potato.character.biases import schedule
from potato.character.biases.bias import Bias, Category, Direction, Status
from potato.memory import memories
from potato.memory.memories import BIRTH_IMPORTANCE, WITHHELD, Kind
from potato.memory.transaction import Transaction, saved_in

IMPORTANCE = {
    Status.ACTIVE: BIRTH_IMPORTANCE[Kind.BIAS],
    Status.ACKNOWLEDGED: 0.001,
    Status.INTEGRATED: 0.005,
    Status.REVERTED: WITHHELD,
    Status.BLOCKED: WITHHELD,
    Status.RETIRED: WITHHELD,
}


def every(db: apsw.Connection, status: Status | None = None) -> list[Bias]:
    return _select(db, "WHERE status = ?", status.value) if status else _select(db, "")


def by_id(db: apsw.Connection, ids: Iterable[int]) -> list[Bias]:
    return _select(db, "WHERE id IN (SELECT value FROM json_each(?))", json.dumps(list(ids)))


def quotes(db: apsw.Connection, bias_id: int) -> dict[int, str]:
    """By the memory of the words that each answered, oldest first."""
    return dict(
        db.execute("SELECT memory_id, quote FROM bias_quotes WHERE bias_id = ? ORDER BY 1", (bias_id,))
    )


def set_status(tx: Transaction, ids: Iterable[int], status: Status) -> None:
    for bias in by_id(tx.db, ids):
        if bias.status is not status:
            tx.db.execute("UPDATE biases SET status = ? WHERE memory_id = ?", (status.value, bias.id))
            memories.set_importance(tx.db, bias.id, IMPORTANCE[status])
            tx.record("biases", status.value, bias=bias.id)
    stirred(tx)


def reinforce(tx: Transaction, bias_id: int, how: str) -> None:
    query = (
        "UPDATE biases SET reinforcements = reinforcements + 1 WHERE memory_id = ? AND status = ? RETURNING 1"
    )
    if tx.db.execute(query, (bias_id, Status.ACTIVE.value)).get:
        tx.record("reinforcement", how, bias=bias_id)
        stirred(tx)


def retire_unseen(tx: Transaction) -> None:
    active = every(tx.db, Status.ACTIVE)
    set_status(
        tx, [b.id for b in active if b.last_s + schedule.RETIRED_AFTER_S <= tx.lived_s], Status.RETIRED
    )


def stirred(tx: Transaction) -> None:
    """Note for the schedules that a bias has changed."""
    stalest_s = tx.db.execute("SELECT min(last_s) FROM biases WHERE status = ?", (Status.ACTIVE.value,)).get
    tx.save(schedule.STALEST_KEY, stalest_s)
    if stalest_s is not None and saved_in(tx.db, schedule.STIRRED_KEY) is None:
        tx.save(schedule.STIRRED_KEY, tx.lived_s)


def _select(db: apsw.Connection, clause: str, *values: str) -> list[Bias]:
    rows = db.execute(
        "SELECT id, category, direction, target, text, strength, detections, reinforcements, status, first_s,"
        f" last_s FROM biases CROSS JOIN memories ON id = memory_id {clause} ORDER BY id",
        values,
    )
    return [
        Bias(
            id_,
            Category(category),
            Direction(direction),
            target,
            text,
            strength,
            seen,
            again,
            Status(status),
            *times,
        )
        for id_, category, direction, target, text, strength, seen, again, status, *times in rows
    ]
