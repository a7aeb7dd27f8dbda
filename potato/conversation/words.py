"""Sentences, and the terms by which two of them are compared."""

import re
from functools import cache, lru_cache

import snowballstemmer

from potato.conversation import lexicon

_CONTRACTIONS = {
    r"\b(can'?t|cannot)\b": "can not",
    r"\bwon't\b": "will not",
    r"\b(do|does|did|is|are|was|were|have|has|had|would|could|should)n'?t\b": r"\1 not",
    r"\b(i)'?m\b": r"\1 am",
    r"\b(what|where|when|who|how|that|there)'?s\b": r"\1 is",
    r"\b(it|he|she|here)'s\b": r"\1 is",
    r"(\w)'s(?= (called|named|an?|in|on|at|not|got)\b)": r"\1 is",
    r"(name)'s\b": r"\1 is",
    r"\b(i)ve\b": r"\1 have",
    r"'re\b": " are",
    r"'ve\b": " have",
    r"'ll\b": " will",
    r"'d\b": " would",
}
LONGEST_CHARS = 300  # of a clause that patterns are tried on

_PHRASES = {re.compile(rf"\b(?:{phrase})\b"): word for phrase, word in lexicon.PHRASES.items()}
_SOMEONE = frozenset(group[0] for group in lexicon.PEOPLE)
_SENTENCE_END = re.compile(
    r"(?<!\bDr\.)(?<!\bM[rs]\.)(?<!\bMrs\.)(?<!\bSt\.)(?<!\b\w\.)(?<=[.!?])\s+|\n", re.I
)


def straight(text: str) -> str:
    return " ".join(text.replace("’", "'").split())


def expanded(text: str) -> str:
    """With contractions written out, and letter case kept."""
    text = straight(text)
    for short, long in _CONTRACTIONS.items():
        text = re.sub(short, long, text, flags=re.I)
    return text


@lru_cache(maxsize=512)
def plain(text: str) -> str:
    """Small letters and no punctuation, so that typed and heard words look alike."""
    return " ".join(re.findall(r"\w+(?:'s)?", expanded(text).lower().replace("o'c", "oc")))


def sentences(text: str) -> list[str]:
    return [straight(each) for each in _SENTENCE_END.split(text) if re.search(r"\w", each)]


def unaddressed(text: str, name: str) -> str:
    """Without "hey Potato," before it or ", Potato" after it."""
    name = re.escape(name)
    bare = re.sub(
        rf"^\W*((hey|hi|ok|okay|oi|so)\W+)?{name}\b[\s,.!:]+(?!(is|are|salad|soup)\b)", "", text, flags=re.I
    )
    return re.sub(rf",\s*{name}(?=\W*$)", "", bare, flags=re.I).strip() or text


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def tokens(text: str) -> list[str]:
    return _in_single_words(text).split()


@lru_cache(maxsize=512)
def _in_single_words(text: str) -> str:
    text = plain(text)
    for phrase, word in _PHRASES.items():
        text = phrase.sub(word, text)
    return text


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    # A stemmer holds state, and this runs on the store's thread as well as on the loop.
    return str(snowballstemmer.stemmer("english").stemWord(word.removesuffix("'s")))


@cache
def _synonyms() -> dict[str, str]:
    return {_stem(word): group[0] for group in (*lexicon.PEOPLE, *lexicon.THINGS) for word in group}


def term(word: str) -> str:
    """What a word is compared as: "mum's" and "mothers" are both "mother"."""
    stem = _stem(word)
    return _synonyms().get(stem, stem)


def is_listed(word: str) -> bool:
    """Whether the lexicon knows all its synonyms, so that a merely similar word is something else."""
    return _stem(word) in _synonyms()


def is_someone(word: str) -> bool:
    """Whether it is a word for a person or a pet."""
    return term(word) in _SOMEONE


def is_content(word: str) -> bool:
    return (
        word not in lexicon.FUNCTION_WORDS
        and word not in lexicon.LIGHT_VERBS
        and word not in lexicon.QUALIFIERS
    )


def content(text: str) -> list[str]:
    return [word.removesuffix("'s") for word in tokens(text) if is_content(word)]


def synonyms(word: str) -> tuple[str, ...]:
    listed = (group for group in (*lexicon.PEOPLE, *lexicon.THINGS) if group[0] == term(word))
    return next(listed, (word.removesuffix("'s"),))


def is_number(word: str) -> bool:
    return word in lexicon.NUMBER_WORDS or any(letter.isdigit() for letter in word)


def is_time(word: str) -> bool:
    return word.removesuffix("s") in lexicon.TIME_WORDS or bool(re.fullmatch(r"\d+(st|nd|rd|th|[ap]m)", word))


@cache
def _implications() -> dict[str, frozenset[str]]:
    return {term(word): frozenset(map(term, cues.split())) for word, cues in lexicon.IMPLIED.items()}


@lru_cache(maxsize=512)
def terms(text: str) -> frozenset[str]:
    """What a statement speaks of, outright or by implication."""
    said = {term(word) for word in tokens(text) if is_content(word)}
    said |= {implied for implied in ("dog",) if _implications()[implied] & said}
    return frozenset(said | {implied for implied, cues in _implications().items() if cues & said})
