"""What a query asks for: its keywords, whose words, and from when."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime

import apsw

from potato.core.timekeeper import DAY_S
from potato.memory import time_words
from potato.memory.memories import Memory

MOST_KEYWORDS = 24
# With no trusted date, "yesterday" is counted back in lived time as if from a mid-month evening.
_SOME_EVENING = datetime(2000, 6, 15, 18, tzinfo=UTC)
_NO_KEYWORDS = frozenset(
    """a about after again all also am an and any anything are as at be because been before being both but by
    can could d did do does doing done during each ever for from had happen happened has have having he her
    hers him his how i if in into is it its just kind know likely ll m me mention mentioned more most my no
    not of on once only or other our out over own please re recently remember s said same say she should so
    some something such t talk talked tell than that the their them then there these they this those through
    to told too type under until up ve very was we were what when where which while who whom why will with
    would you your""".split()  # noqa: SIM905
)
_DATE_NAMES = {*time_words.MONTHS, *time_words.WEEKDAYS}


@dataclass(frozen=True)
class Period:
    """Its bounds on both clocks, since a memory made while the date was not trusted has only lived time."""

    lived_s: tuple[float, float]
    wall_s: tuple[float, float] | None
    names: tuple[str, ...]  # "friday": a memory that says so is about then, whenever it was made

    def days_after(self, memory: Memory) -> float:
        """Zero within the period, and negative before it."""
        at_s, (start_s, end_s) = memory.lived_s, self.lived_s
        if self.wall_s is not None and memory.wall_s is not None:
            at_s, (start_s, end_s) = memory.wall_s, self.wall_s
        return (at_s - min(max(at_s, start_s), end_s)) / DAY_S


@dataclass(frozen=True)
class Cue:
    meaning: str  # the text to embed
    keywords: tuple[str, ...]
    speakers: frozenset[str]
    period: Period | None
    asks_when: bool


def words_of(text: str) -> list[str]:
    """Each once, in small letters. They hold nothing that FTS5 would read as syntax."""
    return list(dict.fromkeys(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).lower())))


def keywords_of(text: str) -> list[str]:
    return [word for word in words_of(text) if word not in _NO_KEYWORDS]


def read_cue(db: apsw.Connection, query: str, lived_s: float, now: datetime | None) -> Cue:
    meaning, period = query, None
    clock = now or _SOME_EVENING
    if span := time_words.span_of(query, clock, calendar_known=now is not None):
        start_s, end_s = span.start.timestamp(), span.end.timestamp()
        offset_s = lived_s - clock.timestamp()
        names = tuple(word for word in words_of(span.words) if word in _DATE_NAMES)
        period = Period((start_s + offset_s, end_s + offset_s), (start_s, end_s) if now else None, names)
        meaning = query.replace(span.words, " ".join(names), 1)

    speakers = _speakers_named(db, meaning)
    for speaker in speakers:
        # People tell their own news in the first person, and use a name mostly to address somebody else.
        name = rf"\b{re.escape(speaker)}\b"
        meaning = re.sub(name, "I", re.sub(f"{name}['’]s", "my", meaning, flags=re.I), flags=re.I)
    # The longest words are the likeliest to be rare.
    keywords = sorted(keywords_of(meaning), key=len, reverse=True)[:MOST_KEYWORDS]
    asks_when = re.match(r"\W*(when|how long|(what|which) (year|month|day|date|time))\b", query, re.I)
    return Cue(meaning.strip() or query, tuple(keywords), speakers, period, asks_when is not None)


def _speakers_named(db: apsw.Connection, query: str) -> frozenset[str]:
    # Stepping from each name to the next reads one index entry a speaker, however much they have said.
    rows = db.execute(
        """WITH RECURSIVE each (name) AS (
            SELECT '' UNION ALL
            SELECT (SELECT min(speaker) FROM memories WHERE speaker > name) FROM each WHERE name NOT NULL
        ) SELECT name FROM each WHERE name != ''"""
    )
    words = {*words_of(query)}
    return frozenset(name for (name,) in rows if (own := {*words_of(name)}) and own <= words)
