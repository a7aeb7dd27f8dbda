"""How far the owner agrees with each of the seven claims."""

from collections.abc import Mapping

import apsw

from potato.memory.transaction import Transaction

LOWEST, HIGHEST = 1, 5
BELIEVED_FROM, DENIED_UP_TO = 4, 2


def add(tx: Transaction, ratings: Mapping[str, int]) -> None:
    tx.db.executemany(
        "INSERT INTO ratings (claim, rating, lived_s, wall_s) VALUES (?, ?, ?, ?)",
        [(claim, rating, tx.lived_s, tx.wall_s) for claim, rating in ratings.items()],
    )


def latest(db: apsw.Connection) -> dict[str, int]:
    return dict(db.execute("SELECT claim, rating FROM ratings ORDER BY id"))
