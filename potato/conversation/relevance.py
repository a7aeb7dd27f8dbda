"""The relevance floor: whether a remembered sentence answers a question.

No threshold on a cosine can be that floor. "When is my dad's birthday?" is nearer to a mother's birthday
(0.59) than "Where do I work?" is to its true answer (0.43). So each word of the question is accounted for.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

from potato.conversation import claims, lexicon, words
from potato.conversation.claims import Claim
from potato.conversation.questions import Question, Want

Cosine = Callable[[str, str], float]

SYNONYM = 0.78  # between two words; "tennis" and "badminton" reach 0.72
INSTANCE = 0.45  # between a category and one of its kind
ON_TOPIC = 0.42  # between two sentences that share every word asked for, unless the statement is a fact
DOUBT = 0.50  # between two sentences, one word short
PARAPHRASE = 0.60  # the same, and sure

_PLACE = re.compile(
    r"\b(?:(?:in|inside|into|on|at|to|from|under|underneath|behind|near|by|beside|outside|opposite|above|over)"
    r" (?:the |a |my |our )?(\w+)|(home|upstairs|downstairs|abroad|neighbour))"
)


class Fit(IntEnum):
    NONE = 0
    NEAR = 1  # worth quoting, with a warning
    CLEAR = 2


@dataclass(frozen=True)
class Statement:
    memory_id: int
    text: str
    claim: Claim | None = None  # where it is a fact that still holds

    def terms(self, aliases: Mapping[str, frozenset[str]]) -> frozenset[str]:
        """`aliases` pairs "maren" with "sister"."""
        own = words.terms(self.text) | ({self.claim.aspect} if self.claim else set())
        return own.union(*(aliases.get(term, ()) for term in own))


def content(text: str) -> list[str]:
    return [word.removesuffix("'s") for word in words.tokens(text) if words.is_content(word)]


def is_about_another(question: Question, statement: Statement, aliases: Mapping[str, frozenset[str]]) -> bool:
    """ "My birthday" is not "my mum's birthday", and "where do I live" is not where she does."""
    asked = set(map(words.term, question.words))

    def unasked(word: str) -> bool:
        same = words.terms(word) | aliases.get(words.term(word), frozenset())
        return asked.isdisjoint(same)

    said = words.tokens(statement.text)
    if not question.of_the_asker and not any(word.endswith("'s") for word in question.things):
        return False
    for at, word in enumerate(said):
        owned = set(map(words.term, said[at + 1 : at + 3]))
        if word.endswith("'s") and unasked(word) and owned & set(map(words.term, question.things)):
            return True
    if question.want is Want.WHO or not lexicon.FIRST_PERSON.isdisjoint(said[1:]):
        return False
    if said[0] in ("my", "our"):
        subject = [word for word in said[1:3] if words.is_someone(word)][:1]
        return bool(subject) and all(map(unasked, [*subject, *filter(words.is_content, said[1:3])]))
    is_named = statement.claim is not None and statement.claim.subject == words.term(said[0])
    return (is_named or said[0] in ("he", "she", "his", "her", "they")) and unasked(said[0])


def _has_a_name(statement: Statement) -> bool:
    if "name" in statement.terms({}):
        return True
    if re.search(r"(?<!\bin)(?<!\bto)(?<!\bat)(?<!\bon)(?<!\bthe)(?<!\bfrom) [A-Z][a-z]", statement.text):
        return True
    said = words.tokens(statement.text)
    return (
        any(  # "my brother tom is…", "tom is my brother"
            words.is_someone(word) and claims.looks_like_name(after) and not after.endswith("s")
            for word, after in pairwise(said[:-1])
        )
        or (claims.looks_like_name(said[0]) and said[1:3] in (["is", "my"], ["is", "our"]))
    )


def gives(question: Question, statement: Statement) -> bool:
    """Whether it holds the sort of thing that is wanted: a time for "when", a place for "where"."""
    asked = set(map(words.term, question.words))
    new = [word for word in words.tokens(statement.text) if words.term(word) not in asked]
    match question.want:
        case Want.YES_OR_NO:
            return True
        case Want.NAME if any(map(words.is_someone, question.things)):
            return _has_a_name(statement) and not statement.terms({}).isdisjoint(
                map(words.term, question.things)
            )
        case Want.WHO:
            uncased = statement.text.islower() and re.search(r"\b(with|to|from|by) \w+$", statement.text)
            return (
                _has_a_name(statement)
                or any(map(words.is_someone, new))
                or bool(uncased)
                or _named_after_to(statement)
            )
        case Want.TIME:
            return any(
                words.is_time(word) or words.is_number(word) or word in ("when", "every", "after", "before")
                for word in new
            )
        case Want.NUMBER:
            return any(words.is_number(word) or words.is_time(word) for word in new)
        case Want.PLACE:
            places = [one or other for one, other in _PLACE.findall(" ".join(words.tokens(statement.text)))]
            return any(not words.is_time(place) for place in places) or "address" in new
    return any(map(words.is_content, new))


def _named_after_to(statement: Statement) -> bool:
    return bool(
        re.search(r"\b(to|from) [A-Z][a-z]|^(?!My|Our|The|We)[A-Z][a-z]+ \w+(s|ed)\b", statement.text)
    )


def weigh(
    question: Question, statement: Statement, aliases: Mapping[str, frozenset[str]], cosine: Cosine
) -> tuple[Fit, float]:
    """How well it answers, and a score that ranks those which answer equally well."""
    has, said = statement.terms(aliases), content(statement.text)
    asked = set(map(words.term, question.words))
    new = [word for word in said if words.term(word) not in asked]

    def likeness(word: str, among: list[str]) -> float:
        return max((cosine(word.removesuffix("'s"), other) for other in among), default=0.0)

    def lacks(word: str) -> bool:
        unlisted = [other for other in new if not (words.is_listed(word) and words.is_listed(other))]
        return words.term(word) not in has and (words.is_someone(word) or likeness(word, unlisted) < SYNONYM)

    near = cosine(question.text, statement.text)
    things, details, categories = (
        [*filter(lacks, each)] for each in (question.things, question.details, question.categories)
    )
    score = near + 0.1 * (statement.claim is not None) - 0.15 * len(things + details)
    if things:
        # "My work laptop" may be the laptop. "My dog" is never the cat, nor "my car keys" the house keys.
        loose = len(things) == 1 and not words.is_someone(things[0]) and not things[0].endswith("'s")
        return Fit.NEAR if loose and not details and near >= PARAPHRASE + 0.05 else Fit.NONE, score
    fit = Fit.CLEAR if near >= ON_TOPIC or statement.claim else Fit.NONE
    if details:
        fit = Fit.NONE if len(details) > 2 or near < DOUBT else Fit.NEAR
        if len(details) == 1 and near >= PARAPHRASE and question.from_memory | bool(question.things):
            fit = Fit.CLEAR
    if categories:
        instance = likeness(categories[-1], new)
        score += 0.3 * (instance - 1)
        others = [word for word in (*question.things, *question.details) if words.term(word) != "favourite"]
        if words.term(categories[-1]) in ("colour", "size") or (
            not others and "favourite" in map(words.term, said)
        ):
            fit = Fit.NONE  # "my favourite film" says nothing of songs
        elif instance < INSTANCE and (near < DOUBT or not others):
            fit = min(fit, Fit.NEAR if others else Fit.NONE)
    return fit, score
