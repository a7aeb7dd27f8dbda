"""A person's picture in words: for the prompt, and for the person."""

import re
from collections.abc import Sequence

from potato.companion.accrual.entries import START, Entry
from potato.conversation import words
from potato.conversation.phrasing import listed

DIMENSIONS = ("personality", "values", "ways of thinking", "feelings")
IN_THE_PROMPT = 2  # of each dimension
ALOUD = 3

_ASKS = re.compile(
    r"^(so |and |well |honestly |tell me |can you tell me |i wonder )*("
    r"what (do|would) you (really )?(think|reckon|say) (that )?i am like|what (am i|i am) (really )?like"
    r"|what (do )?you (really )?(think|make) (of|about) me"
    r"|what (kind|sort|type) of (a )?person (am i|i am|(do|would) you (think|say) i am)"
    r"|(how (would|do) you )?(describe|see) (me|my (personality|character))"
    r"|what (is|do you (think|know) (of|about)) my (personality|character)( like)?"
    r"|what do you think my (personality|character) is like|have you (worked|figured) me out( yet)?"
    r"|what are my (character |personality )?traits|what is your (picture|impression|opinion) of me"
    r")( really| then| so far| now| honestly| as a person| please)*$"
)
_FORGET = re.compile(
    r"^(please |can you |could you |i want you to )*(forget|erase|delete|clear|wipe) "
    r"(what you think (of me|about me|i am like)|your (picture|impression|opinion) of me)( please)?$"
)


def asks_for_it(text: str) -> bool:
    return bool(_ASKS.match(words.plain(text)))


def asks_to_erase_it(text: str) -> bool:
    return bool(_FORGET.match(words.plain(text)))


def ranked(entries: Sequence[Entry], lived_s: float) -> list[Entry]:
    """The strongest first, without any that has been contradicted to below a first guess."""
    believed = (entry for entry in entries if entry.confidence >= START)
    return sorted(believed, key=lambda entry: -entry.retention(lived_s))


def for_the_prompt(entries: Sequence[Entry], who: str, lived_s: float) -> list[str]:
    """In a fixed order, so that the prompt changes only when the choice does."""
    strongest = ranked(entries, lived_s)
    chosen = [
        entry
        for dimension in DIMENSIONS
        for entry in [each for each in strongest if each.first.section == dimension][:IN_THE_PROMPT]
    ]
    chosen.sort(key=lambda entry: entry.id)
    sure, unsure = ([e.first.text for e in chosen if e.settled is settled] for settled in (True, False))
    # A line is in the prompt whole or not at all, so each is kept short.
    return [
        f"{who} {verb} {listed(traits[at : at + 4])}."
        for verb, traits in (("is", sure), ("may be", unsure))
        for at in range(0, len(traits), 4)
    ]


def aloud(entries: Sequence[Entry], lived_s: float) -> str:
    strongest = ranked(entries, lived_s)
    if sure := [entry.first.text for entry in strongest if entry.settled]:
        return f"Going by what you've told me, you're {listed(sure[:ALOUD])}."
    if strongest:
        guesses = listed([entry.first.text for entry in strongest[:2]])
        return f"It's too early to be sure. My guess so far is that you're {guesses}."
    return "I haven't a picture of you yet. Tell me about your days, and I'll get one."
