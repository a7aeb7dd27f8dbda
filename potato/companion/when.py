"""Finding a length of time, or a time of day, in a spoken request."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from dateutil import parser
from dateutil.relativedelta import relativedelta
from text_to_num import alpha2digit

from potato.conversation.lexicon import DAYS, MONTHS

UNITS_S = {"week": 604_800, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}

_UNIT = r"(?:week|day|hour|hr|minute|min|second|sec)s?\b"
_AMOUNT = rf"\d{{1,9}}(?:\.\d+)? ?{_UNIT}"
_LENGTH = rf"(?<![\w.:-]){_AMOUNT}(?:,? (?:and )?{_AMOUNT})*"
_IN_FIGURES = {
    rf"(?<=\w)-(?={_UNIT})": " ",
    rf"\b(?:an?|1) ({_UNIT}) and a half": r"1.5 \1",
    rf"(\d+) ({_UNIT}) and a half": r"\1.5 \2",
    r"(\d+) and a half\b": r"\1.5",
    rf"\b(?:a )?half(?: an?|-an)? ({_UNIT})": r"0.5 \1",
    r"\b3 quarters of an hour": "45 minutes",
    r"\b(?:a )?quarter(?: of an)? hour": "15 minutes",
    rf"\ba couple(?: of)? ({_UNIT})": r"2 \1",
    rf"\ban? ({_UNIT})(?! timer| alarm)": r"1 \1",
    r"\ban (hour|minute) (timer|alarm)": r"1 \1 \2",
    r"\bhalf (?:past )?(\d{1,2})\b": r"\1:30",
    r"\b(?:a )?quarter past (\d{1,2})\b": r"\1:15",
    r"\b(?:a )?quarter to\b": "15 to",
    r"\b(?:noon|midday)\b": "12 pm",
    r"\bmidnight\b": "12 am",
    r"(\d) ?([ap])\.? ?m\b\.?": r"\1 \2m",
    r"\b(at|for) (\d{1,2})[ .](?:oh )?([0-5]?\d)\b(?! ?(?:sec|min|hour|hr|day|week))": r"\1 \2:\3",
    r" o'? ?clock": ":00",
}
_CLOCK = re.compile(
    r"\b(?:(?:at|for|by|around) |(?=\d{1,2}(?::\d\d| [ap]m)))(?:(?P<off>[12]?[05]) (?P<way>past|to) (?=\d))?"
    rf"(?P<clock>\d{{1,2}}(?::\d{{1,2}})?)(?P<half> [ap]m)?\b(?!\.\d| ?{_UNIT})",
    re.I,
)
_MONTH = "|".join(MONTHS)
_DAY = re.compile(
    r"\b(?:(?:on|for) )?(?:(?P<after>(?:the )?day after tomorrow)|(?P<tomorrow>tomorrow)|(?P<today>today)"
    r"|(?:(?:this|next) )?"
    rf"(?P<date>{'|'.join(DAYS)}|(?:the )?\d\d?(?:st|nd|rd|th)? (?:of )?(?:{_MONTH})"
    rf"|(?:{_MONTH}) (?:the )?\d\d?(?:st|nd|rd|th)?"
    r"|(?<=on )the \d\d?(?:st|nd|rd|th)))\b(?!'s)",
    re.I,
)
_PART_OF_DAY = re.compile(r"\b(?:in the |this |at )?(morning|afternoon|evening|(?:to)?night)\b", re.I)
_USUAL_HOUR = {"morning": 9, "afternoon": 15, "evening": 19, "night": 20, "tonight": 20}


@dataclass(frozen=True)
class When:
    """Either a length, or a time of day and the words for its day. `rest` is the request without them."""

    rest: str
    length_s: float | None = None
    clock: str = ""  # "6:30 pm", or "6:30"
    minutes_off: int = 0  # "ten to six"
    day: str = ""
    days_ahead: int | None = None

    def moment(self, now: datetime, *, waking: bool) -> datetime:
        """The next naive local time that fits. Raises ValueError where there is no such time or date."""
        today = now.replace(hour=0, minute=0, second=0, microsecond=0)
        day = (
            parser.parse(self.day, default=today, fuzzy=True)
            if self.day
            else today + timedelta(self.days_ahead or 0)
        )
        told = parser.parse(self.clock if re.search("[:m]", self.clock) else f"{self.clock}:00", default=day)
        either = [told]
        if "m" not in self.clock and 1 <= told.hour <= 12 and not self.clock.startswith("0"):
            morning = told.replace(hour=told.hour % 12)
            either = [morning, morning + timedelta(hours=12)]
            if waking and told.hour >= 4 and told.hour != 12 and now.hour not in range(11, 17):
                either = [morning]
            elif day > today:  # nobody means three in the morning
                either = [either[morning.hour < 7 and not waking]]
        either = [each + timedelta(minutes=self.minutes_off) for each in either]
        if ahead := [each for each in either if each > now]:
            return ahead[0]
        if self.days_ahead == 0:
            return either[-1]  # "today", and gone
        if not self.day or self.day.lower() in DAYS:
            return either[0] + timedelta(7 if self.day else 1)
        return either[0] + (
            relativedelta(years=1) if re.search(_MONTH, self.day, re.I) else relativedelta(months=1)
        )


def in_figures(text: str) -> str:
    text = re.sub(rf"(?<=\w)-(?={_UNIT})", " ", text)
    # It reads "second" as an ordinal, so the unit is hidden from it.
    text = alpha2digit(re.sub(r"\bsecond\b(?! of)", "sec", text), "en", threshold=0)
    for spoken, figures in _IN_FIGURES.items():
        text = re.sub(spoken, figures, text, flags=re.I)
    return text


def _without(text: str, match: re.Match[str] | None) -> str:
    return f"{text[: match.start()]} {text[match.end() :]}" if match else text


def find(text: str, *, bare_length: bool) -> When | None:
    """`text` is in figures. Unless `bare_length`, a length needs "in", unlike "to run for 20 minutes"."""
    lead = r"(?:\b(?:in|after|for|of) )?" if bare_length else r"\b(?:in|after) (?:about )?"
    if length := re.search(rf"{lead}({_LENGTH})(?: from now|'? time)?", text, re.I) or re.search(
        rf"({_LENGTH}) from now", text, re.I
    ):
        amounts = re.findall(r"([\d.]+) ?([a-z])", length[1].lower())
        seconds = sum(
            float(amount) * each_s
            for amount, letter in amounts
            for unit, each_s in UNITS_S.items()
            if unit[0] == letter
        )
        if seconds < UNITS_S["day"] or not _CLOCK.search(text):
            return When(_without(text, length), length_s=seconds)
        text = _without(text, length)
    day = _DAY.search(text)
    text = _without(text, day)
    clock = _CLOCK.search(text)
    text = _without(text, clock)
    part = _PART_OF_DAY.search(text)
    if not (day or clock or part):
        return None
    period = part[1].lower() if part else ""
    at = clock["clock"] + (clock["half"] or "").lower() if clock else f"{_USUAL_HOUR.get(period, 9):02}:00"
    if clock and period and not clock["half"] and int(at.partition(":")[0]) <= 12:
        at += (
            " am"
            if period == "morning" or ("night" in period and at.partition(":")[0] in ("12", "1", "2", "3"))
            else " pm"
        )
    off = int(clock["off"]) * (1 if clock["way"].lower() == "past" else -1) if clock and clock["off"] else 0
    ahead = next((n for n, name in enumerate(("today", "tomorrow", "after")) if day and day[name]), None)
    if length:
        ahead = round(seconds / UNITS_S["day"])
    return When(_without(text, part), None, at, off, (day and day["date"]) or "", ahead)
