"""How mechanisms join a conversation without importing one another."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum

MAX_MESSAGE_CHARS = 8_000


@dataclass(frozen=True)
class Answer:
    """A reply that code knows exactly."""

    text: str
    remember: bool = True  # False where storing the exchange would defeat it, as with "forget that"


# Given a person's words, acts and answers, or returns None where they are not its business.
Intent = Callable[[str], Awaitable[Answer | None]]

# Something to say unasked after a reply, such as last night's nightmare. Called once for each real turn.
Aside = Callable[[], Awaitable[str | None]]


@dataclass(frozen=True)
class Heard:
    """A message that no intent took, and what is planned for it so far."""

    said: str
    speaker: str  # empty for the owner
    route: str
    model_speaks: bool  # False where code has the whole answer, which only a `reply` can replace


@dataclass(frozen=True)
class Influence:
    """What a mechanism would bring to one reply. It may be asked for on a guess, so it changes nothing."""

    mechanism: str  # as the ledger names it
    id: int  # of the row behind it
    reply: str = ""  # said in place of all that was planned
    note: str = ""  # for the model, after the person's words. A person waits for every token of it.
    lead: str = ""  # the start of the model's first sentence
    veto: Callable[[str], bool] | None = None  # True for a sentence of the model's that must not be spoken
    instead: str = ""  # said where the model gives nothing fit


class Verdict(StrEnum):
    ALLOWED = "allowed"
    HELD = "held"  # a doubt, which waits for the owner
    BLOCKED = "blocked"


@dataclass(frozen=True)
class Ruling:
    """The guard's word on a change to who Potato is."""

    verdict: Verdict
    reason: str
    trait: str = ""  # the core trait at stake


@dataclass(frozen=True)
class Claim:
    """Something that Potato holds true of itself."""

    text: str
    source: str  # "soul", "snapshot" or "narrative"
    id: int  # of its row there
    rests_on: tuple[str, ...] = ()  # mechanisms, as the ledger names them
    memory_ids: tuple[int, ...] = ()  # what it was drawn from
