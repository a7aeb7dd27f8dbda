"""The bus, and the events that several parts share. Everything here runs on the loop."""

import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

from potato.core.feelings import Episode, Feelings

E = TypeVar("E")
log = logging.getLogger(__name__)


class Bus:
    def __init__(self, onward: "Bus | None" = None) -> None:
        self._onward = onward
        self._handlers: defaultdict[type, list[Callable[[Any], object]]] = defaultdict(list)

    def on(self, kind: type[E], handler: Callable[[E], object]) -> Callable[[], None]:
        """Call `handler`, which must not block, for each event of this type. Returns its undoing."""
        self._handlers[kind].append(handler)
        return lambda: self._handlers[kind].remove(handler)

    def publish(self, event: object) -> None:
        for handler in tuple(self._handlers[type(event)]):
            try:
                handler(event)
            except Exception:  # one part's bug must not keep the event from the rest
                log.exception("A handler of %s failed", type(event).__name__)
        if self._onward is not None:
            self._onward.publish(event)


@dataclass(frozen=True)
class Felt:
    """Feelings moved by enough to notice."""

    feelings: Feelings


@dataclass(frozen=True)
class Frightened:
    """An episode opened, reached a new peak or closed."""

    episode: Episode


@dataclass(frozen=True)
class Addressed:
    """A person said something to Potato, and a turn begins."""

    text: str
    source: str  # "typed" or "voice"


@dataclass(frozen=True)
class Replied:
    """A turn ended. `reply` is what was really spoken or shown."""

    reply: str


@dataclass(frozen=True)
class Announced:
    """Potato said something outside a turn: a yelp, a fault, a timer."""

    text: str


@dataclass(frozen=True)
class Remembered:
    """There may be new memories: after a turn, `memory add` or an import."""


@dataclass(frozen=True)
class Forgotten:
    """Memories were erased, so whatever holds their words must let them go."""

    memory_ids: tuple[int, ...]


@dataclass(frozen=True)
class Replaced:
    """The whole store was restored or reset."""


@dataclass(frozen=True)
class Reverted:
    """The owner undid a change to who Potato is, so whatever says the same must go too."""

    text: str


@dataclass(frozen=True)
class StandingChanged:
    """A part's `standing` lines differ. Unless `urgent`, the prompt may catch up at leisure."""

    urgent: bool = False


@dataclass(frozen=True)
class CompanyChanged:
    """Somebody else is now taken to be speaking, or a guest has come or gone."""


class Activity(StrEnum):
    IDLE = "idle"
    LISTENING = "listening"
    THINKING = "thinking"
    SPEAKING = "speaking"


@dataclass(frozen=True)
class ActivityChanged:
    activity: Activity


@dataclass(frozen=True)
class ClockChanged:
    """The wall clock stepped or became trusted, so due times need working out again."""


@dataclass(frozen=True)
class Fault:
    part: str
    problem: str
    hint: str = ""
    aloud: str = ""  # a short sentence to say, once; empty for none


@dataclass(frozen=True)
class Recovered:
    part: str
