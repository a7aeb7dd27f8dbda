"""Finding what the person once said that answers what they now ask."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import apsw

from potato.conversation import claims, facts, relevance, words
from potato.conversation.meanings import Meanings
from potato.conversation.questions import Question, Want
from potato.conversation.relevance import Fit, Statement
from potato.memory import memories
from potato.memory.memories import Kind, Memory

MOST_WEIGHED = 6  # each costs a few embeddings
AS_GOOD = 0.08  # within this of the best score, the newest wins: things get moved
MOST_CLAUSES = 12  # of one memory
_PERSON = re.compile(r"(?:\b(?:with|owe|met|and) |^(?!My|Our|The|We))([A-Z][a-z]+)")


@dataclass(frozen=True)
class Candidates:
    question: Question
    statements: Sequence[Statement]
    aliases: Mapping[str, frozenset[str]]


@dataclass(frozen=True)
class Found:
    fit: Fit
    statements: Sequence[Statement] = ()


def _aliases(db: apsw.Connection) -> dict[str, frozenset[str]]:
    aliases: dict[str, frozenset[str]] = {}
    for name, role in facts.known_people(db):
        aliases[name] = aliases.get(name, frozenset()) | {role}
        aliases[role] = aliases.get(role, frozenset()) | {name}
    return aliases


def gather(db: apsw.Connection, question: Question, recalled: Sequence[Memory]) -> Candidates:
    """The facts that share a term with the question, and what the recalled memories state that still holds."""
    aliases = _aliases(db)
    asked = set(map(words.term, question.words))
    terms = asked.union(*(aliases.get(term, ()) for term in asked))
    told = facts.told_in(db, [memory.id for memory in recalled])
    held = {fact.id: fact for fact in facts.current(db, terms, limit=30)}
    held |= {now.id: now for fact in told if (now := facts.in_slot(db, fact.claim.slot))}
    statements = [Statement(fact.memory_id, fact.statement, fact.claim) for fact in held.values()]
    quoted = {(fact.memory_id, fact.quote) for fact in told}
    for memory in recalled:
        statements += [
            Statement(memory.id, claims.CORRECTING.sub("", clause))
            for clause in claims.clauses(memory.text)
            if (memory.id, clause) not in quoted and _states_something(clause)
        ][:MOST_CLAUSES]
    named = {name for name, _ in facts.known_people(db)}
    for fact in held.values():
        named |= {words.term(name.lower()) for name in _PERSON.findall(fact.statement)}
    if named & asked:
        question = replace(question, from_memory=True, names_somebody=True)
    return Candidates(question, statements, aliases)


def in_general(db: apsw.Connection, question: Question, recalled: Sequence[Memory]) -> Found:
    """For a question with nothing to match: "who am I", "what do you know about me", "what did I just say"."""
    name = facts.in_slot(db, "me: name")
    if question.want is Want.NAME:
        known = [name] if name else []
    elif question.of_the_asker or question.text == "me":
        known = [*([name] if name else []), *(fact for fact in facts.current(db, limit=3) if fact != name)][
            :3
        ]
    else:
        said = (
            recalled
            if words.terms(question.text) or "yesterday" in question.text
            else memories.latest(db, 10, Kind.CONVERSATION)
        )
        stated = [Statement(memory.id, clause) for memory in said for clause in claims.clauses(memory.text)]
        last = [each for each in stated if _states_something(each.text)][:1]
        return Found(Fit.CLEAR if last else Fit.NONE, last)
    return Found(
        Fit.CLEAR if known else Fit.NONE,
        [Statement(fact.memory_id, fact.statement, fact.claim) for fact in known],
    )


def _states_something(clause: str) -> bool:
    is_order = re.match(
        r"(tell|set|remind|cancel|forget|play|turn|call|send|stop|say|give|show|wake)\b", clause, re.I
    )
    return not is_order and len(relevance.content(claims.CORRECTING.sub("", clause))) >= 2


async def choose(candidates: Candidates, meanings: Meanings) -> Found:
    question, aliases = candidates.question, candidates.aliases
    asked = set(map(words.term, question.words))

    def shared(statement: Statement) -> int:
        return len(asked & statement.terms(aliases))

    possible = [
        statement
        for statement in candidates.statements
        if relevance.gives(question, statement)
        and not relevance.is_about_another(question, statement, aliases)
    ]
    most = max(map(shared, possible), default=0)
    possible = [each for each in sorted(possible, key=shared, reverse=True) if shared(each) >= most - 1][
        :MOST_WEIGHED
    ]
    texts = [question.text, *(word.removesuffix("'s") for word in question.words)]
    for statement in possible:
        texts += [statement.text, *relevance.content(statement.text)]
    cosine = await meanings.of(texts)
    weighed = {statement: relevance.weigh(question, statement, aliases, cosine) for statement in possible}
    fit, score = max(weighed.values(), default=(Fit.NONE, 0.0))
    if fit is Fit.NONE:
        return Found(fit)
    equals = [
        each
        for each, (its_fit, its_score) in weighed.items()
        if its_fit is fit and its_score >= score - AS_GOOD
    ]
    best = max(equals, key=lambda each: (each.claim is not None, each.memory_id))
    return Found(fit, [best, *_also_true(best, equals, question)][:2])


def _also_true(best: Statement, equals: Sequence[Statement], question: Question) -> list[Statement]:
    """Somebody allergic to two things should hear both."""
    if best.claim is None or question.want is not Want.ANYTHING or question.categories:
        return []
    sort = (best.claim.subject, best.claim.aspect, best.claim.denied)
    return [
        each
        for each in equals
        if each != best and each.claim and (each.claim.subject, each.claim.aspect, each.claim.denied) == sort
    ]
