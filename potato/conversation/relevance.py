"""The relevance floor: the chance that a remembered sentence answers a question.

No threshold on one cosine can be that floor. "When is my dad's birthday?" is nearer to a mother's birthday
(0.59) than "Where do I work?" is to its true answer (0.43). So the cosine is one sign among several, most of
which say what became of each word of the question. `potato.bench.relevance_fit` finds their weights.
"""

import math
import re
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise

from potato.conversation import lexicon, statements, words
from potato.conversation.questions import Question, Source
from potato.conversation.statements import Aliases, Statement

Cosine = Callable[[str, str], float]

SURE = 0.40  # from this chance the memory is given as the answer
WORTH_QUOTING = 0.30  # and from this, with a warning
SAME_THING = 0.60  # the cosine between two words
WEIGHTS = {
    "always": -6.69,
    "cosine": 11.75,
    "is a fact": 1.36,
    "says what it is": 0.32,
    "has no fault": 1.6,
    "lacks one word of several": 1.16,
    "share of words had outright": 1.19,
    "shares only a person": -3.63,
    "lacks a thing": -3.23,
    "likeness to that thing": 4.25,
    "likeness to the lacking verb": 1.14,
    "lacks a modifier": -3.93,
    "lacks a detail": -1.46,
    "lacks what singles it out": -0.74,
    "has a rival word": -0.92,
    "is another favourite": -2.93,
    "is of a part of it": -2.48,
    "is the wrong sort of answer": -5.98,
    "was said in passing": -6.33,
    "could be about the world": -1.93,
}


class Match:
    """One sentence held against one question."""

    def __init__(self, question: Question, statement: Statement, aliases: Aliases) -> None:
        self.statement = statement
        self._question, self._asked, self._aliases = question, question.asked, aliases
        has = statement.terms(aliases)
        self._tokens = words.tokens(statement.text)
        self._new = [
            word for word in words.content(statement.text) if words.term(word) not in self._asked.terms
        ]
        self._lacking = [word for word in self._asked.words if words.term(word) not in has]
        if len(self._asked.words) > 1:
            self._lacking = [word for word in self._lacking if word not in lexicon.VAGUE_NOUNS]
        self._wrong_sort = not statements.gives(question, statement)
        self._in_passing = statements.is_in_passing(question, statement)

    @property
    def possible(self) -> bool:
        """No likeness makes one person another."""
        if any(self._is_somebody(word) for word in self._lacking):
            return False
        question, statement = self._question, self.statement
        if (
            question.source is Source.EITHER
            and not question.of_the_asker
            and len(self._lacking) == len(self._asked.words)
        ):
            return False
        return not (
            statements.is_of_the_world(question, statement)
            or statements.is_anothers(question, statement, self._aliases)
        )

    @property
    def faults(self) -> int:
        """Counted without the embedder, to choose which matches are worth its time."""
        return len(self._lacking) + self._wrong_sort + self._in_passing

    @property
    def to_embed(self) -> list[str]:
        compared = {self._asked.verb, *self._asked.nouns} & set(self._lacking)
        return [self._question.text, self._reworded, *([*self._lacking, *self._new] if compared else [])]

    @cached_property
    def _reworded(self) -> str:
        """With the question's words in place of their synonyms, which the embedder knows less well."""
        askers = {words.term(word): word.removesuffix("'s") for word in self._asked.words}

        def reword(match: re.Match[str]) -> str:
            term = words.term(match[0].lower())
            return next(
                (
                    askers[each]
                    for each in (term, *self._aliases.get(term, ()))
                    if each in askers and words.is_listed(askers[each]) | (each != term)
                ),
                match[0],
            )

        return re.sub(r"\w+", reword, self.statement.text)

    def _is_somebody(self, word: str) -> bool:
        return words.is_someone(word) or word.endswith("'s") or words.term(word) in self._aliases

    def _likeness(self, among: Iterable[str], cosine: Cosine) -> float:
        """How near it comes to those of these words that it lacks. Two listed words are known to differ."""
        return min(
            (
                max(
                    (
                        cosine(word, new)
                        for new in self._new
                        if not (words.is_listed(word) and words.is_listed(new))
                    ),
                    default=0.0,
                )
                for word in among
                if word in self._lacking
            ),
            default=0.0,
        )

    def _has_a_rival(self) -> bool:
        """It fills the same place otherwise: "house keys" for "car keys", "play golf" for "play tennis"."""
        ours, theirs = list(pairwise(words.tokens(self._question.text))), list(pairwise(self._tokens))
        return any(
            asked[at] in self._lacking
            and asked[at] not in (self._asked.verb, *self._asked.categories[-1:])
            and told[at] in self._new
            and words.term(asked[1 - at]) == words.term(told[1 - at])
            and words.is_content(told[1 - at])
            and not self._is_somebody(told[1 - at])
            for asked in ours
            for told in theirs
            for at in (0, 1)
        )

    def chance(self, cosine: Cosine) -> float:
        """A like sentence about another thing can score well, but gloves are not where the boots are."""
        asked, signs = self._asked, self.signs(cosine)
        if (
            asked.things
            and len(self._lacking) == len(asked.words)
            and signs["likeness to that thing"] < SAME_THING
        ):
            return 0.0
        fitted = 1 / (1 + math.exp(-sum(WEIGHTS[name] * value for name, value in signs.items())))
        return min(fitted, WORTH_QUOTING) if signs["has a rival word"] else fitted

    def signs(self, cosine: Cosine) -> dict[str, float]:
        asked, claim, lacking = self._asked, self.statement.claim, set(self._lacking)
        telling = {word for word in asked.words if not self._is_somebody(word)}
        outright = {*map(words.term, self._tokens), *([claim.aspect] if claim else [])}
        heads = {thing[-1] for thing in asked.things}
        subject = claim.subject.split() if claim else []
        return {
            "always": 1.0,
            "cosine": cosine(self._question.text, self._reworded),
            "is a fact": claim is not None,
            "says what it is": bool(
                claim and claim.aspect in ("is", "job", "name") and not asked.details and not asked.verb
            ),
            "has no fault": not self.faults,
            "lacks one word of several": len(lacking) == 1 < len(telling),
            "share of words had outright": len(asked.terms & outright) / len(asked.terms),
            "shares only a person": bool(telling) and telling == lacking != set(asked.words),
            "lacks a thing": bool(heads & lacking),
            "likeness to that thing": self._likeness(heads, cosine),
            "likeness to the lacking verb": self._likeness([asked.verb], cosine),
            "lacks a modifier": bool(lacking & set(asked.nouns) - heads),
            "lacks a detail": bool(lacking & set(asked.details)),
            "lacks what singles it out": bool(lacking & lexicon.SINGLING_OUT),
            "has a rival word": self._has_a_rival(),
            "is another favourite": bool(lacking) and "favourite" in asked.terms,
            "is of a part of it": bool(asked.terms & set(subject[:-1]))
            and subject[-1] not in {*asked.terms, *self._aliases},
            "is the wrong sort of answer": self._wrong_sort,
            "was said in passing": self._in_passing,
            "could be about the world": bool(lacking)
            and self._question.source is Source.EITHER
            and not self._question.of_the_asker,
        }
