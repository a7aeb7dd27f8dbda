"""Lasting facts about a person. Each telling is a row, so the rows of a slot are its history."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import apsw

from potato.conversation import words
from potato.conversation.claims import Claim
from potato.conversation.speakers import OWNER

WORKING_SET = 100  # of each person. The rest are found when they are asked for.


@dataclass(frozen=True)
class Fact:
    claim: Claim
    statement: str  # a whole sentence in the person's voice: "I'm Anna"
    quote: str  # the words that it rests on: "Actually it's Anna"
    replaces: str | None = None  # the slot whose value it changed
    built_on: int | None = None  # the fact that gave the words which the quote leaves out
    memory_id: int = 0
    id: int = 0
    speaker: str = OWNER

    def agrees_with(self, other: "Fact") -> bool:
        return _gist(self.claim) == _gist(other.claim)


def _gist(claim: Claim) -> Claim:
    return replace(claim, value=words.plain(claim.value))


def _select(db: apsw.Connection, clause: str, *values: str | int) -> list[Fact]:
    rows = db.execute(
        f"SELECT slot, value, denied, statement, quote, replaces, built_on, memory_id, id, speaker"
        f" FROM {clause}",
        values,
    )
    return [Fact(Claim(slot, value, bool(denied)), *rest) for slot, value, denied, *rest in rows]


def history(db: apsw.Connection, slot: str, speaker: str = OWNER) -> list[Fact]:
    """Every telling, oldest first."""
    return _select(db, "facts WHERE slot = ? AND speaker = ? ORDER BY id", slot, speaker)


def told_in(db: apsw.Connection, memory_ids: Iterable[int]) -> list[Fact]:
    """Current or not, newest first."""
    return _select(
        db,
        "facts WHERE memory_id IN (SELECT value FROM json_each(?)) ORDER BY id DESC",
        json.dumps([*memory_ids]),
    )


def current(
    db: apsw.Connection, terms: Iterable[str] = ("",), limit: int = WORKING_SET, speaker: str = OWNER
) -> list[Fact]:
    """Those that hold now, the ones that share most of `terms` first, then the newest."""
    return _select(
        db,
        "(SELECT *, (SELECT count(*) FROM json_each(?) AS t WHERE instr(terms, ' ' || t.value)) AS shared"
        " FROM current_facts WHERE speaker = ?) WHERE shared ORDER BY shared DESC, id DESC LIMIT ?",
        json.dumps([term and f"{term} " for term in terms]),
        speaker,
        limit,
    )


def working_set(db: apsw.Connection, speaker: str = OWNER) -> list[Fact]:
    """Those that may come up unasked, newest first. Recall revives a memory, and so brings its facts back."""
    return _select(
        db,
        "(SELECT held.* FROM current_facts AS held JOIN memories ON memories.id = memory_id"
        " WHERE held.speaker = ? ORDER BY importance DESC, held.id DESC LIMIT ?) ORDER BY id DESC",
        speaker,
        WORKING_SET,
    )


def in_slot(db: apsw.Connection, slot: str, speaker: str = OWNER) -> Fact | None:
    return next(iter(_select(db, "current_facts WHERE slot = ? AND speaker = ?", slot, speaker)), None)


def known_people(db: apsw.Connection, speaker: str) -> list[tuple[str, str]]:
    """Pairs of terms for one person or pet, such as "maren" and "sister"."""
    pairs = []
    for fact in _select(
        db,
        "current_facts WHERE speaker = ? AND (slot LIKE '%: name%' OR slot LIKE '% %: %')"
        " ORDER BY id DESC LIMIT 200",
        speaker,
    ):
        who = fact.claim.subject.split()
        if fact.claim.aspect == "name" and words.is_someone(who[-1]) and not fact.claim.denied:
            pairs += [
                (words.term(name), who[-1])
                for name in words.tokens(fact.claim.value)[-2:]
                if len(name) > 3 or name == words.plain(fact.claim.value)
            ]
        elif (
            len(who) == 2
            and words.is_someone(who[0])
            and re.match(r"(my|our) \w+,? [\w-]+,? (is|\w+s|\w+ed)\b", fact.statement, re.I)
            and not words.is_listed(who[1])
        ):
            pairs.append((who[1], who[0]))  # "my brother Tom is…"
    return pairs


def tellings(db: apsw.Connection, memory_ids: Sequence[int]) -> set[int]:
    """These memories, and the others in which the same facts were told."""
    told = told_in(db, memory_ids)
    return {*memory_ids} | {
        other.memory_id
        for fact in told
        for other in history(db, fact.claim.slot, fact.speaker)
        if other.agrees_with(fact)
    }
