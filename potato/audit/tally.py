"""The ledger's rows and counters, added up by lived day."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable

import apsw

from potato.audit.mechanisms import Mark
from potato.core.timekeeper import DAY_S
from potato.memory.ledger import Entry

# A remembered dream must not vouch for remembering what people say, nor a stock phrase for the model.
_EFFECT = """effect || CASE
    WHEN mechanism = 'memory' AND detail ->> 'kind' != 'conversation' THEN ' (other)'
    WHEN effect = 'chat' AND detail ->> 'worded' = 0 THEN ' (stock)'
    ELSE '' END"""


class Tally:
    def __init__(self, counts: Iterable[tuple[str, str, int, int]]) -> None:
        """Each is a mechanism, an effect or counter, a day, and how often."""
        self._days: defaultdict[Mark, Counter[int]] = defaultdict(Counter)
        for mechanism, what, day, count in counts:
            self._days[mechanism, what][day] += count

    def total(self, marks: Iterable[Mark], after_day: int | None = None) -> int:
        days = (pair for mark in marks for pair in self._days.get(mark, Counter()).items())
        return sum(count for day, count in days if after_day is None or day > after_day)

    def last_day(self, marks: Iterable[Mark]) -> int | None:
        return max((day for mark in marks for day in self._days.get(mark, ())), default=None)

    def of(self, mechanism: str) -> dict[str, int]:
        return {what: days.total() for (name, what), days in sorted(self._days.items()) if name == mechanism}


def read(db: apsw.Connection) -> Tally:
    return Tally(
        db.execute(
            f"SELECT mechanism, {_EFFECT}, CAST(lived_s / ? AS INTEGER), count(*) FROM ledger"
            " GROUP BY 1, 2, 3 UNION ALL SELECT mechanism, reason, day, count FROM counters",
            (DAY_S,),
        )
    )


def latest(db: apsw.Connection, marks: Iterable[Mark], count: int) -> list[Entry]:
    """The newest rows that bear any of these marks."""
    by_mechanism = defaultdict(list)
    for mechanism, effect in marks:
        by_mechanism[mechanism].append(effect)
    rows = db.executemany(
        "SELECT id, lived_s, wall_s, mechanism, effect, detail FROM ledger"
        f" WHERE mechanism = ? AND {_EFFECT} IN (SELECT value FROM json_each(?))"
        " ORDER BY id DESC LIMIT ?",
        [(mechanism, json.dumps(effects), count) for mechanism, effects in by_mechanism.items()],
    )
    entries = [Entry(row[0], row[1], row[2], row[3], row[4], json.loads(row[5])) for row in rows]
    return sorted(entries, key=lambda entry: -entry.id)[:count]
