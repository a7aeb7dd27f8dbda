"""What an applied amendment does: to the prompt's start, to one reply, and to an audit."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import apsw

from potato.character.biases import log
from potato.character.biases.evidence import subject_terms
from potato.character.soul import amendments
from potato.character.soul.amendments import Amendment, Status
from potato.conversation import words
from potato.core.protocols import Claim, Influence
from potato.memory import ledger, memories

if TYPE_CHECKING:
    from potato.memory.vectors import Vector

NOTED_FROM = 0.35  # the cosine of a message and an amendment
RESTS_REPLIES = 3
_INVITES = re.compile(
    r"^(go on |please )?(tell|say|talk|chat|pick|choose|surprise|amuse|entertain|your turn)\b"
    r"|\b(what|anything)\b.*\b(you|your|we)\b"
)
_OF_THE_PERSON = re.compile(r"\b(i|my)\b")


def applied(db: apsw.Connection, speaker: str) -> list[Amendment]:
    """Newest first. A guest meets none whose subject somebody else has spoken of."""
    every = amendments.every(db, Status.APPLIED)[::-1]
    return [each for each in every if not speaker or not _heard_from_another(db, each, speaker)]


def standing(db: apsw.Connection, speaker: str) -> list[str]:
    """The habit itself, since every token here slows every reply and a small model would recite the rest."""
    return [f"You tend to {each.biases[0].habit}" for each in applied(db, speaker)]


def influences(
    db: apsw.Connection, among: Sequence[Amendment], said: str, vector: Vector, name: str
) -> list[Influence]:
    """A note of the closest amendment, if the message is on its subject or leaves the subject to Potato."""
    from potato.memory import vectors

    by_memory = {each.memory_id: each for each in among if each.memory_id}
    cosines = vectors.cosines(db, vector, by_memory)
    if not cosines:
        return []
    closest = max(cosines, key=cosines.__getitem__)
    if cosines[closest] < NOTED_FROM and not (_leaves_it_open(said) and _has_rested(db)):
        return []
    return [Influence("soul", by_memory[closest].id, note=by_memory[closest].biases[0].note(name))]


def claims(db: apsw.Connection) -> list[Claim]:
    return [
        Claim(each.text, "soul", each.id, ("biases", "soul"), _sources(db, each))
        for each in amendments.every(db, Status.APPLIED)
    ]


def _leaves_it_open(said: str) -> bool:
    """It invites talk, or asks what Potato would choose, with hardly a subject of its own."""
    plain = words.plain(said)
    return bool(_INVITES.search(plain)) and len(subject_terms(said)) <= 1 and not _OF_THE_PERSON.search(plain)


def _has_rested(db: apsw.Connection) -> bool:
    """A habit in every reply would be a bore."""
    recent = {memory_id for (memory_id,) in db.execute("SELECT memory_id FROM turns")}
    return not any(
        mechanism == "soul" and reply.detail["memory"] in recent
        for reply in ledger.latest(db, RESTS_REPLIES, "replies")
        for mechanism, _ in reply.detail.get("influences", ())
    )


def _sources(db: apsw.Connection, amendment: Amendment) -> tuple[int, ...]:
    return tuple(sorted({memory_id for bias in amendment.biases for memory_id in log.quotes(db, bias.id)}))


def _heard_from_another(db: apsw.Connection, amendment: Amendment, speaker: str) -> bool:
    clause = "WHERE kind = 'conversation' AND speaker != ? AND id IN (SELECT rowid FROM keywords(?)) LIMIT 1"
    named = filter(words.is_content, words.plain(amendment.biases[0].target).split())
    return any(memories.select(db, clause, speaker, f'"{word}"') for word in named)
