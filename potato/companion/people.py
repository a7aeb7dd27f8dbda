"""The people whom Potato knows by sight, and the embeddings of their faces."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import apsw

from potato.core.errors import BadInput
from potato.memory.transaction import Transaction

MAX_PEOPLE = 100
MAX_VIEWS = 20  # of each person; the oldest make way, so enrolling again follows a new beard


@dataclass(frozen=True)
class Person:
    name: str
    views: int


def checked_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    letters = "".join(char for char in name if not unicodedata.category(char).startswith("M"))
    if not re.fullmatch(r"\w[\w .'’-]{0,39}", letters):
        raise BadInput(f"{name!r:.60} cannot be a name.", "Use up to 40 letters, with spaces, ' and -.")
    return name


def everyone(db: apsw.Connection) -> list[Person]:
    rows = db.execute(
        "SELECT name, count(*) FROM people JOIN faces ON person_id = people.id"
        " GROUP BY people.id ORDER BY folded_name"
    )
    return [Person(*row) for row in rows]


def gallery(db: apsw.Connection) -> list[tuple[str, bytes]]:
    return list(db.execute("SELECT name, embedding FROM people JOIN faces ON person_id = people.id"))


def enroll(tx: Transaction, name: str, embeddings: Sequence[bytes]) -> Person:
    person_id = tx.db.execute(
        "INSERT INTO people (name, folded_name) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET name = excluded.name RETURNING id",
        (name, name.casefold()),
    ).get
    if tx.db.execute("SELECT count(*) FROM people").get > MAX_PEOPLE:
        raise BadInput(f"Potato already knows {MAX_PEOPLE} people.", "Make room with: potato people forget")
    tx.db.executemany(
        "INSERT INTO faces (person_id, embedding) VALUES (?, ?)", [(person_id, view) for view in embeddings]
    )
    tx.db.execute(
        "DELETE FROM faces WHERE id IN"
        " (SELECT id FROM faces WHERE person_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (person_id, MAX_VIEWS),
    )
    tx.record("people", "enrolled", person=person_id, views=len(embeddings))
    return Person(name, tx.db.execute("SELECT count(*) FROM faces WHERE person_id = ?", (person_id,)).get)


def forget(tx: Transaction, name: str) -> None:
    person_id = tx.db.execute("DELETE FROM people WHERE folded_name = ? RETURNING id", (name.casefold(),)).get
    if person_id is None:
        raise BadInput(f"Nobody called {name} is enrolled.", "See: potato people list")
    tx.record("people", "forgotten", person=person_id)
