"""The guard's word on each sentence, kept so that it is asked only once."""

import json

import apsw

from potato.companion.accrual.entries import Observation
from potato.companion.narrative.passages import Passage
from potato.core.timekeeper import DAY_S
from potato.memory.transaction import Transaction


def held_ids(db: apsw.Connection) -> set[int]:
    return {id for (id,) in db.execute("SELECT id FROM held_observations")}


def was_held(db: apsw.Connection, text: str) -> bool | None:
    """None for a sentence that has not been written before."""
    held = db.execute(
        "SELECT id IN held_observations FROM observations WHERE store = 'narrative' AND text = ? LIMIT 1",
        (text,),
    ).get
    return None if held is None else bool(held)


def seen_that_day(db: apsw.Connection, seen: Observation) -> bool:
    """Five thanks in one breath do not make a habit."""
    query = (
        "SELECT 1 FROM observations WHERE store = 'narrative' AND text = ?"
        " AND CAST(lived_s / ? AS INTEGER) = ? LIMIT 1"
    )
    return bool(db.execute(query, (seen.text, DAY_S, int(seen.lived_s // DAY_S))).get)


def hold(tx: Transaction, id: int) -> None:
    tx.db.execute("INSERT INTO held_observations VALUES (?)", (id,))


def release(tx: Transaction, passage: Passage) -> None:
    texts = [entry.first.text for entry in passage.entries]
    tx.db.execute(
        "DELETE FROM held_observations WHERE id IN"
        " (SELECT id FROM observations WHERE text IN (SELECT value FROM json_each(?)))",
        (json.dumps(texts),),
    )
    tx.record("narrative", "approved", entry=passage.id)
