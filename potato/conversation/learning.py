"""Reading the facts in a person's words, corrections included, and keeping them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

import apsw

from potato.conversation import claims, corrections, facts, words
from potato.conversation.clauses import CORRECTING, clauses
from potato.conversation.facts import Fact
from potato.conversation.speakers import NAME_SLOT, OWNER, UNNAMED
from potato.memory import memories
from potato.memory.memories import Kind
from potato.memory.transaction import Transaction

RECENT_MEMORIES = 3  # how far back "actually, it's…" and "she" can reach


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
    context = [fact for fact in facts.told_in(db, focus) if own and fact.speaker == speaker] + facts.told_in(
        db, own
    )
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
            for fact in (*context, *facts.current(db, words.terms(wrong), speaker=speaker))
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
    if (old_fact := facts.in_slot(db, claim.slot, speaker)) is not None:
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
            "corrected"
            if fact.replaces
            else "confirmed"
            if facts.in_slot(tx.db, claim.slot, speaker)
            else "learnt"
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
