"""Memories: what one is, and writing and reading them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

import apsw

from potato.core.errors import BadInput
from potato.core.protocols import MAX_MESSAGE_CHARS
from potato.memory import importance
from potato.memory.transaction import Transaction

SAME_TALK_S = 1800.0  # turns further apart than this belong to different conversations


class Kind(StrEnum):
    CONVERSATION = "conversation"  # a person's words, never Potato's
    EPISODE = "episode"  # a fright, in Potato's words
    DREAM = "dream"
    BIAS = "bias"  # a tendency that Potato noticed in its own replies
    AMENDMENT = "amendment"  # to its soul
    NOTICE = "notice"  # what it told its owner of an amendment


class Edge(StrEnum):
    RELATED = "related"  # on the same subject, found in sleep
    SOURCE = "source"  # the later was made from the earlier, and is erased with it
    BIAS_FROM = "bias_from"  # the later is a bias, which showed in the reply to the earlier
    EVOLVED_FROM = "evolved_from"  # the later is an amendment, and is erased with the bias


# How much of one end's match recall passes to the other, in either direction.
EDGE_WEIGHTS = {Edge.RELATED: 1.0, Edge.BIAS_FROM: 0.6, Edge.EVOLVED_FROM: 0.8}
OF_CHARACTER = (Kind.BIAS, Kind.AMENDMENT, Kind.NOTICE)
WITHHELD = 0.0  # a bias or an amendment with this importance is never recalled
BIRTH_IMPORTANCE = {
    Kind.CONVERSATION: 1.0,
    Kind.EPISODE: 1.0,
    Kind.DREAM: 0.005,
    Kind.BIAS: 0.03,
    Kind.AMENDMENT: WITHHELD,  # until it is applied
    Kind.NOTICE: 0.95,
}


@dataclass(frozen=True)
class Memory:
    id: int
    kind: Kind
    text: str
    speaker: str  # empty for the owner
    lived_s: float
    wall_s: float | None
    fear: float  # sensed at its birth
    importance: float
    floor: float
    accesses: int
    uid: str  # unlike the id, the same in every store that holds this memory


def checked(text: str) -> str:
    """The text as it will be stored."""
    # A terminal in another encoding gives lone surrogates, which SQLite refuses; a NUL would end the text.
    text = text.encode(errors="replace").decode().replace("\0", " ").strip()
    if not text:
        raise BadInput("The text is empty.", "Give it some words.")
    if len(text) > MAX_MESSAGE_CHARS:
        raise BadInput(
            f"The text has {len(text):,} characters; the limit is {MAX_MESSAGE_CHARS:,}.", "Split it up."
        )
    return text


def add(
    tx: Transaction,
    text: str,
    kind: Kind = Kind.CONVERSATION,
    *,
    speaker: str = "",
    fear: float = 0.0,
    sources: Iterable[int] = (),
    ago_s: float = 0.0,
) -> int:
    """Write a memory. Its words find it at once, and its meaning when its vector has followed."""
    wall_s = None if tx.wall_s is None else tx.wall_s - ago_s
    memory_id: int = tx.db.execute(
        "INSERT INTO memories (kind, text, speaker, lived_s, wall_s, fear, importance)"
        " VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
        (kind.value, checked(text), speaker, tx.lived_s - ago_s, wall_s, fear, BIRTH_IMPORTANCE[kind]),
    ).get
    for source in sources:
        link(tx.db, source, memory_id, Edge.SOURCE)
    if kind is Kind.CONVERSATION:
        importance.step_down(tx.db, [memory.id for memory in latest(tx.db, len(importance.STEPS), kind)[1:]])
    tx.record("memory", "remembered", memory=memory_id, kind=kind)
    return memory_id


def link(db: apsw.Connection, earlier: int, later: int, edge: Edge) -> None:
    db.execute("INSERT OR IGNORE INTO edges VALUES (?, ?, ?)", (earlier, later, edge.value))


def set_importance(db: apsw.Connection, memory_id: int, value: float) -> None:
    db.execute("UPDATE memories SET importance = ? WHERE id = ?", (value, memory_id))


def select(db: apsw.Connection, clause: str, *values: str | float) -> list[Memory]:
    """The memories picked by `clause`, the SQL after FROM."""
    rows = db.execute(
        "SELECT id, kind, text, speaker, lived_s, wall_s, fear, importance, floor, accesses, uid"
        f" FROM memories {clause}",
        values,
    )
    return [Memory(row[0], Kind(row[1]), *row[2:]) for row in rows]


def by_id(db: apsw.Connection, ids: Iterable[int]) -> list[Memory]:
    """Those that exist, in order of id."""
    return select(db, "WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id", json.dumps(list(ids)))


def latest(db: apsw.Connection, count: int, kind: Kind | None = None) -> list[Memory]:
    """Newest first. Ids give the order, which no step of the wall clock can upset."""
    if kind is None:
        return select(db, "ORDER BY id DESC LIMIT ?", count)
    return select(db, "WHERE kind = ? ORDER BY id DESC LIMIT ?", kind.value, count)


def linked(db: apsw.Connection, memory_id: int) -> list[Memory]:
    others = "SELECT later FROM edges WHERE earlier = ?1 UNION SELECT earlier FROM edges WHERE later = ?1"
    return select(db, f"WHERE id IN ({others}) ORDER BY id", memory_id)


def any_unembedded(db: apsw.Connection) -> bool:
    return bool(db.execute("SELECT EXISTS (SELECT 1 FROM unembedded)").get)


def total(db: apsw.Connection, kind: Kind | None = None) -> int:
    clause, values = ("", ()) if kind is None else ("WHERE kind = ?", (kind.value,))
    count: int = db.execute(f"SELECT count(*) FROM memories {clause}", values).get
    return count
