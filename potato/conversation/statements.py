"""A remembered sentence, and the plain reasons why it cannot be what a question is after."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from potato.conversation import lexicon, words
from potato.conversation.claims import Claim
from potato.conversation.questions import Question, Source
from potato.conversation.values import looks_like_name
from potato.conversation.wants import Want

Aliases = Mapping[str, frozenset[str]]  # pairs "maren" with "sister"

_PLACE = re.compile(
    r"\b(?:in|inside|into|on|at|from|under|underneath|behind|near|by|beside|outside|opposite|above|over"
    r"|visit\w*|next to"
    r"|(?:go|goes|going|went|been|move\w*|fl\w+|dr[io]v\w+|trip|off|back|travel\w*) to)"
    r" (?:the |a |my |our )?(\w+)"
    r"|\b(home|upstairs|downstairs|abroad|neighbour|address|grew|live)\b"
)
_PAST = re.compile(
    r"\b(?:was|were|had|did|went|saw|rang|sent|came|took|bought|ate|dreamt|read about|\w{3,}ed)\b"
)
_PRESENT = re.compile(r"\b(?:am|is|are|has|have|will|every|usually|always)\b")
_OWNING = re.compile(
    r"\b(?:i|we) (?:\w+ )?(?:have|got|own|drive|ride|wear|use|keep|play|adopted"
    r"|(?<!nearly )(?<!almost )bought|work|live|go|am|are|order|take|drink|eat|support|like|love)\b"
)


@dataclass(frozen=True)
class Statement:
    memory_id: int
    text: str
    claim: Claim | None = None  # where it is a fact that still holds

    def terms(self, aliases: Aliases) -> frozenset[str]:
        own = words.terms(self.text) | ({self.claim.aspect} if self.claim else set())
        return own.union(*(aliases.get(term, ()) for term in own))


def is_of_the_world(question: Question, statement: Statement) -> bool:
    """Wanting to see Iceland is not knowing where it is."""
    of_the_world = (
        question.source is Source.EITHER and not question.of_the_asker and "the" not in question.text.split()
    )
    return (
        of_the_world
        and question.asked.want is not Want.TIME
        and bool(re.match(r"(I|my favou?rite)\b", statement.text, re.I))
    )


def is_in_passing(question: Question, statement: Statement) -> bool:
    return _is_not_theirs(question, statement) or _is_over(question, statement)


def is_anothers(question: Question, statement: Statement, aliases: Aliases) -> bool:
    """ "My birthday" is not "my mum's birthday", and "where do I live" is not where she does."""
    asked, said = question.asked, words.tokens(statement.text)

    def unasked(word: str) -> bool:
        return asked.terms.isdisjoint(words.terms(word) | aliases.get(words.term(word), frozenset()))

    for owner, owned_word in pairwise(said):  # nor is "my car" the same as "my car's MOT"
        is_other_thing = (
            words.is_content(owned_word) and unasked(owned_word) and words.term(owned_word) != "name"
        )
        if (
            owner.endswith("'s")
            and not unasked(owner)
            and is_other_thing
            and asked.want is not Want.TIME
            and "favourite" not in said
            and not asked.names
        ):
            return True
    if not question.of_the_asker and not any(word.endswith("'s") for word in asked.nouns):
        return False
    for at, word in enumerate(said):
        owned = set(map(words.term, said[at + 1 : at + 3]))
        if word.endswith("'s") and unasked(word) and owned & set(map(words.term, asked.nouns)):
            return True
    if not lexicon.FIRST_PERSON.isdisjoint(said[1:]) or (
        asked.want is Want.WHO and not re.search(r"\b(do|did) i\b", question.text)
    ):
        return False
    if said[0] in ("my", "our"):
        subject = [word for word in said[1:4] if words.is_someone(word) or words.term(word) in aliases]
        return (
            any(map(words.is_someone, said[1:3]))
            and all(map(unasked, subject))
            and (not asked.names or unasked(said[2]))
        )
    is_named = statement.claim is not None and statement.claim.subject == words.term(said[0])
    return (is_named or said[0] in ("he", "she", "his", "her", "they")) and unasked(said[0])


def _is_not_theirs(question: Question, statement: Statement) -> bool:
    """Having seen "a black cat" says nothing of "my cat"."""
    said = " ".join(words.tokens(statement.text))
    if (
        statement.claim
        or _OWNING.search(said)
        or not re.search(r"\b(my|our|(do|have|am|are) (i|we))\b", question.text)
    ):
        return False
    heads = set(map(words.term, (*question.asked.nouns, *question.asked.categories, question.asked.verb)))
    any_old = {term for phrase in re.findall(r"\ban? (\w+(?: \w+)?)", said) for term in words.terms(phrase)}
    return bool(heads & any_old) and not re.search(r"\b(me|us)\b", said)


def _is_over(question: Question, statement: Statement) -> bool:
    """What once was, or never was, does not say how things are."""
    said = words.plain(statement.text)
    if (
        unreal := re.search(r"\b(nearly|almost|dream\w+|wish|if|imagine|pretend)\b", said)
    ) and not statement.claim:
        return words.term(unreal[1]) not in question.asked.terms and not re.search(
            r"\b(is|are)\b", said[: unreal.start()]
        )
    if "favourite" in question.asked.terms and statement.claim and statement.claim.denied:
        return True
    if not re.search(r"\b(is|are|am|do|does)\b", question.text) or statement.claim:
        return False
    is_past = (
        _PAST.search(said)
        and not _PRESENT.search(said)
        and not re.search(r"\b(moved|changed|booked)\b", said)
    )
    passing = re.search(
        r"\b(today|yesterday|last \w+|this (morning|afternoon)|the other day)\b", said
    ) and re.search(r"\b(was|were)\b", said)
    return "used to" in said or bool(is_past and (question.asked.want is Want.TIME or passing))


def _names_somebody(statement: Statement) -> bool:
    text, said = statement.text, words.tokens(statement.text)
    if "name" in statement.terms({}):
        return True
    if not text.islower():
        named = re.findall(
            r"(?<!\bin)(?<!\bto)(?<!\bat)(?<!\bon)(?<!\bthe)(?<!\bfrom) ([A-Z][a-z]+)"
            r"|^(\w+)(?: is|'s) (?:my|our)\b",
            text,
        )
        return any(looks_like_name(one or other) for one, other in named)
    beside = re.search(
        r"\b(?:my|our|two|three) (?:\w+ )?(\w+),? (\w+),? (?:is|was|has|and|who|\w+s)\b"
        r"|^(\w+) is (?:my|our)\b",
        text,
    )
    return bool(
        beside
        and (beside[3] or any(map(words.is_someone, said[:4])))
        and looks_like_name(beside[2] or beside[3])
    )


def gives(question: Question, statement: Statement) -> bool:
    """Whether it holds the sort of thing that is wanted: a time for "when", a place for "where"."""
    asked, said = question.asked, words.tokens(statement.text)
    new = [word for word in said if words.term(word) not in asked.terms]
    if asked.terms & lexicon.ATTRIBUTES - statement.terms({}):
        return False
    if statement.claim and statement.claim.aspect == asked.want:
        return True
    match asked.want:
        case Want.YES_OR_NO:
            return True
        case Want.NAME if asked.things and words.is_someone(asked.things[0][-1]):
            return _names_somebody(statement) and words.term(asked.things[0][-1]) in statement.terms({})
        case Want.WHO if not asked.things or any(map(words.is_someone, asked.nouns)):
            if asked.things and not asked.verb and not asked.details:
                return _names_somebody(statement)
            ends_in_a_name = re.search(
                r"\b(with|to|from|by) \w+$|[a-z] [A-Z][a-z]|^(?!My|Our|The|We)[A-Z][a-z]", statement.text
            )
            return bool(ends_in_a_name) or statement.text.islower() or any(map(words.is_someone, new))
        case Want.TIME:
            return any(
                words.is_time(word)
                or words.is_number(word)
                or word in ("when", "every", "after", "before", "since")
                for word in new
            )
        case Want.NUMBER:
            if re.search(r"\bhow (long|far)\b", question.text):
                return any(words.is_number(word) or words.is_time(word) for word in new)
            is_date = re.search(r"\bon the \w+$", " ".join(said)) and "much" in question.text
            return any(map(words.is_number, new)) and not is_date
        case Want.PLACE:
            found = _PLACE.findall(" ".join(said))
            # "She lives in Oslo" does not say where Oslo is.
            places = [implied or named for named, implied in found if words.term(named) not in asked.terms]
            is_one = any(not words.is_time(place) and place not in ("love", "way") for place in places)
            return is_one or any(
                word.lower() in new for word in re.findall(r"\bto ([A-Z]\w+)", statement.text)
            )
    return any(map(words.is_content, new))
