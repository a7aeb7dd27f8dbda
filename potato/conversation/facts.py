"""Lasting facts about a person. Each telling is a row, so the rows of a slot are its history."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

import apsw

from potato.conversation import claims, corrections, words
from potato.conversation.claims import Claim
from potato.conversation.clauses import CORRECTING, clauses
from potato.conversation.speakers import NAME_SLOT, OWNER, UNNAMED
from potato.memory import memories
from potato.memory.memories import Kind
from potato.memory.transaction import Transaction

WORKING_SET = 100  # of each person. The rest are found when they are asked for.
RECENT_MEMORIES = 3  # how far back "actually, it's…" and "she" can reach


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


def read(
    db: apsw.Connection,
    text: str,
    focus: Sequence[int] = (),
    before_id: int | None = None,
    speaker: str = OWNER,
) -> list[Fact]:
    """The facts in a message, without keeping them. `focus` is the memories that Potato just spoke of."""
    recent = db.execute(
        "SELECT id, speaker FROM memories WHERE kind = 'conversation' AND id < coalesce(?, id + 1)"
        " ORDER BY id DESC LIMIT ?",
        (before_id, RECENT_MEMORIES),
    )
    # Once somebody else has spoken, "actually, it's Ada" is no longer about what came before.
    own = [memory_id for memory_id, _ in takewhile(lambda row: row[1] == speaker, [*recent])]
    context = [fact for fact in told_in(db, focus) if own and fact.speaker == speaker] + told_in(db, own)
    found: list[Fact] = []
    correcting = False
    said = ""
    for quote in clauses(text):
        correcting = correcting or bool(CORRECTING.match(quote))
        said = corrections.resolve(CORRECTING.sub("", quote), "" if correcting else said)
        if fact := _read_clause(db, speaker, quote, said, correcting, [*reversed(found), *context]):
            found.append(fact)
    return found


def _read_clause(
    db: apsw.Connection, speaker: str, quote: str, said: str, correcting: bool, context: list[Fact]
) -> Fact | None:
    said, wrong = corrections.split(said)
    if wrong:
        context = [
            fact
            for fact in (*context, *current(db, words.terms(wrong), speaker=speaker))
            if corrections.holds(fact.statement, wrong)
        ]
    if correcting or wrong:
        for old in context:
            mended = corrections.mend(old.claim, old.statement, said, wrong, quote)
            if mended and (claim := claims.claim(mended)):
                return Fact(claim, mended, quote, old.claim.slot, old.id or None)
    source = None
    if context and (resolved := corrections.resolve(said, context[0].statement)) != said:
        said, source = resolved, context[0].id or None
    if (claim := claims.claim(said)) is None:
        return None
    if claim.slot == NAME_SLOT and "call" in said.lower():
        said = f"my name is {claim.value}"
    fact = Fact(claim, said, quote, built_on=source)
    if (old_fact := in_slot(db, claim.slot, speaker)) is not None:
        if claim.denied and words.plain(claim.value) != words.plain(old_fact.claim.value):
            return None  # "I don't live in Paris" leaves "I live in York" standing
        if fact.agrees_with(old_fact):
            return fact
        if claim.aspect == "name" and not correcting and not _surely_a_name(claim.value, said):
            return None
        return replace(fact, replaces=claim.slot)
    if context and (wrong or corrections.RETRACTING.search(quote)):
        last = context[0].claim
        if (last.subject, last.aspect) == (claim.subject, claim.aspect):
            return replace(fact, replaces=last.slot)
    return fact


def without_names(told: Sequence[Fact]) -> list[Fact]:
    return [fact for fact in told if fact.claim.slot != NAME_SLOT]


def _surely_a_name(value: str, said: str) -> bool:
    """ "i'm peckish", "I'm Nigerian" and "my dog is fat" must not rename anybody."""
    if re.search(r"\b(name|call|dr|mrs?|ms|miss)", said, re.I):
        return True
    return value[0].isupper() and not re.search("(an|ese|ish)$", value)


def learn(
    tx: Transaction, memory_id: int, text: str, focus: Sequence[int] = (), *, but_a_name: bool = False
) -> list[Fact]:
    """Keep the facts in a person's words, which are stored as `memory_id`."""
    [source] = memories.by_id(tx.db, [memory_id])
    if source.kind is not Kind.CONVERSATION or (speaker := source.speaker) == UNNAMED:
        return []
    told = read(tx.db, text, focus, memory_id, speaker)
    told = without_names(told) if but_a_name else told
    learnt = [fact for fact in told if fact.quote in words.straight(source.text)]
    for fact in learnt:
        claim = fact.claim
        effect = (
            "corrected" if fact.replaces else "confirmed" if in_slot(tx.db, claim.slot, speaker) else "learnt"
        )
        terms = " ".join(["", *sorted(words.terms(fact.statement) | {claim.aspect}), ""])
        fact_id = tx.db.execute(
            "INSERT INTO facts (slot, value, denied, statement, quote, replaces, built_on, memory_id, terms)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            (
                claim.slot,
                claim.value,
                claim.denied,
                fact.statement,
                fact.quote,
                fact.replaces,
                fact.built_on,
                memory_id,
                terms,
            ),
        ).get
        tx.record("facts", effect, fact=fact_id, memory=memory_id)
    return learnt
