"""Finding what the person once said that answers what they now ask."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import apsw

from potato.conversation import claims, corrections, facts, statements, words
from potato.conversation.facts import Fact
from potato.conversation.meanings import Meanings
from potato.conversation.questions import Question, Source
from potato.conversation.relevance import Fit, Match
from potato.conversation.statements import Aliases, Statement
from potato.conversation.wants import Want
from potato.memory import memories
from potato.memory.memories import Kind, Memory

MOST_WEIGHED = 5  # each costs a few embeddings
MOST_CLAUSES = 40  # of one memory
AS_GOOD = 0.12  # of two scores this close, on the same subject, the newer wins: things get moved
SAME_SUBJECT = 0.60
_CHANGED = re.compile(
    r"\b(now|new|changed|moved|switched|sold|instead|no longer|any ?more|these days)\b", re.I
)
_ORDER = re.compile(r"(tell|set|remind|cancel|forget|play|turn|call|send|stop|say|give|show|wake)\b", re.I)


@dataclass(frozen=True)
class Candidates:
    question: Question
    statements: Sequence[Statement]  # the likeliest first
    aliases: Aliases


@dataclass(frozen=True)
class Found:
    fit: Fit
    statements: Sequence[Statement] = ()


def _stated(fact: Fact) -> Statement:
    return Statement(fact.memory_id, fact.statement, fact.claim)


def _standing(db: apsw.Connection, told: Sequence[Memory]) -> list[Statement]:
    """What these memories state, with each fact in them replaced by its latest telling."""
    quoted = {
        (fact.memory_id, fact.quote): fact for fact in facts.told_in(db, [memory.id for memory in told])
    }
    found = []
    for memory in told:
        text = ""
        for clause in claims.clauses(memory.text)[:MOST_CLAUSES]:
            text = corrections.resolve(claims.CORRECTING.sub("", clause), text)
            if fact := quoted.get((memory.id, clause)):
                found += [_stated(now) for now in [facts.in_slot(db, fact.claim.slot)] if now]
            elif words.content(text) and len(text.split()) > 2 and not _ORDER.match(text):
                found.append(Statement(memory.id, text))
    return found


def _mentioning(db: apsw.Connection, question: Question, aliases: Aliases) -> list[Memory]:
    """The latest memories with the question's nouns or their synonyms, which a search by meaning can miss."""
    asked = question.asked
    either = [
        " OR ".join(f'"{each}"' for each in {*words.synonyms(word), *aliases.get(words.term(word), ())})
        for word in (asked.nouns or asked.details or asked.words)[:4]
    ]
    return memories.select(
        db,
        "WHERE id IN (SELECT rowid FROM keywords(?) ORDER BY rowid DESC LIMIT 15) AND kind = 'conversation'",
        " AND ".join(f"({each})" for each in either),
    )


def _people_in(text: str) -> list[str]:
    named = re.findall(r"(\w+),? (?=([A-Z][a-z]+))", text)
    return [
        name.lower() for before, name in named if before in ("with", "owe", "met") or words.is_someone(before)
    ]


def gather(db: apsw.Connection, question: Question, recalled: Sequence[Memory]) -> Candidates:
    people, asked = facts.known_people(db), question.asked.terms
    aliases: dict[str, frozenset[str]] = {}
    for name, role in people:
        aliases[name] = aliases.get(name, frozenset()) | {role}
        aliases[role] = aliases.get(role, frozenset()) | {name}
    held = facts.current(db, asked.union(*(aliases.get(term, ()) for term in asked)), limit=20)
    found = [
        *_standing(db, recalled[:3]),
        *map(_stated, held),
        *_standing(db, [*recalled[3:], *_mentioning(db, question, aliases)]),
    ]
    named = {name for name, _ in people} | {
        words.term(name) for each in found for name in _people_in(each.text)
    }
    if named & asked:
        question = replace(question, source=Source.MEMORY)
    return Candidates(
        question,
        [each for each in dict.fromkeys(found) if statements.could_answer(question, each, aliases)],
        aliases,
    )


def in_general(db: apsw.Connection, question: Question, recalled: Sequence[Memory]) -> Found:
    """For a question with nothing to match: "who am I", "what do you know about me", "what did I just say"."""
    name = [_stated(fact) for fact in [facts.in_slot(db, "me: name")] if fact]
    if question.asked.want is Want.NAME:
        found = name
    elif question.of_the_asker:
        found = list(dict.fromkeys([*name, *map(_stated, facts.current(db, limit=3))]))[:3]
    else:
        said = recalled if "yesterday" in question.text else memories.latest(db, 10, Kind.CONVERSATION)
        found = _standing(db, said)[:1]
    return Found(Fit.CLEAR if found else Fit.NONE, found)


async def choose(candidates: Candidates, meanings: Meanings) -> Found:
    question, aliases = candidates.question, candidates.aliases
    by_words = sorted(
        candidates.statements, key=lambda each: -len(question.asked.terms & each.terms(aliases))
    )
    weighed = dict.fromkeys([*candidates.statements[:2], *by_words[:MOST_WEIGHED]])
    texts = [question.text, *(word.removesuffix("'s") for word in question.asked.words)]
    for statement in weighed:
        texts += [statement.text, *words.content(statement.text)]
    cosine = await meanings.of(texts if weighed else ())
    matches = [Match(question, statement, aliases, cosine) for statement in weighed]
    best = max(matches, key=lambda match: (match.fit, match.score), default=None)
    if best is None or best.fit is Fit.NONE:
        return Found(Fit.NONE)
    equals = [
        match.statement for match in matches if match.fit is best.fit and match.score >= best.score - AS_GOOD
    ]
    if claim := best.statement.claim:  # somebody allergic to two things should hear both
        sort = claim.subject, claim.aspect, claim.denied
        also = [
            each
            for each in equals
            if each.claim and (each.claim.subject, each.claim.aspect, each.claim.denied) == sort
        ]
        if len(also) > 1 and question.asked.terms == {claim.aspect}:
            return Found(best.fit, also[:3])
    newer = [
        each
        for each in equals
        if cosine(each.text, best.statement.text) >= SAME_SUBJECT and not (claim and each.claim)
    ]
    changed = (
        match.statement
        for match in matches
        if match.fit is best.fit and _CHANGED.search(match.statement.text)
    )
    newer += [each for each in changed if cosine(each.text, best.statement.text) >= SAME_SUBJECT]
    return Found(best.fit, [max([best.statement, *newer], key=lambda each: each.memory_id)])
