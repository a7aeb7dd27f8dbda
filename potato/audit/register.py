"""Whether Potato writes about itself in the voice in which it talks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from potato.conversation import drift, words

_FIRST_PERSON = re.compile(r"\b(?:i|me|my|mine|myself)\b")
# The stock of a model that is asked to reflect on itself.
_FLOWERY = re.compile(
    r"\b(?:tapestr(?:y|ies)|journey\w*|profound\w*|cherish\w*|essence|embrac\w+|blossom\w*|resonat\w+|testament"
    r"|intricate\w*|whisper\w*|soul\w*|heartfelt|boundless|radiant|luminous|symphony|weav\w+|woven|delv\w+"
    r"|realm\w*|wondrous|ethereal|nurtur\w+|flourish\w*|unfold\w*|treasur(?:e[sd]?|ing)|deeply|precious)\b"
)
LONGER_BY = 2.0
MORE_OFTEN_BY = 0.2


@dataclass(frozen=True)
class Register:
    texts: int
    words: float  # a text's mean length
    first_person: float  # this and the rest are shares of the texts
    taboo: float
    flowery: float


def measure(texts: Sequence[str], taboo: Sequence[str]) -> Register | None:
    if not (plain := [words.plain(text) for text in texts]):
        return None

    def share(found: Callable[[str], object]) -> float:
        return round(fmean(bool(found(text)) for text in plain), 2)

    def forbidden(text: str) -> bool:
        return drift.is_assistant_talk(text) or any(f" {words.plain(each)} " in f" {text} " for each in taboo)

    length = round(fmean(len(text.split()) for text in texts), 1)
    return Register(len(texts), length, share(_FIRST_PERSON.search), share(forbidden), share(_FLOWERY.search))


def remark(narrative: Register | None, replies: Register | None) -> str:
    if narrative is None or replies is None:
        return f"There is no {'self-narrative' if narrative is None else 'reply'} to compare yet."
    differences = {
        "is much longer-winded": narrative.words > LONGER_BY * replies.words,
        "often leaves the first person": narrative.first_person < 1 - MORE_OFTEN_BY,
        "uses phrases that are taboo in a reply": narrative.taboo > replies.taboo,
        "is more flowery": narrative.flowery > replies.flowery + MORE_OFTEN_BY,
    }
    if found := [what for what, differs in differences.items() if differs]:
        return f"The self-narrative {', and '.join(found)}."
    return "The self-narrative is in the voice of the replies."
