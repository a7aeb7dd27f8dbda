"""What code decided about one reply, before a word of it is spoken."""

from dataclasses import dataclass
from enum import StrEnum

from potato.memory.memories import Memory


class Route(StrEnum):
    INTENT = "intent"  # another part answered
    EXACT = "exact"
    FEELING = "feeling"
    RECALLED = "recalled"
    UNSURE = "unsure"
    ABSTAINED = "abstained"
    FACT = "fact"
    CHAT = "chat"


@dataclass(frozen=True)
class Plan:
    route: Route
    text: str = ""  # the whole reply, where code knows it
    sentences: int = 0  # or else how many the model may write
    lead: str = ""  # the start of the model's first sentence, where code can tell what it will be
    note: str = ""  # for the model, after the person's words
    recalled: tuple[Memory, ...] = ()


@dataclass(frozen=True)
class Reply:
    reply: str
    recalled: tuple[Memory, ...]
    route: Route
