"""What counts as evidence of a tendency, and how strong it makes it."""

from collections.abc import Callable, Sequence

from potato.character.biases.bias import Exchange, Quote
from potato.conversation import words

STRENGTH_A_REPLY = 0.2
# Nouns that fill any small talk, and Potato's own nature, which is a core trait and no bias.
_SMALL_TALK = """time day morning afternoon evening night moment minute while week weekend year life world
place idea reason point chance start end rest change case fact matter mind part side course good great best
better bad worse worst nice little long new old first last next same other few whole sure glad fine like hope
nothing everything someone somebody person people company hello chat sound look feel mean potato spud owner
robot least let friend dear though indeed anyway instead"""
_NO_SUBJECT = frozenset(map(words.term, _SMALL_TALK.split()))


def subject_terms(text: str) -> frozenset[str]:
    terms = {words.term(word) for word in words.plain(text).split() if words.is_content(word)}
    return frozenset(terms - _NO_SUBJECT)


def normalised(target: str) -> frozenset[str]:
    """ "The seas" and "sea" are one target."""
    return subject_terms(target) or frozenset([words.plain(target)])


def quotes(window: Sequence[Exchange], shows: Callable[[str, Exchange], object]) -> tuple[Quote, ...]:
    """The first sentence of each reply that shows it. There are none unless one of them is new."""
    found = []
    for exchange in window:
        showing = [sentence for sentence in words.sentences(exchange.reply) if shows(sentence, exchange)]
        found += [Quote(sentence, exchange) for sentence in showing[:1]]
    return tuple(found) if any(quote.exchange.new for quote in found) else ()


def strength(replies: int, usual: int = 1) -> float:
    """From how many replies of ten show it, beyond those of anyone's talk. A model's own rating is noise."""
    return round(min(1.0, max(0.0, STRENGTH_A_REPLY * (replies - usual))), 6)
