"""The last exchanges, kept so that a restart resumes the conversation."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import apsw

from potato.memory.transaction import Transaction

KEPT = 20


@dataclass(frozen=True)
class Turn:
    said: str
    reply: str
    note: str = ""  # never stored, since it may quote a memory
    memory_id: int = 0
    about: tuple[int, ...] = ()  # the memories that the reply drew on


def add(tx: Transaction, memory_id: int, reply: str, about: Sequence[int]) -> None:
    """Does nothing where the person's words have been erased meanwhile."""
    tx.db.execute(
        "INSERT INTO turns (memory_id, reply, about) SELECT id, ?, ? FROM memories WHERE id = ?",
        (reply, json.dumps(about), memory_id),
    )
    tx.db.execute(
        "DELETE FROM turns WHERE id NOT IN (SELECT id FROM turns ORDER BY id DESC LIMIT ?)", (KEPT,)
    )


def recent(db: apsw.Connection) -> list[Turn]:
    """Oldest first."""
    rows = db.execute(
        "SELECT text, reply, memory_id, about FROM turns JOIN memories ON memories.id = memory_id ORDER BY"
        " turns.id"
    )
    return [
        Turn(said, reply, "", memory_id, tuple(json.loads(about))) for said, reply, memory_id, about in rows
    ]
