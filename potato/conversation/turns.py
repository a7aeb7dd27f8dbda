"""The last exchanges, kept so that a restart resumes the conversation."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import apsw

from potato.memory.transaction import Transaction

KEPT = 20


@dataclass(frozen=True)
class Turn:
    said: str  # empty where Potato spoke unasked
    reply: str
    note: str = ""  # never stored, since it may quote a memory
    memory_id: int = 0
    about: tuple[int, ...] = ()  # the memories that the reply drew on
    speaker: str = ""


def add(tx: Transaction, memory_id: int, reply: str, about: Sequence[int]) -> None:
    """Does nothing where the person's words have been erased meanwhile."""
    tx.db.execute(
        "INSERT INTO turns (memory_id, reply, about) SELECT id, ?, ? FROM memories WHERE id = ?",
        (reply, json.dumps(about), memory_id),
    )
    tx.db.execute(
        "DELETE FROM turns WHERE id NOT IN (SELECT id FROM turns ORDER BY id DESC LIMIT ?)", (KEPT,)
    )


def mark_overheard(tx: Transaction, memory_id: int) -> None:
    tx.db.execute("INSERT INTO overheard VALUES (?)", (memory_id,))


def recent(db: apsw.Connection, speaker: str | None = None) -> list[Turn]:
    """One person's, or else everyone's. Oldest first."""
    rows = db.execute(
        "SELECT text, reply, memory_id, about, speaker FROM turns JOIN memories ON memories.id = memory_id"
        " WHERE speaker = coalesce(?, speaker) ORDER BY turns.id",
        (speaker,),
    )
    return [
        Turn(said, reply, "", memory_id, tuple(json.loads(about)), whose)
        for said, reply, memory_id, about, whose in rows
    ]


def before(among: Sequence[Turn], memory_id: int) -> list[Turn]:
    """Without any that could repeat this memory. What was said unasked has no id to date it by."""
    return [turn for turn in among if 0 < turn.memory_id < memory_id]
