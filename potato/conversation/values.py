"""What sort of thing a few words are: a name, a time, a place."""

import re

from potato.conversation import lexicon, words

PLACE = "(?:in|inside|on|under|underneath|behind|at|by|near|next to|beside|to|into)"


def looks_like_name(value: str) -> bool:
    """A capital shows it. Without one, any short word that is not known for something else may be one."""
    said = words.plain(value).split()
    known = any(
        not words.is_content(word) or word in lexicon.STATES or words.is_number(word) or words.is_time(word)
        for word in said
    )
    if known or not 1 <= len(said) <= 3 or "'s " in value:
        return False
    return value[0].isupper() or not re.search(r"(ing|\w{3}ed|ful|less|ous|ish|ble|ive|ic)$", said[-1])


def kind_of(value: str) -> str | None:
    """ "Is 34" does not correct "is in Oslo"."""
    if not (said := words.plain(value).split()):
        return None
    is_rate = re.search(r"\d (an?|per) \w+$", value)
    if (any(map(words.is_time, said)) and not is_rate) or (said[0] == "at" and words.is_number(said[-1])):
        return "time"
    if re.match(rf"{PLACE} (?!(it|that|you|me|a (good|bad))\b)", value, re.I):
        return "place"
    if words.is_number(said[0]):
        return "number"
    return "colour" if said[-1] in lexicon.COLOURS else None
