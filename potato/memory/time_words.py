"""The stretch of the past that words such as "yesterday" or "in May 2027" point at."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

DAY = timedelta(days=1)
MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_COUNTS = {word: n for n, word in enumerate(("one", "two", "three", "four", "five", "six", "seven"), 1)}
_COUNTS |= {"eight": 8, "nine": 9, "ten": 10, "a": 1, "an": 1, "couple of": 2, "few": 3}
_UNITS = {
    "minute": DAY / 1440,
    "hour": DAY / 24,
    "day": DAY,
    "week": 7 * DAY,
    "month": 30 * DAY,
    "year": 365 * DAY,
}
_HOURS = {"morning": (4, 12), "afternoon": (12, 18), "evening": (17, 24), "night": (18, 28)}
_PART = f"(?P<part>{'|'.join(_HOURS)})"
_MONTH = "(?P<month>" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS) + "|sept)"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"

Bounds = tuple[datetime, datetime]


@dataclass(frozen=True)
class Span:
    start: datetime
    end: datetime
    words: str  # as they stand in the text


def _midnight(now: datetime) -> datetime:
    return now.replace(hour=0, minute=0, second=0, microsecond=0)


def _day(start: datetime, part: str | None = None) -> Bounds:
    first, last = _HOURS[part.lower()] if part else (0, 24)
    return start + timedelta(hours=first), start + timedelta(hours=last)


def _month(start: datetime) -> Bounds:
    return start.replace(day=1), (start.replace(day=1) + 32 * DAY).replace(day=1)


def _year(now: datetime, year: int) -> Bounds:
    start = _midnight(now).replace(year=year, month=1, day=1)
    return start, start.replace(year=year + 1)


def _date(found: re.Match[str], now: datetime) -> Bounds:
    """With no year, the last one that has begun."""
    month, day, year = (found.groupdict().get(name) for name in ("month", "day", "year"))
    assert month is not None
    number = int(month) if month.isdigit() else 1 + [name[:3] for name in MONTHS].index(month[:3].lower())
    still_to_come = (number, int(day or 1)) > (now.month, now.day)
    start = _midnight(now).replace(int(year or now.year - still_to_come), number, int(day or 1))
    return _day(start) if day else _month(start)


def _ago(found: re.Match[str], now: datetime) -> Bounds:
    count, unit = found["count"].lower(), _UNITS[found["unit"].lower()]
    then = now - unit * (_COUNTS.get(count) or int(count))
    if unit == DAY and count not in ("few", "couple of"):
        return _day(_midnight(then))
    slack = max(unit * 0.6, (now - then) / 2 if count in ("few", "couple of") or unit < DAY else unit * 0)
    return then - slack, then + slack


def _period(found: re.Match[str], now: datetime) -> Bounds:
    today, back, unit = _midnight(now), found["which"].lower() == "last", found["unit"].lower()
    monday = today - now.weekday() * DAY
    if unit == "week":
        return monday - back * 7 * DAY, monday + (7 - back * 7) * DAY
    if unit == "weekend":
        saturday = monday + 5 * DAY if now.weekday() >= 5 and not back else monday - 2 * DAY
        return saturday, saturday + 2 * DAY
    if unit == "month":
        return _month(today.replace(day=1) - back * DAY)
    return _year(now, now.year - back)


def _weekday(found: re.Match[str], now: datetime) -> Bounds:
    days_back = (now.weekday() - WEEKDAYS.index(found["name"].lower())) % 7 or 7
    return _day(_midnight(now) - days_back * DAY, found["part"])


Rule = tuple[str, Callable[[re.Match[str], datetime], Bounds]]
_RELATIVE: tuple[Rule, ...] = (
    ("day before yesterday", lambda _, now: _day(_midnight(now) - 2 * DAY)),
    (f"yesterday(?: {_PART})?", lambda found, now: _day(_midnight(now) - DAY, found["part"])),
    ("last night", lambda _, now: _day(_midnight(now) - DAY, "night")),
    (f"this {_PART}|today|tonight", lambda found, now: _day(_midnight(now), found["part"])),
    (rf"(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)}) (?P<unit>{'|'.join(_UNITS)})s? ago", _ago),
    ("(?P<which>this|last) (?P<unit>weekend|week|month|year)", _period),
)
_CALENDAR: tuple[Rule, ...] = (
    (rf"{_YEAR}-(?P<month>\d\d)-(?P<day>\d\d)", _date),
    (rf"{_DAY} (?:of )?{_MONTH}(?:,? ?{_YEAR})?", _date),
    (rf"{_MONTH} (?:the )?{_DAY}(?:,? ?{_YEAR})?", _date),
    (rf"{_MONTH}(?:,| of)? {_YEAR}", _date),
    (rf"(?:in|last|this|during|early|late) {_MONTH}", _date),  # alone, May and April may be people
    (f"(?P<name>{'|'.join(WEEKDAYS)})(?: {_PART})?", _weekday),
    (f"(?:in|during|of) {_YEAR}", lambda found, now: _year(now, int(found["year"]))),
)


def span_of(text: str, now: datetime, *, calendar_known: bool = True) -> Span | None:
    for pattern, bounds in (*_CALENDAR, *_RELATIVE) if calendar_known else _RELATIVE:
        if found := re.search(rf"\b(?:{pattern})\b", text, re.IGNORECASE | re.ASCII):
            with suppress(ValueError):  # the 31st of June
                return Span(*bounds(found, now), found[0])
    return None
