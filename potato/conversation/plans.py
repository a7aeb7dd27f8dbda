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
    opening: str = ""  # whole sentences, said by code and at once
    sentences: int = 0  # how many the model may add
    lead: str = ""  # the start of the model's first sentence, where code can tell what it will be
    note: str = ""  # for the model, after the person's words
    recalled: tuple[Memory, ...] = ()
    personal: bool = False  # the subject is the person's life, so the model may bring no names or numbers


@dataclass(frozen=True)
class Reply:
    reply: str
    recalled: tuple[Memory, ...]
    route: Route
