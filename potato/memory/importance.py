"""How a memory fades with later talk and with sleep, and how recall revives it."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import apsw

from potato.memory.transaction import Transaction

STEPS = (1.0, 0.8, 0.6, 0.45, 0.3, 0.2, 0.12, 0.07, 0.03, 0.01)  # by exchanges since
BACKGROUND = 0.01  # fading stops here, so a sleep rewrites only the few memories still above it


def step_down(db: apsw.Connection, newest_first: Sequence[int]) -> None:
    """Take each earlier turn one step down. Subtracting the step keeps what recall has added."""
    db.executemany(
        "UPDATE memories SET importance = max(round(importance - ?1, 6), ?2)"
        " WHERE id = ?3 AND importance > ?2",
        [
            (higher - lower, BACKGROUND, memory_id)
            for memory_id, (higher, lower) in zip(newest_first, pairwise(STEPS), strict=False)
        ],
    )


def touch(tx: Transaction, ids: Iterable[int]) -> None:
    """Count these as accessed: only for memories that reached a real reply."""
    ids = sorted(set(ids))
    tx.db.executemany(
        "UPDATE memories SET importance = min(1.0, importance + 0.15 / (1 + 0.3 * accesses)),"
        " accesses = accesses + 1 WHERE id = ?",
        [(memory_id,) for memory_id in ids],
    )
    if ids:
        tx.record("recall", "accessed", memories=ids)


def decay(tx: Transaction) -> int:
    """One night's fading, slower for what is often recalled. Returns how many memories faded."""
    faded = tx.db.execute(
        """UPDATE memories SET importance = max(?1, floor, importance * CASE
            WHEN accesses >= 10 THEN 0.95 WHEN accesses >= 3 THEN 0.91 WHEN accesses >= 1 THEN 0.88 ELSE 0.85
        END) WHERE importance > ?1 AND importance > floor AND kind != 'bias' RETURNING id""",
        (BACKGROUND,),
    ).fetchall()
    if faded:
        tx.record("forgetting", "faded", memories=len(faded))
    return len(faded)
