"""When Potato last reflected, and what is due next."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import IntEnum
from typing import Self

import apsw

from potato.character.beliefs import book, rules
from potato.memory.transaction import Transaction, saved_in

_KEY = "beliefs.periods"


@dataclass(frozen=True)
class Periods:
    reflected_at: int = 0
    folded_at: int = 0  # earlier, if reflections have been rejected since
    insights: Sequence[int] = ()  # how many each of the last two reflections had
    likeness: Sequence[float] = ()  # of each of the last three snapshots to the one before it

    @classmethod
    def of(cls, db: apsw.Connection) -> Self:
        return cls(**saved_in(db, _KEY, {}))

    def after(self, now: int, insights: int, likeness: float | None, *, folded: bool) -> "Periods":
        likenesses = self.likeness if likeness is None else (*self.likeness, likeness)
        return Periods(
            now, now if folded else self.folded_at, (*self.insights, insights)[-2:], likenesses[-3:]
        )

    def save(self, tx: Transaction) -> None:
        tx.save(_KEY, asdict(self))


class Chore(IntEnum):
    """In the order in which they are done within one interaction."""

    COMMIT = 0
    WEIGH = 1
    REFLECT = 2


def due(db: apsw.Connection) -> tuple[int, Chore] | None:
    """The oldest chore, and its interaction. So a backlog comes out as it would have with time to think."""
    reflected_at, chores = Periods.of(db).reflected_at, []
    oldest = dict(
        db.execute(
            "SELECT state, min(interaction) FROM stances WHERE state IN ('waiting', 'staged') GROUP BY 1"
        )
    )
    if "staged" in oldest:
        chores.append((oldest["staged"] + rules.STAGED_FOR, Chore.COMMIT))
    if "waiting" in oldest:
        chores.append((oldest["waiting"], Chore.WEIGH))
    shifts = book.shifts(db, reflected_at)
    if sum(abs(each.after - each.before) for each in shifts) > rules.REFLECT_ABOVE_SHIFT:
        chores.append((shifts[-1].interaction, Chore.REFLECT))
    first = min([*chores, (reflected_at + rules.REFLECT_EVERY, Chore.REFLECT)])
    return first if first[0] <= book.interactions(db) else None
