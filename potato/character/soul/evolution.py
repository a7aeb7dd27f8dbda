"""The evolution log: all that has happened to the soul, in order."""

from dataclasses import dataclass

import apsw

from potato.memory.transaction import Transaction


@dataclass(frozen=True)
class Event:
    id: int
    lived_s: float
    wall_s: float | None
    event: str
    amendment_id: int | None
    detail: str


def add(tx: Transaction, event: str, amendment_id: int | None, detail: str = "") -> None:
    """`detail` outlasts an erasure, so it holds nobody's words."""
    tx.db.execute(
        "INSERT INTO evolution VALUES (NULL, ?, ?, ?, ?, ?)",
        (tx.lived_s, tx.wall_s, event, amendment_id, detail),
    )
    if event.startswith("file "):  # no sign that the soul evolves
        tx.record("soul file", event.removeprefix("file "))
    else:
        tx.record("soul", event, amendment=amendment_id)


def note_erasures(tx: Transaction) -> None:
    """A trigger marks an amendment whose words were forgotten, and this gives it its line in the log."""
    rows = tx.db.execute(
        "SELECT id FROM amendments WHERE status = 'erased'"
        " EXCEPT SELECT amendment_id FROM evolution WHERE event = 'erased'"
    )
    for (amendment_id,) in list(rows):
        add(tx, "erased", amendment_id, "What it came from was forgotten.")


def every(db: apsw.Connection) -> list[Event]:
    rows = db.execute("SELECT id, lived_s, wall_s, event, amendment_id, detail FROM evolution ORDER BY id")
    return [Event(*row) for row in rows]
