"""Finding what the person once said that answers what they now ask."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import apsw

from potato.conversation import corrections, facts, relevance, words
from potato.conversation.clauses import CORRECTING, clauses
from potato.conversation.facts import Fact
from potato.conversation.meanings import Meanings
from potato.conversation.questions import Question, Source
from potato.conversation.relevance import Match
from potato.conversation.speakers import NAME_SLOT
from potato.conversation.statements import Aliases, Statement
from potato.conversation.wants import Want
from potato.memory import memories
from potato.memory.memories import Kind, Memory

RECALLED = 20
MOST_WEIGHED = 5  # each costs a few embeddings
MOST_CLAUSES = 40  # of one memory
AS_GOOD = 0.12  # of two scores this close, on the same subject, the newer wins: things get moved
SAME_SUBJECT = 0.60
_CHANGED = re.compile(
    r"\b(now|new|changed|moved|switched|sold|instead|no longer|any ?more|these days)\b", re.I
)
_TELLS_NOTHING = re.compile(
    r"(tell|set|remind|cancel|forget|play|turn|call|send|stop|say|give|show|wake"
    r"|thanks?|cheers|good (morning|afternoon|evening|night)|(good)?bye|see you|nice to)\b",
    re.I,
)


@dataclass(frozen=True)
class Candidates:
    question: Question
    matches: Sequence[Match]


@dataclass(frozen=True)
class Found:
    statements: Sequence[Statement] = ()
    sure: bool = True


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
        for clause in clauses(memory.text)[:MOST_CLAUSES]:
            text = corrections.resolve(CORRECTING.sub("", clause), text)
            if fact := quoted.get((memory.id, clause)):
                found += [_stated(now) for now in [facts.in_slot(db, fact.claim.slot, fact.speaker)] if now]
            elif words.content(text) and len(text.split()) > 2 and not _TELLS_NOTHING.match(text):
                found.append(Statement(memory.id, text))
    return found


def _mentioning(db: apsw.Connection, question: Question, aliases: Aliases, speaker: str) -> list[Memory]:
    """The latest memories with the question's nouns or their synonyms, which a search by meaning can miss."""
    asked = question.asked
    either = [
        " OR ".join(f'"{each}"' for each in {*words.synonyms(word), *aliases.get(words.term(word), ())})
        for word in ([thing[-1] for thing in asked.things] or asked.details or asked.words)[:4]
    ]
    return memories.select(
        db,
        "WHERE id IN (SELECT said.id FROM keywords(?) CROSS JOIN memories AS said ON said.id = keywords.rowid"
        " WHERE kind = 'conversation' AND speaker = ? ORDER BY keywords.rowid DESC LIMIT 15)",
        " AND ".join(f"({each})" for each in either),
        speaker,
    )


def _people_in(text: str) -> list[str]:
    named = re.findall(r"(\w+),? (?=([A-Z][a-z]+))", text)
    return [
        name.lower() for before, name in named if before in ("with", "owe", "met") or words.is_someone(before)
    ]


def gather(db: apsw.Connection, question: Question, recalled: Sequence[Memory], speaker: str) -> Candidates:
    people, asked = facts.known_people(db, speaker), question.asked.terms
    aliases: dict[str, frozenset[str]] = {}
    for name, role in people:
        aliases[name] = aliases.get(name, frozenset()) | {role}
        aliases[role] = aliases.get(role, frozenset()) | {name}
    held = facts.current(db, asked.union(*(aliases.get(term, ()) for term in asked)), 20, speaker)
    found = [
        *_standing(db, recalled[:3]),
        *map(_stated, held),
        *_standing(db, [*recalled[3:], *_mentioning(db, question, aliases, speaker)]),
    ]
    named = {name for name, _ in people} | {
        words.term(name) for each in found for name in _people_in(each.text)
    }
    if named & asked:
        question = replace(question, source=Source.MEMORY)
    matches = [Match(question, each, aliases) for each in dict.fromkeys(found)]
    matches = [match for match in matches if match.possible]
    plausible = sorted(matches, key=lambda match: match.faults)[:MOST_WEIGHED]
    if faultless := [match for match in plausible if not match.faults]:
        return Candidates(question, faultless)  # the rest would cost embeddings, and lose
    return Candidates(question, list(dict.fromkeys([*matches[:3], *plausible])))


def in_general(db: apsw.Connection, question: Question, recalled: Sequence[Memory], speaker: str) -> Found:
    """For a question with nothing to match: "who am I", "what do you know about me", "what did I say"."""
    name = [_stated(fact) for fact in [facts.in_slot(db, NAME_SLOT, speaker)] if fact]
    if question.asked.want is Want.NAME:
        found = name
    elif question.of_the_asker:
        found = list(dict.fromkeys([*name, *map(_stated, facts.current(db, limit=3, speaker=speaker))]))[:3]
    else:
        said = recalled if "yesterday" in question.text else memories.latest(db, 10, Kind.CONVERSATION)
        found = _standing(db, [memory for memory in said if memory.speaker == speaker])[:1]
    return Found(found)


def about_people_in(db: apsw.Connection, text: str, speaker: str) -> list[Statement]:
    """What the working set holds on whoever a message mentions, the newest first.

    Nothing with a time in it: the model would take last week's "on Thursday" for the coming one.
    """
    said = set(map(words.term, words.content(text)))
    people = {term for term in said if words.is_someone(term)}
    people = people.union(*(pair for pair in facts.known_people(db, speaker) if said.intersection(pair)))
    at_hand = facts.working_set(db, speaker) if people else []
    held = [_stated(fact) for fact in at_hand if people.intersection(fact.claim.subject.split())]
    return [each for each in held if not any(map(words.is_time, words.tokens(each.text)))]


async def choose(candidates: Candidates, meanings: Meanings) -> Found:
    cosine = await meanings.of(text for match in candidates.matches for text in match.to_embed)
    chances = {match.statement: match.chance(cosine) for match in candidates.matches}
    best = max(chances, key=lambda each: chances[each], default=None)
    if best is None or chances[best] < relevance.WORTH_QUOTING:
        return Found()
    if chances[best] < relevance.SURE:
        return Found([best], sure=False)
    sure = [each for each in chances if chances[each] >= relevance.SURE]
    if best.claim and candidates.question.asked.terms == {best.claim.aspect}:  # allergic to two things
        alike = [each for each in sure if each.claim and each.claim.sort == best.claim.sort]
        if len(alike) > 1:
            return Found(alike[:3])
    # Things get moved. Facts replace one another as they are told; here the same is done for the rest.
    cosine = await meanings.of(each.text for each in sure if len(sure) > 1)
    same = [each for each in sure if each != best and cosine(each.text, best.text) >= SAME_SUBJECT]
    newer = [
        each
        for each in same
        if _CHANGED.search(each.text)
        or (not (best.claim and each.claim) and chances[each] >= chances[best] - AS_GOOD)
    ]
    return Found([max([best, *newer], key=lambda each: each.memory_id)])
