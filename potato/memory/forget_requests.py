"""What a person means by "forget that". Erasing cannot be undone, so doubtful words erase nothing."""

import re

import apsw

from potato.memory import cues, erasure, memories
from potato.memory.memories import SAME_TALK_S, Kind
from potato.memory.transaction import saved_in

MOST_AT_ONCE = 10
_OPENING = r"(?:(?:oh|no|oops|sorry|ok|okay|actually|wait|hey|now|just|please|and)\W+)*"
_REQUEST = re.compile(
    rf"\W*{_OPENING}(?:\w+[,:] )?{_OPENING}"
    rf"(?:(?:can|could|would|will) you |i (?:want|need) you to )?{_OPENING}"
    r"(?:forget|erase) (?P<what>.+?)(?:,? please|, \w+)*\W*",
    re.IGNORECASE,
)
_SAID = r"(?:i|i've|i have)(?: just| ever)? (?:said|told you|mentioned)"
_THE_LAST = re.compile(
    rf"(?:about |all )?(?:that|this)(?: last (?:bit|part|thing))?"
    rf"|(?:what|the last thing|that) {_SAID}(?: that| this)?|{_SAID} (?:that|this|it)",
    re.IGNORECASE,
)
_SUBJECT = re.compile(
    rf"(?:(?:what|everything|all|anything)(?: that)?(?: {_SAID}| you know)? about"
    rf"|about|(?:that )?{_SAID}|that|(?=my |our |where |when |who ))\s*(.+)",
    re.IGNORECASE,
)


def subject_of(text: str) -> str | None:
    """Empty for the last thing said, and None where this is no request. "Forget it" only means never mind."""
    request = _REQUEST.fullmatch(" ".join(text.replace("’", "'").split())) if len(text) < 300 else None
    if request is None:
        return None
    if _THE_LAST.fullmatch(request["what"]):
        return ""
    subject = _SUBJECT.fullmatch(request["what"])
    return subject[1] if subject and cues.keywords_of(subject[1]) else None


def about(db: apsw.Connection, subject: str, speaker: str) -> list[int]:
    """This person's words that hold every keyword of the subject: at most one more than may go at once."""
    # "My sister's name" was told as "my sister is called".
    words = [
        '("name" OR "called")' if w in ("name", "called") else f'"{w}"' for w in cues.keywords_of(subject)
    ]
    clause = "WHERE kind = ? AND speaker = ? AND id IN (SELECT rowid FROM keywords(?)) LIMIT ?"
    found = memories.select(
        db, clause, Kind.CONVERSATION.value, speaker, " AND ".join(words), MOST_AT_ONCE + 1
    )
    return [memory.id for memory in found]


def just_spoken(db: apsw.Connection, lived_s: float, speaker: str) -> bool:
    """Whether "that" can mean the last turn. Said twice, it must not go on to the turn before."""
    last = [memory for memory in memories.latest(db, 1, Kind.CONVERSATION) if memory.speaker == speaker]
    return any(m.id > saved_in(db, erasure.SAVED_KEY, 0) and lived_s - m.lived_s <= SAME_TALK_S for m in last)
