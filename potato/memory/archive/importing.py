"""From lines to the store, within one transaction."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime, tzinfo
from typing import Any

from potato.core.errors import BadInput
from potato.memory import fears, memories
from potato.memory.archive.lines import FactRow, FearLine, Heading, Line, MemoryLine
from potato.memory.memories import BIRTH_IMPORTANCE, OF_CHARACTER, Kind
from potato.memory.transaction import Transaction

Learn = Callable[[Transaction, int, str], list[Any]]  # keeps the facts in a memory's text, and returns them


def import_lines(
    tx: Transaction, lines: Iterable[tuple[str, Line]], learn: Learn, zone: tzinfo | None
) -> dict[str, int]:
    """Returns how many memories, facts and fears were new, and how many lines were known or left out."""
    intake = _Intake(tx, learn, zone)
    for where, line in lines:
        if isinstance(line, Heading):
            intake.heading(line)
        elif isinstance(line, FearLine):
            intake.fear(line)
        elif line.kind in OF_CHARACTER:  # a file must not slip a change past the guard, nor undo a revert
            intake.counts["left_out"] += 1
        else:
            intake.memory(line, where)
    for fear in fears.every(tx.db):
        fears.put(tx, fear)  # which gives a trauma's floor to its episodes
    counts = {name: intake.counts[name] for name in ("memories", "facts", "fears", "known", "left_out")}
    tx.record("memory", "imported", **counts)
    return counts


class _Intake:
    def __init__(self, tx: Transaction, learn: Learn, zone: tzinfo | None) -> None:
        self.counts: Counter[str] = Counter()
        self._tx = tx
        self._learn = learn
        self._zone = zone
        self._offset_s = 0.0  # from the export's lived clock to ours, so that ages carry over
        self._fact_ids: dict[int | None, int] = {}  # from the export's to ours

    def heading(self, line: Heading) -> None:
        self._offset_s = self._lived_at(self._wall_s(line.time)) - line.lived_s

    def fear(self, line: FearLine) -> None:
        """The worse history stands, so importing again never undoes therapy."""
        own = fears.of_threat(self._tx, line.threat, line.fear_at_encoding)
        if (own.trauma, own.highest_floor, own.peak) >= (line.trauma, line.highest_floor, line.peak):
            self.counts["known"] += 1
            return
        values = line.model_dump(exclude={"type", "fear_at_encoding"})
        if line.exposed_lived_s is not None:
            values["exposed_lived_s"] += self._offset_s
        fears.put(self._tx, replace(own, **values))
        self.counts["fears"] += 1

    def memory(self, line: MemoryLine, where: str) -> None:
        tx, text, wall_s = self._tx, memories.checked(line.text), self._wall_s(line.time)
        uid = line.uid or hashlib.sha256(repr((text, line.speaker, wall_s)).encode()).hexdigest()[:16]
        if (known := self._id_of(uid)) is not None:
            own = tx.db.execute("SELECT id FROM facts WHERE memory_id = ? ORDER BY id", (known,))
            self._fact_ids |= {fact.id: row[0] for fact, row in zip(line.facts or (), own, strict=False)}
            self.counts["known"] += 1
            return
        lived_s = (
            self._lived_at(wall_s) if line.lived_s is None else min(tx.lived_s, line.lived_s + self._offset_s)
        )
        memory_id = self._insert(
            "memories",
            **line.model_dump(include={"kind", "speaker", "fear", "accesses"}),
            uid=uid,
            text=text,
            lived_s=lived_s,
            wall_s=tx.wall_s if wall_s is None and line.lived_s is None else wall_s,
            importance=BIRTH_IMPORTANCE[line.kind] if line.importance is None else line.importance,
        )
        self.counts["memories"] += 1
        for edge, other_uid in line.links:
            if (other := self._id_of(other_uid)) is not None:
                memories.link(tx.db, other, memory_id, edge)
        if line.kind is Kind.DREAM and line.dream:
            self._insert("dreams", memory_id=memory_id, told=True, **line.dream.model_dump())
        if line.kind is Kind.EPISODE:
            tx.db.execute(
                "INSERT OR IGNORE INTO episodes SELECT id, ?, ?, ? FROM fears WHERE threat = ?",
                (lived_s, line.fear, memory_id, line.threat),
            )
        if line.facts is None and line.kind is Kind.CONVERSATION:
            self.counts["facts"] += len(self._learn(tx, memory_id, text))
        if line.facts and line.kind is not Kind.CONVERSATION:
            raise BadInput(
                f"{where}: only a person's words can be the source of a fact.", "Remove its facts."
            )
        for fact in line.facts or ():
            self._fact(fact, memory_id)

    def _fact(self, fact: FactRow, memory_id: int) -> None:
        values = fact.model_dump(exclude={"id"}) | {"built_on": self._fact_ids.get(fact.built_on)}
        self._fact_ids[fact.id] = self._insert("facts", memory_id=memory_id, **values)
        self.counts["facts"] += 1

    def _insert(self, table: str, **values: Any) -> int:
        marks = ", ".join(f":{name}" for name in values)
        self._tx.db.execute(f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})", values)
        return self._tx.db.last_insert_rowid()

    def _id_of(self, uid: str) -> int | None:
        found: int | None = self._tx.db.execute("SELECT id FROM memories WHERE uid = ?", (uid,)).get
        return found

    def _wall_s(self, time: datetime | None) -> float | None:
        return (
            None if time is None else (time if time.tzinfo else time.replace(tzinfo=self._zone)).timestamp()
        )

    def _lived_at(self, wall_s: float | None) -> float:
        """Now, unless both dates are known."""
        tx = self._tx
        return (
            tx.lived_s if wall_s is None or tx.wall_s is None else tx.lived_s - max(0.0, tx.wall_s - wall_s)
        )
