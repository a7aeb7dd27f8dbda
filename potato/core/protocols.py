"""How mechanisms join a conversation without importing one another."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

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
