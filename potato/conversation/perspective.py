"""A person's words as Potato would say them back. Left to the model, their sister becomes its own."""

import re

from potato.conversation import lexicon, words

_SWAPS = {
    "i am": "you are",
    "i was": "you were",
    "i wasn't": "you weren't",
    "you are": "I am",
    "you were": "I was",
    "i'm": "you're",
    "im": "you're",
    "i've": "you've",
    "i'll": "you'll",
    "i'd": "you'd",
    "we're": "you're",
    "we've": "you've",
    "we'll": "you'll",
    "we'd": "you'd",
    "you're": "I'm",
    "you've": "I've",
    "you'll": "I'll",
    "you'd": "I'd",
    "i": "you",
    "me": "you",
    "we": "you",
    "us": "you",
    "my": "your",
    "our": "your",
    "mine": "yours",
    "ours": "yours",
    "myself": "yourself",
    "ourselves": "yourselves",
    "your": "my",
    "yours": "mine",
    "yourself": "myself",
    "you": "me",
}
_PRONOUN = re.compile(rf"(?<![\w'-])({'|'.join(sorted(_SWAPS, key=len, reverse=True))})(?![\w'-])", re.I)
_OPENS_A_CLAUSE = re.compile(r"(^|[,;] |\b(and|but|that|if|when|because|think|hope|know|wish) )$", re.I)


def turned(statement: str) -> str:
    """ "My sister is called Maren." becomes "your sister is called Maren", to follow "You told me"."""
    text = words.straight(statement).rstrip(".!, ")

    def swap(match: re.Match[str]) -> str:
        word, before = match[0], text[: match.start()]
        if word == "US" or (word == "mine" and re.search(r"\b(a|the|coal|gold) $", before)):
            return word
        if word.lower() == "you" and _OPENS_A_CLAUSE.search(before):
            return "I"
        return _SWAPS[word.lower()]

    text = _PRONOUN.sub(swap, text)
    first = words.plain(text).partition(" ")[0]
    is_common = first in lexicon.FUNCTION_WORDS or first in ("last", "this") or words.is_listed(first)
    return text[:1].lower() + text[1:] if is_common and first != "i" else text
