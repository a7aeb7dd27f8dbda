"""Saying the same thing in other words than last time."""

import random
import re
from collections.abc import Sequence
from datetime import datetime


class Phrasing:
    def __init__(self, recent_replies: Sequence[str]) -> None:
        self._recent = [reply.lower() for reply in recent_replies]

    def __call__(self, *wordings: str, **values: object) -> str:
        """One of the wordings that has gone longest unsaid, with its fields filled in."""

        def last_said(wording: str) -> int:
            fixed = max(re.split(r"\{\w+\}", wording.lower()), key=len)
            return max((at for at, reply in enumerate(self._recent) if fixed in reply), default=-1)

        stalest = min(map(last_said, wordings))
        return random.choice([each for each in wordings if last_said(each) == stalest]).format(**values)


def counted(number: int, unit: str) -> str:
    return f"{number} {unit}{'' if number == 1 else 's'}"


def clock_time(moment: datetime) -> str:
    minutes = f":{moment.minute:02}" if moment.minute else ""
    return f"{moment.hour % 12 or 12}{minutes} {'AM' if moment.hour < 12 else 'PM'}"


def ago(seconds: float) -> str:
    if seconds < 90:
        return "a moment ago"
    for unit, length_s in (("day", 86_400), ("hour", 3600)):
        if seconds >= length_s:
            return f"{counted(round(seconds / length_s), unit)} ago"
    return f"{round(seconds / 60)} minutes ago"


def listed(items: Sequence[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]] if len(items) > 1 else items)
