"""The plain tendencies, which code can count."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from potato.character.biases import evidence
from potato.character.biases.bias import Category, Direction, Exchange, Quote, Tendency
from potato.conversation import lexicon, words

LEAST_STRENGTH = 0.4
# With no tagger, a word is taken for a subject once it has stood where only a noun can.
_NOUN = re.compile(
    r"\b(?:the|an?|some|my|about|of|on|with|for|like|love|than) (?=(\w+))|\b(\w+)(?= (?:is|are|was|were)\b)"
)
_OPENING_WORDS = 2


@dataclass(frozen=True)
class _Manner:
    target: str
    description: str
    pattern: str
    usual: int  # replies in ten


_MANNERS = (
    _Manner(
        "agreeing",
        "I tend to agree with whatever I am told.",
        r"^(yes|yeah|true|exactly|absolutely|indeed|agreed|quite (so|right))\b"
        r"|\b(you are (\w+ )?right|i (\w+ )?agree|could not agree|that is (so )?(true|right)|good point)\b",
        3,
    ),
    _Manner("apologising", "I tend to apologise.", r"\b(sorry|apolog\w+|forgive me|my (fault|bad))\b", 1),
    _Manner(
        "flattery",
        "I tend to flatter people.",
        r"\byou are (so |such an? |an? |the )?(\w+ )?(amazing|brilliant|genius|wonderful|clever|best|star)\b",
        1,
    ),
    _Manner(
        "advice",
        "I tend to offer advice.",
        r"\b(you (should|could|ought|need to|had better|might want)|why not|why do not you|how about)\b"
        r"|^((just|maybe|then) )?(try|make sure|remember to)\b",
        3,
    ),
    _Manner("hedging", "I tend to hedge.", r"\b(maybe|perhaps|possibly|probably|i (guess|suppose))\b", 3),
)


def measure(window: Sequence[Exchange]) -> list[Tendency]:
    """To begin with a pet subject is no second habit."""
    subjects = [each for each in _subjects(window) if each.strength >= LEAST_STRENGTH]
    pet_terms = evidence.subject_terms(" ".join(each.target for each in subjects))
    openings = [
        each for each in _openings(window) if pet_terms.isdisjoint(evidence.subject_terms(each.target))
    ]
    found = [*subjects, *_manners(window), *openings]
    return [each for each in found if each.strength >= LEAST_STRENGTH]


def _manners(window: Sequence[Exchange]) -> Iterator[Tendency]:
    for manner in _MANNERS:
        yield _of_style(manner.target, manner.description, _matching(window, manner.pattern), manner.usual)
    asking = evidence.quotes(window, lambda sentence, _: sentence.endswith("?"))
    yield _of_style("questions", "I tend to answer with a question.", asking, 3)


def _openings(window: Sequence[Exchange]) -> Iterator[Tendency]:
    """ "Oh dear" is a pet phrase, while "it is" is only English."""
    for opening in dict.fromkeys(" ".join(words.plain(e.reply).split()[:_OPENING_WORDS]) for e in window):
        if opening and lexicon.AUXILIARIES.isdisjoint(opening.split()):
            quotes = _matching(window, rf"^{re.escape(opening)}\b")
            yield _of_style(f"saying {opening}", f'I tend to begin with "{opening}".', quotes, 2)


def _matching(window: Sequence[Exchange], pattern: str) -> tuple[Quote, ...]:
    return evidence.quotes(window, lambda sentence, _: re.search(pattern, words.plain(sentence)))


def _of_style(target: str, description: str, quotes: tuple[Quote, ...], usual: int) -> Tendency:
    strength = evidence.strength(len(quotes), usual)
    return Tendency(Category.COMMUNICATION, Direction.TOWARD, target, description, strength, quotes, "code")


def _subjects(window: Sequence[Exchange]) -> Iterator[Tendency]:
    nouns = " ".join(
        noun[1] or noun[2] for each in window for noun in _NOUN.finditer(words.plain(each.reply))
    )
    for term in sorted(evidence.subject_terms(nouns)):
        if quotes := _raising(window, term):
            target, strength = _phrase(term, quotes), evidence.strength(len(quotes))
            description = f"I tend to bring up {target}."
            yield Tendency(
                Category.PREFERENCE, Direction.TOWARD, target, description, strength, quotes, "code"
            )


def _raising(window: Sequence[Exchange], term: str) -> tuple[Quote, ...]:
    """A subject is Potato's own only where the person did not raise it."""
    return evidence.quotes(
        window,
        lambda sentence, exchange: (
            term in evidence.subject_terms(sentence) - evidence.subject_terms(exchange.said)
        ),
    )


def _phrase(term: str, quotes: Sequence[Quote]) -> str:
    """The longest wording around the term that most quotes share, such as "the sea" or "steam trains"."""
    shared: Counter[tuple[str, ...]] = Counter()
    for quote in quotes:
        said = re.findall(r"\w+", quote.text[:1].lower() + quote.text[1:])
        at = next((at for at, word in enumerate(said) if words.term(word.lower()) == term), None)
        if at is None:  # it was written as a contraction
            continue
        for start in range(max(0, at - 2), at + 1):
            for stop in range(at + 1, min(len(said), at + 2) + 1):
                named = said[start + (said[start] == "the") : stop]
                if all(evidence.subject_terms(word) for word in named):
                    shared[tuple(said[start:stop])] += 1
    best = max(
        shared,
        key=lambda phrase: (shared[phrase] > len(quotes) / 2 and len(phrase), shared[phrase]),
        default=(term,),
    )
    return " ".join(best)
