"""Whether a sentence tells of something that a person is going to do, and when that will be over."""

import re
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from potato.companion import when
from potato.conversation import words

TAKES = timedelta(hours=4)  # most things with a starting time are over by then

_THEIRS = re.compile(r"\b(?:i|we|my|our)\b")
_AHEAD = re.compile(
    r"\b(?:(?:am|are|is) (?:\w+ )?(?:\w+ing|off|booked|due|invited|scheduled)|will"
    r"|have (?:got )?(?:an?|my|our|the|to)|(?:i|we|has) got|has an?|(?:i|we) have (?!been|had|done|\w+ed\b)"
    r"|is (?:on|at|this|next|in|tomorrow|tonight)"
    r"|(?:i|we) (?:start|leave|fly|move|see|meet|play|sit|go)|starts|begins|arrives|comes)\b"
)
_PAST = r"was|were|had|did|went|last|ago|yesterday|since|19\d\d"
_HABIT = r"every|usually|always|often|(?!holi)\w+days|\w+day to \w+day"
_DOUBT = (
    r"if|unless|maybe|might|(?:i|we|s?he|it) may|perhaps|probably|could|would|should|wish|hop(?:e|ing)"
    r"|thinking|dream\w*|not|no|never|nothing|cancel\w*"
)
_STATE = r"(?:feel|lov|lik|enjoy|hat|miss|wear|struggl)ing|a (?:lot|bit|little)|\w*ache|cold|bed|sleep"
_REQUEST = r"you|remind\w*|timer|alarm"
_NO_PLAN = re.compile(rf"\b(?:{_PAST}|{_HABIT}|{_DOUBT}|{_STATE}|{_REQUEST})\b")
_LATER_ON = re.compile(r"\b(?:(?:this|at the|over the|on the|(next)) weekend|next (week))\b")


@dataclass(frozen=True)
class Span:
    """In naive local time."""

    begins: datetime
    over: datetime


def span(sentence: str, said_at: datetime) -> Span | None:
    """Where the words leave it open, the later reading is taken: asking how it went too soon is worse."""
    said = words.plain(sentence)
    if not (_THEIRS.search(said) and _AHEAD.search(said)) or _NO_PLAN.search(said):
        return None
    today = datetime.combine(said_at.date(), time())
    if later := _LATER_ON.search(said):
        monday = today + timedelta(7 - today.weekday() + (7 if later[1] or later[2] else 0))
        return Span(monday - timedelta(7 if later[2] else 2), monday)
    figures = when.in_figures(sentence)
    try:
        if (found := when.find(figures, bare_length=False)) is None:
            return None
        if found.length_s is not None:
            begins = said_at + timedelta(seconds=found.length_s)
            return Span(begins, begins + TAKES) if begins.date() == today.date() else _all_day(begins)
        begins = found.moment(said_at, waking=False)
    except (ValueError, OverflowError):
        return None
    names_a_day = bool(found.day or found.days_ahead is not None)
    timed = re.search(
        r"\b(?:at \d|\d+(?::\d\d| [ap]m)|morning|afternoon|evening|(?:to)?night)", figures, re.I
    )
    if not names_a_day and not timed:
        return None  # "a table for 4"
    if not names_a_day and begins.date() > today.date():
        return _all_day(said_at) if "tonight" in said else None
    if not timed or begins < said_at:
        return _all_day(begins, extra_days=7 if re.search(r"\bnext \w+day", said) else 0)
    return Span(begins, begins + TAKES + timedelta(7 if re.search(r"\bnext \w+day", said) else 0))


def _all_day(moment: datetime, extra_days: int = 0) -> Span:
    day = datetime.combine(moment.date(), time())
    return Span(day, day + timedelta(1 + extra_days))
