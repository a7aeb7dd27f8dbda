"""What the wording of a memory says about its worth as an answer, whatever the query."""

import re
from dataclasses import dataclass

from potato.memory.time_words import WEEKDAYS

_DATING = {
    *("yesterday", "today", "tonight", "tomorrow", "ago", "last", "next", "recently"),
    *("week", "weeks", "weekend", "month", "months", "year", "years", *WEEKDAYS),
}
_POINTING_BACK = {"it", "she", "he", "they", "her", "his", "him", "them", "their"}
_WORD = re.compile(r"\w+")
_QUESTION = re.compile(
    r"(?:\w+, |so |and )?"
    r"(?!did (?:you know|i (?:ever )?(?:tell|mention))|\w+ you remember that)"  # these tell
    r"(?:wh(?:at|o|ere|ich|y|ose)s?|how|when(?='s)"
    r"|(?:when )?(?:do|does|did|is|are|am|was|were|have|has|can|will))\b",
    re.IGNORECASE,
)
_FULL_STOP = re.compile(r"[.!]( |$)")
_NAME = re.compile(r' (?<=[a-z] )"?[A-Z][a-z]')


@dataclass(frozen=True)
class Wording:
    words: frozenset[str]
    asks: bool
    only_asks: bool
    dates_something: bool
    names_something: bool
    points_back: bool


def wording_of(text: str) -> Wording:
    words = _WORD.findall(text.lower())
    # People who type often leave the question mark off.
    only_asks = _QUESTION.match(text) is not None and not _FULL_STOP.search(text)
    return Wording(
        frozenset(words),
        asks=only_asks or "?" in text,
        only_asks=only_asks,
        dates_something=not _DATING.isdisjoint(words),
        names_something=_NAME.search(text) is not None,
        points_back=not _POINTING_BACK.isdisjoint(words[:5]),  # later on, its noun is likely in the same turn
    )
