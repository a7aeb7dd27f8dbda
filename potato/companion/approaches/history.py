"""What Potato has said, asked or not."""

from __future__ import annotations

from typing import TYPE_CHECKING

import apsw

from potato.companion.approaches.subjects import THEME_TURNS, Kind, Said, theme
from potato.core.timekeeper import DAY_S
from potato.memory import memories
from potato.memory.transaction import Transaction

if TYPE_CHECKING:
    from potato.companion.approaches.choosing import Approach

AGAIN_AFTER_S = 60 * DAY_S
SMALL_TALK_EVERY_S, SAME_SMALL_TALK_AFTER_S = 20 * 3600.0, 21 * DAY_S


def add(tx: Transaction, approach: Approach) -> bool:
    """False where its memory has just been erased, so that it must not be said."""
    subject = approach.subject
    sources = [] if subject.memory_id is None else [subject.memory_id]
    if len(memories.by_id(tx.db, sources)) < len(sources):
        return False
    tx.db.execute("DELETE FROM approaches WHERE lived_s < ?", (tx.lived_s - AGAIN_AFTER_S,))
    if subject.kind is Kind.QUESTION:
        tx.db.execute("UPDATE wonders SET question = '' WHERE memory_id = ?", (subject.memory_id,))
    row = (
        tx.lived_s,
        subject.kind.value,
        subject.key,
        subject.memory_id,
        subject.text,
        " ".join(subject.theme),
    )
    approach_id = tx.db.execute(
        "INSERT INTO approaches VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING id", row
    ).get
    tx.record(
        "approaches",
        "spoke",
        approach=approach_id,
        trigger=approach.trigger,
        reason=approach.reason,
        kind=subject.kind,
        memories=sources,
    )
    return True


def words_of(db: apsw.Connection, approach_id: int) -> str | None:
    """None once it has been erased, or has grown old."""
    text: str | None = db.execute("SELECT text FROM approaches WHERE id = ?", (approach_id,)).get
    return text


def raised(db: apsw.Connection, lived_s: float) -> set[tuple[Kind, str]]:
    rows = db.execute(
        "SELECT kind, key FROM approaches WHERE lived_s >= ? - iif(kind = ?, ?, ?)",
        (lived_s, Kind.SMALL_TALK.value, SAME_SMALL_TALK_AFTER_S, AGAIN_AFTER_S),
    )
    return {(Kind(kind), key) for kind, key in rows}


def made_small_talk(db: apsw.Connection, lived_s: float) -> bool:
    query = "SELECT 1 FROM approaches WHERE lived_s > ? AND kind = ?"
    return bool(db.execute(query, (lived_s - SMALL_TALK_EVERY_S, Kind.SMALL_TALK.value)).fetchone())


def own_turns(db: apsw.Connection) -> list[Said]:
    """Oldest first."""
    replies = db.execute("SELECT lived_s, reply, text FROM turns JOIN memories ON memories.id = memory_id")
    said = [Said(lived_s, reply, theme(reply), theme(heard)) for lived_s, reply, heard in replies]
    unasked = db.execute(
        "SELECT lived_s, text, theme FROM approaches ORDER BY id DESC LIMIT ?", (THEME_TURNS,)
    )
    said += [Said(lived_s, text, frozenset(terms.split())) for lived_s, text, terms in unasked]
    return sorted(said, key=lambda each: each.lived_s)
