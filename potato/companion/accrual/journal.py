"""A store's observations in the database. It is used on the store's thread."""

import json
from collections.abc import Iterable

import apsw

from potato.companion.accrual.entries import SETTLED, Effect, Entry, Observation
from potato.companion.accrual.matching import RULES
from potato.companion.accrual.replay import Figures, replay
from potato.companion.accrual.shelves import NARRATIVE, PICTURE, Join, Layout, Shelves
from potato.memory import memories
from potato.memory.transaction import Transaction


class Journal:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._shelves = Shelves(layout)
        self._played: tuple[int, ...] = ()  # the stamp of the rows behind the shelves

    def held(self, db: apsw.Connection) -> list[Entry]:
        return self._current(db).held()

    def gone(self, db: apsw.Connection) -> list[Entry]:
        return self._current(db).gone()

    def add(self, tx: Transaction, seen: Observation) -> int | None:
        """Returns its id, or None where its memory has been erased meanwhile."""
        if seen.memory_id is not None and not memories.by_id(tx.db, [seen.memory_id]):
            return None
        shelves = self._current(tx.db)
        settled = {entry.id for entry in shelves.held() if entry.settled}
        id: int = tx.db.execute(
            "INSERT INTO observations VALUES (NULL, :store, :memory_id, :person, :section, :form, :key,"
            " :polarity, :text, :subject, :vector, :lived_s, :wall_s) RETURNING id",
            vars(seen) | {"store": self._layout.name},
        ).get
        changes = shelves.play(self.observations(tx.db, from_id=id))
        self._played = self._stamp(tx.db)
        for change in changes:
            detail = {"entry": change.entry_id, "confidence": change.confidence, "memory": seen.memory_id}
            tx.record(self._layout.name, change.effect, **detail)
            is_up = change.effect in (Effect.MERGED, Effect.RETURNED)
            if is_up and change.confidence >= SETTLED and change.entry_id not in settled:
                tx.record(self._layout.name, "settled", **detail)
        return id

    def erase(self, tx: Transaction, entries: Iterable[Entry], effect: str = "erased") -> int:
        """Delete all that these rest on. The memories stay."""
        entries = list(entries)
        tx.db.execute(
            "DELETE FROM observations WHERE id IN (SELECT value FROM json_each(?))",
            (json.dumps([each.id for entry in entries for each in entry.evidence]),),
        )
        if entries:
            tx.record(self._layout.name, effect, entries=[entry.id for entry in entries])
        return len(entries)

    def observations(self, db: apsw.Connection, from_id: int = 0) -> list[Observation]:
        rows = db.execute(
            "SELECT section, form, key, polarity, o.text, subject, vector, person, memory_id, o.lived_s,"
            " o.wall_s, o.id, iif(store = :picture, m.text, '') FROM observations AS o"
            " LEFT JOIN memories AS m ON m.id = memory_id"
            " WHERE store = :store AND o.id >= :from_id ORDER BY o.id",
            {"store": self._layout.name, "picture": PICTURE.name, "from_id": from_id},
        )
        return [Observation(*row) for row in rows]

    def figures(self, db: apsw.Connection, *, other_rules: bool) -> list[Figures]:
        """Under the rule in use, then under the others."""
        observations, joins = self.observations(db), self._joins(db)
        return [
            replay(self._layout, rule, observations, joins) for rule in RULES[: None if other_rules else 1]
        ]

    def _joins(self, db: apsw.Connection) -> list[Join]:
        rows = db.execute("SELECT after_id, entry_id, into_id FROM joins ORDER BY rowid")
        return [Join(*row) for row in rows] if self._layout is NARRATIVE else []

    def _current(self, db: apsw.Connection) -> Shelves:
        if (stamp := self._stamp(db)) != self._played:
            self._shelves = Shelves(self._layout)
            self._shelves.play(self.observations(db), self._joins(db))
            self._played = stamp
        return self._shelves

    def _stamp(self, db: apsw.Connection) -> tuple[int, ...]:
        """Ids are never used twice, so this differs after any erasure or rollback."""
        query = "SELECT count(*), max(id), (SELECT count(*) FROM joins) FROM observations WHERE store = ?"
        return tuple(db.execute(query, (self._layout.name,)).get)
