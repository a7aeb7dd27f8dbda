"""Taking memories out of the store, and their words out of its files."""

import json
from collections.abc import Iterable
from contextlib import suppress

import apsw

from potato.memory import memories, vectors
from potato.memory.memories import Edge, Kind, Memory
from potato.memory.transaction import Transaction

SAVED_KEY = "erasure"  # the id of the newest memory when something was last erased


def erase(tx: Transaction, ids: Iterable[int]) -> list[Memory]:
    """Delete these and every memory made from them. Rows of other tables follow by their foreign keys."""
    doomed = _with_derived(tx.db, ids)
    if doomed:
        tx.save(SAVED_KEY, memories.latest(tx.db, 1)[0].id)
        _delete(tx.db, doomed)
        tx.record("forgetting", "erased", memories=[memory.id for memory in doomed])
    return doomed


def scrub(db: apsw.Connection) -> None:
    """Leave no byte of what was deleted. Outside any transaction."""
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    # secure_delete has zeroed the rows. It misses the starts of words that signpost the keyword index, and
    # stale copies in pages that were once rebalanced, so write everything afresh where there is room.
    with suppress(apsw.FullError, apsw.IOError):
        db.execute("INSERT INTO keywords (keywords) VALUES ('rebuild')")
        db.pragma("temp_store", "file")  # the copy is as large as the store
        db.execute("VACUUM")
    db.pragma("temp_store", "memory")
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def prune(tx: Transaction, cap: int) -> list[int]:
    """Past the cap, delete the least important, oldest first.

    Traumas, biases, amendments and the sources of facts and beliefs stay.
    """
    excess = memories.total(tx.db) - cap
    if excess <= 0:
        return []
    least = tx.db.execute(
        "SELECT id FROM memories WHERE floor = 0 AND id NOT IN (SELECT memory_id FROM facts)"
        " AND id NOT IN (SELECT stances.memory_id FROM stances WHERE step != 0"
        "   UNION SELECT topics.memory_id FROM topics JOIN stances ON topic_id = topics.id WHERE step != 0)"
        " AND kind NOT IN (?, ?) ORDER BY importance, id LIMIT ?",
        (Kind.BIAS.value, Kind.AMENDMENT.value, excess),
    )
    doomed = _with_derived(tx.db, [memory_id for (memory_id,) in least])
    _delete(tx.db, doomed)
    if doomed:
        tx.record("forgetting", "pruned", memories=len(doomed), cap=cap)
    return [memory.id for memory in doomed]


def _with_derived(db: apsw.Connection, ids: Iterable[int]) -> list[Memory]:
    rows = db.execute(
        """WITH RECURSIVE doomed (id) AS (
            SELECT value FROM json_each(?)
            UNION SELECT later FROM edges JOIN doomed ON earlier = id AND kind IN (?, ?)
        ) SELECT id FROM doomed""",
        (json.dumps(list(ids)), Edge.SOURCE.value, Edge.EVOLVED_FROM.value),
    )
    return memories.by_id(db, [memory_id for (memory_id,) in rows])


def _delete(db: apsw.Connection, doomed: list[Memory]) -> None:
    vectors.remove(db, [memory.id for memory in doomed])
    db.executemany("DELETE FROM memories WHERE id = ?", [(memory.id,) for memory in doomed])
