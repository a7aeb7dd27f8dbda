"""The part of a message that may say something of its speaker. Only that is worth the model's time."""

import re

from potato.conversation import words
from potato.conversation.questions import is_question

FEWEST_WORDS = 3
MOST_CHARS = 240

_JOKING = re.compile(
    r"\b((just|only|am) (kidding|joking)|jk|lol|ha ?ha(ha)*|as if$|yeah right|said no ?(one|body) ever)\b"
)
_UNREAL = re.compile(
    r"^(if|imagine|suppose|pretend|what if|maybe)\b.*\b(would|were|had|could|should|am)\b|\bi wish i\b"
    r"|\bi (dreamt|dreamed)\b|\bin my dream|\bi used to\b(?!.*\b(but|now)\b)"
)
_AN_ORDER = re.compile(
    r"^(please )?(remind|set|tell|wake|cancel|forget|call me|my name is|i am called|thanks?|good \w+$)\b"
)
_SUPPOSING = re.compile(r"^(i (think|reckon|bet|heard?|swear|know|suppose)( that)?|honestly|and|but|so) ")
_ONESELF = re.compile(r"\b(i|we|myself)\b")
_ONES_OWN = re.compile(r"\b(me|my|mine|our|us)\b")
# People leave out the "I": "Spent all day in the shed."
_DONE = re.compile(
    r"^(just |finally |already |nearly |never |so )?(\w{2,}ed|can not|could not|did|had|got|went|gave|kept"
    r"|spent|brought|thought|ate|drank|broke|chose|cut|set|swore|tore|wore|flew|fed|drew|said|came|grew"
    r"|made|took|bought|saw|ran|left|lost|found|told|paid|put|sat|slept|woke|wrote|read|blew|been|forgot|lay"
    r"|built|swam|rode|drove|sold|threw|won|caught|stood|rang|sent|lent|hid|dug|sang|met|felt|up|love|hate)\b"
)
_CLAUSE = re.compile(r"(?<=[,;]) | (?=(?:but|and|so|whereas|while) (?:I|i|my|s?he)\b)")


def about_the_speaker(text: str) -> str:
    """Empty for questions, jokes, orders, make-believe and talk of other people."""
    if _JOKING.search(words.plain(text)):
        return ""
    kept = ""
    for sentence in words.sentences(text):
        if len(kept) + len(sentence) <= MOST_CHARS and _is_of_oneself(sentence):
            own = " ".join(clause for clause in _CLAUSE.split(sentence) if not _describes_another(clause))
            kept += f" {words.capitalised(own)}"
    return kept.strip()


def _is_of_oneself(sentence: str) -> bool:
    said = _SUPPOSING.sub("", words.plain(sentence))
    if len(said.split()) < FEWEST_WORDS or is_question(sentence):
        return False
    if _UNREAL.search(said) or _AN_ORDER.match(said) or re.match(r"i (\w+ ){1,2}you\b", said):
        return False
    if _ONESELF.search(said):
        return True
    return not _begins_with_another(sentence) and bool(_ONES_OWN.search(said) or _DONE.match(said))


def _begins_with_another(clause: str) -> bool:
    first, *rest = _SUPPOSING.sub("", words.plain(clause)).split() or [""]
    if first in ("my", "our", "the", "that"):
        return any(map(words.is_someone, rest[:2]))
    is_named = (
        words.is_content(first) and not _DONE.match(first) and rest[:1] in (["is"], ["always"], ["never"])
    )
    return first in ("he", "she", "they", "his", "her", "you", "your") or words.is_someone(first) or is_named


def _describes_another(clause: str) -> bool:
    """ "My brother is so lazy, I did it all" must not make the speaker lazy."""
    said = _SUPPOSING.sub("", words.plain(clause))
    is_general = re.search(r"\b(is|are|always|never|loves|hates|can be)\b", said)
    return bool(is_general) and _begins_with_another(clause) and not re.search(r"\b(i|we|me)\b", said)
