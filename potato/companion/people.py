"""The people whom Potato knows: by sight, from the embeddings of their faces, or by what they have said."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import apsw

from potato.core.errors import BadInput
from potato.memory.transaction import Transaction

MAX_PEOPLE = 100
MAX_VIEWS = 20  # of each person; the oldest make way, so enrolling again follows a new beard
_FORGET_ME = re.compile(
    r"\W*(?:(?:please|now|ok|okay|and|just|(?:can|could|would|will) you|i want you to)\W+)*(?:forget|erase) "
    r"(?:me|(?:all |everything )?(?:you know )?about me|(?:all|everything)(?: that)? i(?:'ve| have)? "
    r"(?:ever )?(?:said|told you))(?:,? please)?\W*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Person:
    name: str
    views: int


@dataclass(frozen=True)
class Guest:
    name: str
    memories: int
    facts: int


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


def guests(db: apsw.Connection) -> list[Guest]:
    rows = db.execute(
        "SELECT speaker, count(*), (SELECT count(*) FROM current_facts WHERE speaker = memories.speaker)"
        " FROM memories WHERE speaker > '' GROUP BY speaker"
    )
    return [Guest(*row) for row in rows]


def said_by(db: apsw.Connection, speaker: str) -> list[int]:
    """Newest first."""
    query = "SELECT id FROM memories WHERE speaker = ? AND kind = 'conversation' ORDER BY id DESC"
    return [memory_id for (memory_id,) in db.execute(query, (speaker,))]


def asks_to_be_forgotten(text: str) -> bool:
    return bool(_FORGET_ME.fullmatch(text.replace("’", "'"))) if len(text) < 200 else False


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
        raise BadInput(
            f"Nobody called {name} is enrolled.",
            "See: potato people list. --everything erases a guest's words.",
        )
    tx.record("people", "forgotten", person=person_id)
