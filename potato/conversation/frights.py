"""Talking over what frightened Potato. Recalling it in safety is what eases a fear."""

import re

import apsw

from potato.conversation import words
from potato.conversation.phrasing import Phrasing, ago
from potato.core.feelings import Threat
from potato.memory import fears
from potato.memory.memories import Memory

_AFRAID_OF = r"\b(?:you (?:still )?(?:afraid|scared|frightened) of|your fear of) (?:the |being )?"
_OF_A_THREAT = {
    Threat.FALL: (
        rf"\bdrop\w* you\b(?! (?:off|a|an)\b)|\byou (?:\w+ ){{0,2}}(?:dropped|fell"
        r"|fallen)\b(?! (?:asleep|in love|for|the|a)\b)|\byour (?:fall|tumble)\b"
        rf"|{_AFRAID_OF}(?:fall|height)"
    ),
    Threat.SHAKING: rf"\b(?:shook|shaking|shake) you\b|\byou (?:\w+ ){{1,2}}shaken\b(?! up)|{_AFRAID_OF}shak",
    Threat.DARKNESS: rf"\byou (?:\w+ ){{0,2}}in the dark\b|{_AFRAID_OF}dark",
    Threat.STRANGER: rf"\byou (?:saw|met) (?:a|the|that) stranger|{_AFRAID_OF}stranger",
    Threat.TRAVEL: rf"\b(?:took|taking) you (?:away|far)|\byou (?:\w+ ){{1,2}}taken away|{_AFRAID_OF}travel",
}


def spoken_of(text: str) -> Threat | None:
    said = words.plain(text)
    if re.search(r"\b(if|will|going to|never)\b", said):
        return None
    return next((threat for threat, pattern in _OF_A_THREAT.items() if re.search(pattern, said)), None)


def latest(db: apsw.Connection, threat: Threat | None = None) -> Memory | None:
    """The last episode of this threat, or of the heaviest fear."""
    fear = next((each for each in fears.every(db) if threat in (None, each.threat)), None)
    return next(iter(fears.episodes(db, fear.id, 1)), None) if fear else None


def retold(episode: Memory | None, lived_s: float, say: Phrasing) -> str:
    if episode is None:
        return say(
            "I have no memory of a fright like that.", "That hasn't frightened me, so far as I remember."
        )
    wordings = (
        "I remember. It was {ago}: {what}. It helps to talk about it.",
        "That's hard to forget, and it was {ago}. {what}.",
        "It still gives me a shiver. {what}, {ago}.",
    )
    return say(*wordings, ago=ago(lived_s - episode.lived_s), what=episode.text.rstrip("."))
