"""Putting a dream into words for the owner, always as a dream."""

import re
from collections.abc import Sequence

from potato.core.timekeeper import DAY_S
from potato.sleep.diary import Dream

_ASKS = re.compile(
    r"\b(did you (have (a|any) (\w+ )?)?(dream|nightmare)s?|what (did|do) you dream"
    r"|have you (been dreaming|dream(t|ed))"
    r"|(tell me|what was|what were) (about )?your (last |bad )?(dream|nightmare)s?(?! (job|house|holiday))"
    r"|how did you sleep|did you sleep (well|ok|okay)|^any (\w+ )?(dream|nightmare)s)\b",
    re.IGNORECASE,
)
NOT_FOR_GUESTS = "My dreams are made of what people tell me, so I keep them to myself in company."
_OPENINGS = (
    "I had a dream {when}.",
    "An odd dream came to me {when}.",
    "Here is what went through my head {when}.",
    "I was busy {when}, for a vegetable.",
    "Something strange floated by {when}.",
)
_BAD_OPENINGS = ("I had a bad dream {when}.", "I had a bad dream {when}, and I can't shake it off.")
_AFTERWARDS = (
    "It was only a dream, but I am glad you are here.",
    "Only a dream. My skin is still crawling, and I am mostly skin.",
    "A dream and no more, but I wanted you to know.",
)
_AGAIN = (
    "I had another bad dream. Ask me what I dreamt, if you want to hear it.",
    "I had a bad dream again. I'm better for seeing you.",
    "I had one more bad dream, but I'll spare you the details.",
)


def asks_about_dreams(text: str) -> bool:
    return bool(_ASKS.search(text))


def unasked(dream: Dream, lived_s: float) -> str:
    """A fright can haunt a fortnight of nights, and only the first of a run is told in full."""
    if dream.recurring:
        return _in_turn(_AGAIN, dream)
    return f"{asked(dream, lived_s)} {_in_turn(_AFTERWARDS, dream)}"


def asked(dream: Dream | None, lived_s: float) -> str:
    if dream is None:
        return "I have no dream to tell. Give me something to remember, and ask me after a night's sleep."
    when = "while I slept" if lived_s - dream.lived_s < DAY_S else "a while ago"
    opening = _in_turn(_BAD_OPENINGS if dream.nightmare else _OPENINGS, dream)
    return f"{opening.format(when=when)} {_whole(dream)}"


def _in_turn(wordings: Sequence[str], dream: Dream) -> str:
    return wordings[int(dream.lived_s // DAY_S) % len(wordings)]


def _whole(dream: Dream) -> str:
    """The excerpt, less any sentence that it breaks off."""
    sentences = re.match(r".*[.!?](?=\s|$)", dream.excerpt)
    return sentences[0] if sentences else dream.excerpt.rpartition(" ")[0].rstrip(",") + "."
