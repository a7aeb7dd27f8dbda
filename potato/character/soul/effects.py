"""What an applied amendment does: to the prompt's start, to one reply, and to an audit."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import apsw

from potato.character.biases import log
from potato.character.soul import amendments
from potato.character.soul.amendments import Amendment, Status
from potato.conversation import words
from potato.core.protocols import Claim, Influence
from potato.memory import memories

if TYPE_CHECKING:
    from potato.memory.vectors import Vector

NOTED_FROM = 0.35  # the cosine of a message and an amendment


def applied(db: apsw.Connection, speaker: str) -> list[Amendment]:
    """Newest first. A guest meets none whose subject somebody else has spoken of."""
    every = amendments.every(db, Status.APPLIED)[::-1]
    return [each for each in every if not speaker or not _heard_from_another(db, each, speaker)]


def standing(db: apsw.Connection, speaker: str) -> list[str]:
    """The habit itself, since every token here slows every reply and a small model would recite the rest."""
    return [f"You tend to {_habit(each)}" for each in applied(db, speaker)]


def influences(
    db: apsw.Connection, among: Sequence[Amendment], said: str, vector: Vector, name: str
) -> list[Influence]:
    from potato.memory import vectors

    by_memory = {each.memory_id: each for each in among if each.memory_id}
    cosines = vectors.cosines(db, vector, by_memory)
    close = sorted((each for each in cosines if cosines[each] >= NOTED_FROM), key=cosines.__getitem__)
    return [
        Influence("soul", by_memory[each].id, note=f"{name} tends to {_habit(by_memory[each])}")
        for each in close[-1:]
    ]


def claims(db: apsw.Connection) -> list[Claim]:
    return [
        Claim(each.text, "soul", each.id, ("biases", "soul"), _sources(db, each))
        for each in amendments.every(db, Status.APPLIED)
    ]


def _habit(amendment: Amendment) -> str:
    return amendment.biases[0].description.removeprefix("I tend to ")


def _sources(db: apsw.Connection, amendment: Amendment) -> tuple[int, ...]:
    return tuple(sorted({memory_id for bias in amendment.biases for memory_id in log.quotes(db, bias.id)}))


def _heard_from_another(db: apsw.Connection, amendment: Amendment, speaker: str) -> bool:
    clause = "WHERE kind = 'conversation' AND speaker != ? AND id IN (SELECT rowid FROM keywords(?)) LIMIT 1"
    named = filter(words.is_content, words.plain(amendment.biases[0].target).split())
    return any(memories.select(db, clause, speaker, f'"{word}"') for word in named)
