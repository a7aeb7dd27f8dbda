"""What a bias is."""

from dataclasses import dataclass
from enum import StrEnum


class Category(StrEnum):
    PREFERENCE = "preference"
    COMMUNICATION = "communication"
    EMOTIONAL = "emotional"
    ASSUMPTION = "assumption"
    WORLDVIEW = "worldview"


class Direction(StrEnum):
    TOWARD = "toward"
    AWAY_FROM = "away_from"


class Status(StrEnum):
    ACTIVE = "active"
    ACKNOWLEDGED = "acknowledged"  # by the owner
    INTEGRATED = "integrated"  # into the soul
    REVERTED = "reverted"
    BLOCKED = "blocked"  # by the guard
    RETIRED = "retired"


@dataclass(frozen=True)
class Exchange:
    memory_id: int  # of the person's words
    said: str
    reply: str  # only what the model wrote
    new: bool = True  # since the last look
    noted: int | None = None  # the bias whose note it carried


@dataclass(frozen=True)
class Quote:
    text: str
    exchange: Exchange


@dataclass(frozen=True)
class Tendency:
    """One detection."""

    category: Category
    direction: Direction
    target: str
    description: str
    strength: float
    quotes: tuple[Quote, ...]
    by: str  # "model" or "code"


@dataclass(frozen=True)
class Bias:
    id: int  # of its memory
    category: Category
    direction: Direction
    target: str
    description: str
    strength: float
    detections: int
    reinforcements: int
    status: Status
    first_s: float
    last_s: float

    @property
    def listing(self) -> str:
        seen = f"strength: {self.strength:.2f}, detected {self.detections}x"
        return f"[{self.category}] {self.description} ({seen})"

    @property
    def habit(self) -> str:
        """What follows "I tend to"."""
        return self.description.removeprefix("I tend to ")

    def note(self, name: str) -> str:
        """For the model, which answers a tagged listing in the manner of a textbook."""
        return f"{name} tends to {self.habit}"
