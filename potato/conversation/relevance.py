"""The relevance floor: whether a remembered sentence answers a question.

No threshold on one cosine can be that floor. "When is my dad's birthday?" is nearer to a mother's birthday
(0.59) than "Where do I work?" is to its true answer (0.43). So each word of the question is accounted for, and
the sentence fits only as well as its worst word.
"""

from collections.abc import Callable, Iterable
from enum import IntEnum
from itertools import pairwise

from potato.conversation import lexicon, words
from potato.conversation.questions import Question, Source
from potato.conversation.statements import Aliases, Statement

Cosine = Callable[[str, str], float]

# Between two words.
SYNONYM = 0.78  # "tennis" and "badminton" reach 0.72
RELATED = 0.55
INSTANCE = 0.45  # a category and one of its kind
# Between the question and the sentence.
ON_TOPIC = 0.25
DOUBT = 0.45
LIKELY = 0.52
SURE = 0.62


class Fit(IntEnum):
    NONE = 0
    NEAR = 1  # worth quoting, with a warning
    CLEAR = 2


def _graded(value: float, near: float, clear: float = 2.0) -> Fit:
    return Fit.CLEAR if value >= clear else Fit.NEAR if value >= near else Fit.NONE


class Match:
    def __init__(self, question: Question, statement: Statement, aliases: Aliases, cosine: Cosine) -> None:
        self.statement = statement
        self._asked, self._cosine = question.asked, cosine
        self._people = {*aliases, *map(words.term, question.asked.names)}
        self._open_to_the_world = question.source is Source.EITHER and not question.of_the_asker
        self._has = statement.terms(aliases)
        self._said = words.content(statement.text)
        self._new = [word for word in self._said if words.term(word) not in self._asked.terms]
        self._near = cosine(question.text, statement.text)

    @property
    def fit(self) -> Fit:
        asked = self._asked
        if self._open_to_the_world and self._lacking((*asked.nouns, asked.verb, *asked.details)):
            return Fit.NONE  # having a favourite book is not knowing who wrote it
        things = (self._thing(thing) for thing in asked.things)
        least = ON_TOPIC if self._literal == 1 else DOUBT
        if self.statement.claim:
            least = 0 if self._literal else ON_TOPIC
        on_topic = _graded(self._near, least, least)
        return min(on_topic, self._verb(), self._category(), self._details(), *things)

    @property
    def score(self) -> float:
        """Ranks those that fit equally well."""
        claim, asked = self.statement.claim, self._asked
        score = (
            self._near
            + 0.2 * self._literal
            - 0.1 * len(self._lacking(asked.words))
            + 0.1 * (claim is not None)
        )
        if (
            claim
            and not asked.details
            and (not asked.verb or not self._literal)
            and claim.aspect in ("is", "job", "name")
        ):
            score += 0.12  # "who is Maren" wants what she is, not where she lives
        return score + (0.3 * self._instance() if self._lacking(asked.categories) else 0.3)

    @property
    def _literal(self) -> float:
        """The share of the question's words that it has outright."""
        own = {*map(words.term, self._said), *([self.statement.claim.aspect] if self.statement.claim else [])}
        telling = {
            words.term(word) for word in self._asked.words if word not in lexicon.VAGUE_NOUNS
        } or self._asked.terms
        return len(telling & own) / len(telling)

    def _likeness(self, word: str, among: Iterable[str]) -> float:
        return max((self._cosine(word.removesuffix("'s"), other) for other in among), default=0.0)

    def _lacking(self, among: Iterable[str]) -> list[str]:
        def has_synonym(word: str) -> bool:
            unlisted = (
                other for other in self._new if not (words.is_listed(word) and words.is_listed(other))
            )
            return not words.is_someone(word) and self._likeness(word, unlisted) >= SYNONYM

        return [
            word for word in among if word and words.term(word) not in self._has and not has_synonym(word)
        ]

    def _thing(self, thing: tuple[str, ...]) -> Fit:
        lacking = self._lacking(thing)
        if not lacking or (len(thing) > 1 and lacking == [thing[-1]] and thing[-1] in lexicon.VAGUE_NOUNS):
            return Fit.CLEAR
        if any(
            words.is_someone(word) or word.endswith("'s") or word in lexicon.SINGLING_OUT for word in lacking
        ):
            return Fit.NONE
        if words.term(lacking[0]) == "favourite":
            return _graded(self._near, LIKELY)
        if thing[-1] in lacking:
            return (
                Fit.NONE
                if any(map(words.is_someone, thing))
                else _graded(self._near, SURE if len(lacking) < len(thing) else LIKELY + 0.03)
            )
        # "My car keys" may be "my keys". They are not "my house keys".
        tokens = words.tokens(self.statement.text)
        rival = any(
            before in self._new and words.term(word) == words.term(thing[-1])
            for before, word in pairwise(tokens)
        )
        return Fit.NONE if rival else _graded(self._near, DOUBT, LIKELY)

    def _verb(self) -> Fit:
        asked = self._asked
        if not self._lacking([asked.verb]):
            return Fit.CLEAR
        related = self._likeness(asked.verb, self._new)
        matched = self._matched()
        if words.term(asked.verb) in lexicon.DISTINCT_VERBS:
            return _graded(self._near, LIKELY, SURE + 0.03) if matched or not asked.things else Fit.NONE
        if matched:  # the bus is the same whether it is caught or taken
            return _graded(self._near, DOUBT - 0.05, DOUBT)
        if related >= INSTANCE:
            return _graded(self._near, DOUBT - 0.05, LIKELY)
        return Fit.NONE if asked.things else _graded(self._near, DOUBT, SURE)

    def _matched(self) -> list[str]:
        """The words that it has, but for people: that it is about the same person proves little."""
        shared = (word for word in self._asked.words if not self._lacking([word]))
        return [
            word for word in shared if not words.is_someone(word) and words.term(word) not in self._people
        ]

    def _instance(self) -> float:
        # A listed word is a category in its own right: "food" is no kind of "song".
        kinds = (word for word in self._new if words.is_someone(word) or not words.is_listed(word))
        return self._likeness(self._asked.categories[-1], kinds)

    def _category(self) -> Fit:
        asked = self._asked
        lacking = self._lacking(asked.categories)
        if not lacking or (
            lacking[-1] in lexicon.VAGUE_NOUNS
            and len(lacking) < len(asked.words)
            and "favourite" not in asked.terms
        ):
            return Fit.CLEAR
        if words.term(lacking[-1]) in ("colour", "size"):
            return Fit.NONE
        if "favourite" in asked.terms:
            if "favourite" in map(words.term, self._said):  # a favourite film says nothing of songs
                return _graded(self._near, SURE + 0.08, SURE + 0.15)
            return _graded(self._instance(), INSTANCE, INSTANCE + 0.03)
        if not self._matched():
            return min(_graded(self._instance(), INSTANCE, RELATED), _graded(self._near, DOUBT - 0.07, DOUBT))
        return max(
            _graded(self._instance(), INSTANCE - 0.1, INSTANCE), _graded(self._near, DOUBT - 0.05, DOUBT)
        )

    def _details(self) -> Fit:
        lacking = self._lacking(self._asked.details)
        if not lacking:
            return Fit.CLEAR
        if len(lacking) > 2 or any(
            words.term(word) in lexicon.DISTINCT_VERBS or words.is_time(word) for word in lacking
        ):
            return _graded(self._near, SURE)
        return _graded(self._near, LIKELY, SURE + 0.03)
