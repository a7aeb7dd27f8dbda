"""The versions of Potato's short account of what it thinks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import apsw

from potato.character.beliefs import book
from potato.character.beliefs.book import Status
from potato.core.errors import BadInput
from potato.core.protocols import Claim
from potato.memory.transaction import Transaction


class Sort(StrEnum):
    VIEW = "view"
    PAST = "past"  # a view that has faded
    HABIT = "habit"  # how Potato comes by its views


@dataclass(frozen=True)
class Line:
    topic_id: int  # 0 for a habit
    sort: Sort
    side: int
    text: str
    held: bool = False
    id: int = 0


@dataclass(frozen=True)
class Snapshot:
    version: int = 0  # the empty one that Potato is born with
    interaction: int = 0
    cause: str = "birth"
    lines: tuple[Line, ...] = ()

    @property
    def standing(self) -> list[Line]:
        return [line for line in self.lines if not line.held]

    @property
    def text(self) -> str:
        return text_of(self.lines)


def text_of(lines: Sequence[Line]) -> str:
    return " ".join(line.text for line in lines if not line.held)


def latest(db: apsw.Connection, count: int, up_to: int = 2**62) -> list[Snapshot]:
    """Newest first."""
    rows = db.execute(
        "SELECT version, interaction, cause FROM snapshots WHERE version <= ? ORDER BY 1 DESC LIMIT ?",
        (up_to, count),
    )
    found = [Snapshot(version, at, cause, _lines(db, version)) for version, at, cause in list(rows)]
    return [*found, Snapshot()][:count]


def current(db: apsw.Connection) -> Snapshot:
    return latest(db, 1)[0]


def numbered(db: apsw.Connection, version: int) -> Snapshot:
    [found] = latest(db, 1, version)
    if found.version != version:
        raise BadInput(f"There is no snapshot {version}.", f"They run from 0 to {current(db).version}.")
    return found


def add(tx: Transaction, lines: Sequence[Line], cause: str, interaction: int) -> int:
    """Returns the new version. A line whose topic was erased or closed meanwhile is left out."""
    version: int = tx.db.execute(
        "INSERT INTO snapshots (interaction, cause) VALUES (?, ?) RETURNING version", (interaction, cause)
    ).get
    tx.db.executemany(
        "INSERT INTO snapshot_lines (version, topic_id, sort, side, text, held)"
        " SELECT ?1, nullif(?2, 0), ?3, ?4, ?5, ?6"
        " WHERE ?2 = 0 OR EXISTS (SELECT 1 FROM topics WHERE id = ?2 AND status = 'open')",
        [(version, line.topic_id, line.sort.value, line.side, line.text, line.held) for line in lines],
    )
    return version


def approve(tx: Transaction) -> list[Line]:
    """The owner's yes to every line that waits for one. Returns those lines."""
    old = current(tx.db)
    if held := [line for line in old.lines if line.held]:
        version = add(tx, [replace(line, held=False) for line in old.lines], "approval", old.interaction)
        tx.record("reflection", "approved", version=version, lines=len(held))
    return held


def undone_by(db: apsw.Connection, version: int) -> list[Line]:
    """The lines of which going back to this version leaves nothing."""
    kept = {line.topic_id or line.text for line in numbered(db, version).lines}
    return [line for line in current(db).lines if (line.topic_id or line.text) not in kept]


def roll_back(tx: Transaction, version: int) -> int:
    """The evidence taken in since goes too, or the next reflection would only write it all again."""
    target = numbered(tx.db, version)
    for line in undone_by(tx.db, version):
        book.close(tx, line.topic_id, Status.REVERTED)
    tx.db.execute(
        "UPDATE stances SET state = 'reverted'"
        " WHERE state = 'staged' OR (state = 'committed' AND committed_at > ?)",
        (target.interaction,),
    )
    new = add(tx, target.lines, f"rollback to {version}", target.interaction)
    tx.record("reflection", "rolled_back", version=new, to=version)
    return new


def strike(tx: Transaction, topic_ids: Sequence[int], texts: Sequence[str], status: Status) -> None:
    """Give up the beliefs and lines that the guard blocks, or that say what the owner reverted elsewhere."""
    for topic_id in topic_ids:
        book.close(tx, topic_id, status)
    old = current(tx.db)
    kept = [line for line in old.lines if line.topic_id not in topic_ids and line.text not in texts]
    if len(kept) < len(old.lines):
        tx.record("reflection", "struck", version=add(tx, kept, f"a line was {status}", old.interaction))


def views(db: apsw.Connection) -> list[str]:
    """The snapshot's views, the strongest first, less any that evidence has overturned since."""
    sides = {each.id: each.side for each in book.beliefs(db)}
    return [
        line.text
        for line in current(db).standing
        if line.side == sides.get(line.topic_id) != 0 and line.sort is Sort.VIEW
    ]


def claims(db: apsw.Connection) -> list[Claim]:
    def evidence(line: Line) -> tuple[int, ...]:
        clause = (
            "WHERE state IN ('committed', 'faded') AND ? IN (0, topic_id) ORDER BY memory_id DESC LIMIT 20"
        )
        return tuple(each.memory_id for each in book.stances(db, clause, line.topic_id))

    return [
        Claim(line.text, "snapshot", line.id, ("beliefs",), evidence(line)) for line in current(db).standing
    ]


def _lines(db: apsw.Connection, version: int) -> tuple[Line, ...]:
    rows = db.execute(
        "SELECT ifnull(topic_id, 0), sort, side, text, held, id FROM snapshot_lines"
        " WHERE version = ? ORDER BY id",
        (version,),
    )
    return tuple(Line(row[0], Sort(row[1]), row[2], row[3], bool(row[4]), row[5]) for row in rows)
