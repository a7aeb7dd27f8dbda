"""The recent exchanges, as evidence of what Potato itself tends to say."""

from collections.abc import Sequence

import apsw

from potato.character.biases import schedule
from potato.character.biases.bias import Exchange
from potato.core.protocols import Influence
from potato.memory import ledger
from potato.memory.transaction import Transaction, saved_in

WINDOW = 10  # of the twenty turns that are kept


def note(tx: Transaction, memory_id: int, reached: Sequence[Influence]) -> int | None:
    """Follows the turn's own row and its line in the ledger. Returns the bias whose note it carried."""
    [turn] = ledger.latest(tx.db, 1, "replies")
    # What another mechanism steered is its output, and no evidence of a tendency.
    steered = any(each.lead or (each.note and each.mechanism != "biases") for each in reached)
    noted = next((each.id for each in reached if each.mechanism == "biases"), None)
    tx.db.execute(
        "INSERT INTO exchanges (turn_id, worded, noted) SELECT id, ?, ? FROM turns WHERE memory_id = ?",
        (0 if steered else turn.detail["worded"], noted, memory_id),
    )
    new, own = tx.db.execute("SELECT count(*), total(worded) FROM exchanges WHERE NOT examined").get
    if new >= schedule.FEWEST_NEW_EXCHANGES and own and saved_in(tx.db, schedule.READY_KEY) is None:
        tx.save(schedule.READY_KEY, tx.lived_s)
    return noted


def window(db: apsw.Connection) -> list[Exchange]:
    """The latest that the model worded, oldest first."""
    rows = db.execute(
        """SELECT memory_id, text, substr(reply, 1, worded), NOT examined, noted
        FROM exchanges JOIN turns ON turns.id = turn_id JOIN memories ON memories.id = memory_id
        WHERE worded AND reply != '' ORDER BY turn_id DESC LIMIT ?""",
        (WINDOW,),
    )
    return [Exchange(row[0], row[1], row[2], bool(row[3]), row[4]) for row in rows][::-1]


def mark_examined(tx: Transaction, window: Sequence[Exchange]) -> None:
    """Turns that came during the look stay new."""
    tx.db.execute(
        "UPDATE exchanges SET examined = 1 WHERE NOT examined"
        " AND (NOT worded OR turn_id IN (SELECT id FROM turns WHERE memory_id <= ?))",
        (window[-1].memory_id if window else 0,),
    )
    left = tx.db.execute("SELECT count(*) FROM exchanges WHERE NOT examined").get
    tx.save(schedule.READY_KEY, tx.lived_s if left >= schedule.FEWEST_NEW_EXCHANGES else None)
