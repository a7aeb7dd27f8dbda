"""The mood history: a row when the mood changes or distress has moved far, kept for a season."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace

import apsw

from potato.core.feelings import Feelings, Mood
from potato.core.timekeeper import DAY_S

DISTRESS_STEP = 0.15
SETTLED_BELOW = 0.02
KEPT_S = 90 * DAY_S


@dataclass(frozen=True)
class Moment:
    lived_s: float
    wall_s: float | None
    mood: Mood
    distress: float
    valence: float
    cause: str | None

    @classmethod
    def of(cls, feelings: Feelings, lived_s: float, wall_s: float | None) -> "Moment":
        cause = feelings.causes[0].kind if feelings.causes else None
        return cls(lived_s, wall_s, feelings.mood, feelings.distress, feelings.valence, cause)


def worth_a_row(feelings: Feelings, last_row: Feelings) -> bool:
    # A row holds until the next, so without one for settling the tail of a fright would last all day.
    settled = feelings.distress < SETTLED_BELOW <= last_row.distress
    moved = abs(feelings.distress - last_row.distress) >= DISTRESS_STEP
    return feelings.mood is not last_row.mood or moved or settled


def since(db: apsw.Connection, lived_s: float) -> list[Moment]:
    """Oldest first, beginning with the one that held at `lived_s`."""
    rows = db.execute(
        "SELECT lived_s, wall_s, mood, distress, valence, cause FROM moods"
        " WHERE lived_s >= coalesce((SELECT max(lived_s) FROM moods WHERE lived_s <= ?), 0) ORDER BY lived_s",
        (lived_s,),
    )
    return [Moment(row[0], row[1], Mood(row[2]), *row[3:]) for row in rows]


def between(moments: Sequence[Moment], from_s: float, now: Moment) -> list[Moment]:
    """From `from_s` exactly, or the start of its life, until `now`. Life begins calm."""
    from_s = max(0.0, from_s)
    before = [Moment(0.0, None, Mood.CALM, 0.0, 0.0, None), *(m for m in moments if m.lived_s <= from_s)]
    first = replace(before[-1], lived_s=from_s, wall_s=now.wall_s and now.wall_s - (now.lived_s - from_s))
    return [first, *(moment for moment in moments if from_s < moment.lived_s < now.lived_s), now]


def add(db: apsw.Connection, moments: Sequence[Moment]) -> None:
    if moments:
        db.executemany("INSERT OR REPLACE INTO moods VALUES (?, ?, ?, ?, ?, ?)", map(astuple, moments))
        db.execute("DELETE FROM moods WHERE lived_s < ?", (moments[-1].lived_s - KEPT_S,))
