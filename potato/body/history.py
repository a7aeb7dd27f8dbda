"""The mood history: a row when the mood changes or distress has moved far, kept for a season."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

import apsw

from potato.core.feelings import Feelings, Mood
from potato.core.timekeeper import DAY_S

DISTRESS_STEP = 0.15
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
    return feelings.mood is not last_row.mood or abs(feelings.distress - last_row.distress) >= DISTRESS_STEP


def add(db: apsw.Connection, moments: Sequence[Moment]) -> None:
    if moments:
        db.executemany("INSERT OR REPLACE INTO moods VALUES (?, ?, ?, ?, ?, ?)", map(astuple, moments))
        db.execute("DELETE FROM moods WHERE lived_s < ?", (moments[-1].lived_s - KEPT_S,))
