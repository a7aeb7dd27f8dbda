"""Observations, the entries that they add up to, and the arithmetic of confidence."""

from dataclasses import dataclass
from enum import StrEnum

from potato.core.timekeeper import DAY_S

START, GAIN, LOSS, SETTLED = 0.3, 0.1, 0.15, 0.7
HALF_LIFE_S = 30 * DAY_S


class Effect(StrEnum):
    WRITTEN = "written"
    MERGED = "merged"
    CONTRADICTED = "contradicted"
    REFUTED = "refuted"  # contradicted until nothing was left
    EVICTED = "evicted"
    RETURNED = "returned"  # seen again soon after its eviction


@dataclass(frozen=True)
class Observation:
    section: str  # a dimension or a chapter
    form: str  # the sort of statement. Only like is compared with like.
    key: str  # the same for a trait and its opposite
    polarity: int  # 1 or -1
    text: str
    subject: str = ""  # the part of the text that is not its form's
    vector: bytes = b""  # of the subject, where no list says what it is the same as
    person: str = ""
    memory_id: int | None = None
    lived_s: float = 0.0
    wall_s: float | None = None
    id: int = 0
    said: str = ""  # the words of its memory


@dataclass(frozen=True)
class Change:
    entry_id: int
    effect: Effect
    confidence: float
    by: Observation  # for an eviction, the newcomer


@dataclass(frozen=True)
class Entry:
    first: Observation  # which gives it its wording
    place: int  # its own id, unless it was condensed into another's
    entered: int  # the observation by which it took its place
    confidence: float
    seen_s: float
    history: tuple[Change, ...] = ()

    @property
    def id(self) -> int:
        return self.first.id

    @property
    def settled(self) -> bool:
        return self.confidence >= SETTLED

    @property
    def evidence(self) -> list[Observation]:
        """For it and against it."""
        return [change.by for change in self.history if change.effect is not Effect.EVICTED]

    def retention(self, lived_s: float) -> float:
        return float(self.confidence * 0.5 ** ((lived_s - self.seen_s) / HALF_LIFE_S))


def confidence_after(confidence: float, *, agrees: bool) -> float:
    # Rounded, or 0.3 and four times 0.1 would fall short of 0.7.
    return round(min(1.0, confidence + GAIN) if agrees else max(0.0, confidence - LOSS), 2)
