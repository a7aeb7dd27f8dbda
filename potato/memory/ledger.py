"""Reading the ledger, and keeping it from growing for ever."""

import json
from dataclasses import dataclass
from typing import Any

import apsw

from potato.core.timekeeper import DAY_S

KEPT_ROWS = 200_000


@dataclass(frozen=True)
class Entry:
    id: int
    lived_s: float
    wall_s: float | None
    mechanism: str
    effect: str
    detail: dict[str, Any]


def latest(db: apsw.Connection, count: int, mechanism: str | None = None) -> list[Entry]:
    """Newest first."""
    rows = db.execute(
        "SELECT id, lived_s, wall_s, mechanism, effect, detail FROM ledger"
        f" {'' if mechanism is None else 'WHERE mechanism = :mechanism'} ORDER BY id DESC LIMIT :count",
        {"mechanism": mechanism, "count": count},
    )
    return [Entry(row[0], row[1], row[2], row[3], row[4], json.loads(row[5])) for row in rows]


def totals(db: apsw.Connection) -> dict[str, dict[str, int]]:
    """For each mechanism, how often each effect, chance and reason for not running has come up."""
    found: dict[str, dict[str, int]] = {}
    for mechanism, what, count in db.execute(
        """SELECT mechanism, effect, sum(count) FROM (
            SELECT mechanism, effect, 1 AS count FROM ledger
            UNION ALL SELECT mechanism, reason, count FROM counters
        ) GROUP BY 1, 2"""
    ):
        found.setdefault(mechanism, {})[what] = count
    return found


def overgrown(db: apsw.Connection) -> bool:
    return bool(
        db.execute("SELECT (SELECT max(id) FROM ledger) - min(id) >= ? FROM ledger", (KEPT_ROWS,)).get
    )


def fold_oldest(db: apsw.Connection) -> None:
    """Turn the oldest rows into daily counts, so the totals stay true."""
    db.execute(
        """INSERT INTO counters SELECT CAST(lived_s / :day_s AS INTEGER), mechanism, effect, count(*)
            FROM ledger WHERE id <= (SELECT max(id) FROM ledger) - :kept GROUP BY 1, 2, 3
            ON CONFLICT DO UPDATE SET count = count + excluded.count;
        DELETE FROM ledger WHERE id <= (SELECT max(id) FROM ledger) - :kept""",
        {"day_s": DAY_S, "kept": KEPT_ROWS},
    )
