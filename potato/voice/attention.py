"""Whether what was heard was meant for Potato."""

import re
from collections.abc import Iterable
from enum import StrEnum

MOST_UNNAMED = 3  # with nobody in view, so that a television cannot hold a conversation
_GREETING = r"(?:(?:hey|ok|okay|oh|so|um|uh|a)\W+)?"
# Whisper spells an indistinct first syllable in many ways: "Patato", "For Dato", "The Tato".
_POTATO = r"(?:(?:[pbfv][aeiou]r?|the|but)[ ,-]*[td](?:ay?|ey?|i)|ta)[td]oe?"
_STOP = r"(?:stop|quiet|shut up|enough|hush)"


class Reason(StrEnum):
    NAME = "named"
    BUTTON = "button"
    FACE = "follow-up with a face in view"
    FOLLOW_UP = "follow-up"  # which nothing shows to have come from a person


class Name:
    def __init__(self, spellings: Iterable[str]) -> None:
        words = (re.findall(r"\w+", spelling.lower()) for spelling in spellings)
        patterns = (_POTATO if each == ["potato"] else r"\W*".join(each) for each in words if each)
        either = "|".join(patterns) or "(?!)"
        name = rf"\b(?:{either})\b"
        self._anywhere = re.compile(name, re.I)
        self._calling = re.compile(
            rf"^\W*{_GREETING}{name}(?:[,.!?:]\W*|\s+(?!(?:salad|soup|chips?|is a)\b))(?=\w)"
            rf"|,\s*{name}(?=\W*$)",
            re.I,
        )
        self._stopping = re.compile(
            rf"{name}\W+(?:\w+\W+){{,2}}{_STOP}\b|\b{_STOP}\W+(?:\w+\W+)?{name}", re.I
        )

    def is_in(self, text: str) -> bool:
        return bool(self._anywhere.search(text))

    def is_all_of(self, text: str) -> bool:
        return bool(re.fullmatch(rf"\W*{_GREETING}{self._anywhere.pattern}\W*", text, re.I))

    def is_told_to_stop(self, text: str) -> bool:
        return bool(self._stopping.search(text))

    def removed_from(self, text: str) -> str:
        """Where it only calls for attention: "Potato, what time is it?" """
        rest = self._calling.sub("", text)
        return rest[:1].upper() + rest[1:]


class Attention:
    def __init__(self, follow_up_s: float) -> None:
        self._follow_up_s = follow_up_s
        self._open_until = float("-inf")
        self._unnamed = 0

    def replied(self, now: float) -> None:
        self._open_until = now + self._follow_up_s if self._follow_up_s else float("-inf")

    def addressed(self) -> None:
        """By somebody who is certainly there."""
        self._unnamed = 0

    def end_conversation(self) -> None:
        self._open_until = float("-inf")
        self._unnamed = MOST_UNNAMED

    def expects(self, began_at: float, *, face: bool) -> bool:
        return began_at <= self._open_until and (face or self._unnamed < MOST_UNNAMED)

    def reason(self, began_at: float, *, named: bool, button: bool, face: bool) -> Reason | None:
        if named or button:
            self.addressed()
            return Reason.BUTTON if button else Reason.NAME
        if not self.expects(began_at, face=face):
            return None
        self._unnamed = 0 if face else self._unnamed + 1
        return Reason.FACE if face else Reason.FOLLOW_UP
