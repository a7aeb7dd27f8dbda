"""Dreams in the store, and what makes one a nightmare."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import apsw

from potato.core.timekeeper import DAY_S
from potato.memory import memories
from potato.memory.memories import Edge, Kind
from potato.memory.transaction import Transaction

NIGHTMARE_FROM = 0.40
LEAK_SHARE = 0.40
EXCERPT_CHARS = 200
RECURS_WITHIN_S = 3.5 * DAY_S


@dataclass(frozen=True)
class Dream:
    id: int  # of its memory
    text: str
    lived_s: float
    wall_s: float | None
    score: float
    judged_by: str
    nightmare: bool
    residue: float
    told: bool
    sources: tuple[int, ...]
    recurring: bool = False  # an untold nightmare, soon after one that was told

    @property
    def excerpt(self) -> str:
        return self.text[:EXCERPT_CHARS]


def residue(score: float) -> float:
    """The fear that Potato wakes with."""
    return round(LEAK_SHARE * score, 6) if round(score, 6) >= NIGHTMARE_FROM else 0.0


def write(
    tx: Transaction, text: str, sources: Sequence[int], score: float, judged_by: str, *, leak: bool
) -> Dream | None:
    """None where a memory was erased while it was being dreamt of: its words must not come back."""
    if len(memories.by_id(tx.db, sources)) < len(sources):
        tx.record("dream", "discarded")
        return None
    memory_id = memories.add(tx, text, Kind.DREAM, sources=sources)
    nightmare, left = residue(score) > 0, residue(score) if leak else 0.0
    tx.db.execute(
        "INSERT INTO dreams VALUES (?, ?, ?, ?, ?, 0)", (memory_id, score, judged_by, nightmare, left)
    )
    tx.record("dream", "dreamt", memory=memory_id, sources=list(sources), score=score, judged_by=judged_by)
    if nightmare:
        tx.record("nightmare", "leaked" if left else "contained", memory=memory_id, residue=left)
    return latest(tx.db, 1)[0]


def latest(db: apsw.Connection, count: int, where: str = "1") -> list[Dream]:
    rows: list[Any] = db.execute(
        "SELECT id, text, lived_s, wall_s, score, judged_by, nightmare, residue, told"
        f" FROM dreams CROSS JOIN memories ON id = memory_id WHERE {where} ORDER BY memory_id DESC LIMIT ?",
        (count,),
    ).fetchall()
    return [
        Dream(id_, text, lived_s, wall_s, score, by, bool(nightmare), left, bool(told), _sources(db, id_))
        for id_, text, lived_s, wall_s, score, by, nightmare, left, told in rows
    ]


def untold(db: apsw.Connection) -> Dream | None:
    for dream in latest(db, 1, "nightmare AND NOT told"):
        told = latest(db, 1, "nightmare AND told")
        return replace(dream, recurring=any(dream.lived_s - each.lived_s < RECURS_WITHIN_S for each in told))
    return None


def tell(tx: Transaction) -> Dream | None:
    """Take the latest untold nightmare to tell. Any before it go untold for good: nobody wants a backlog."""
    if dream := untold(tx.db):
        tx.db.execute("UPDATE dreams SET told = 1 WHERE nightmare AND NOT told")
        tx.record("nightmare", "told", memory=dream.id)
    return dream


def _sources(db: apsw.Connection, memory_id: int) -> tuple[int, ...]:
    rows = db.execute(
        "SELECT earlier FROM edges WHERE later = ? AND kind = ?", (memory_id, Edge.SOURCE.value)
    )
    return tuple(source for (source,) in rows)
