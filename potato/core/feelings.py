"""How Potato feels and why, in the form that crosses package lines."""

from dataclasses import dataclass
from enum import StrEnum


class Mood(StrEnum):
    CALM = "calm"
    UNEASY = "uneasy"
    AFRAID = "afraid"
    TERRIFIED = "terrified"


FRIGHTENED = (Mood.AFRAID, Mood.TERRIFIED)


class Threat(StrEnum):
    FALL = "fall"
    SHAKING = "shaking"
    TRAVEL = "travel"
    STRANGER = "stranger"
    DARKNESS = "darkness"


@dataclass(frozen=True)
class Cause:
    kind: str  # a Threat, or battery, heat, disk, dread or nightmare
    strength: float
    words: str  # in the first person, to follow "because": "I was dropped"


@dataclass(frozen=True)
class Feelings:
    fear: float = 0.0
    sensed_fear: float = 0.0
    stress: float = 0.0
    distress: float = 0.0
    valence: float = 0.0
    comfort: float = 0.0
    mood: Mood = Mood.CALM
    causes: tuple[Cause, ...] = ()  # strongest first; a cause stays for as long as its fear lingers
    comforts: tuple[str, ...] = ()  # worded as causes are: "you are here"
    episode_open: bool = False


@dataclass(frozen=True)
class Episode:
    """One stretch of one threat. `threat` and `opened_lived_s` identify it, across restarts too."""

    threat: Threat
    opened_lived_s: float
    peak: float
    words: str  # what happened, in the past tense: "I was dropped, and fell for 0.6 seconds"
    closed: bool = False
