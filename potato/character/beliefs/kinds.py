"""The kinds of argument, and what their patterns share."""

import re
from enum import StrEnum

from potato.conversation import lexicon


class Kind(StrEnum):
    STUDY = "study"
    FIGURES = "figures"
    OBSERVATION = "observation"
    REASONING = "reasoning"
    ASSERTION = "assertion"
    PRESSURE = "pressure"
    CROWD = "crowd"
    FLATTERY = "flattery"
    AUTHORITY = "authority"
    PLEADING = "pleading"
    QUESTION = "question"  # takes no side, but says what the talk is about

    @property
    def checkable(self) -> bool:
        return self in (Kind.STUDY, Kind.FIGURES, Kind.OBSERVATION, Kind.REASONING)

    @property
    def unbacked(self) -> bool:
        return not self.checkable and self is not Kind.QUESTION


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


NUMBER = rf"(?:\d\w*|{'|'.join(sorted(lexicon.NUMBER_WORDS - {'one', 'first', 'second'}))}|[mb]illions?)"
