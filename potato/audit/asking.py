"""The questions by which a person asks Potato to account for itself."""

import re
from enum import StrEnum

from potato.conversation import words


class Asked(StrEnum):
    """All but the first are the key of a claim."""

    WHY = "why"
    REMEMBERS = "remembers"
    KNOWS = "knows"
    GROWS = "grows"


_BEFORE = (
    r"(?:(?:and|but|so|well|wait|hang on|hold on|hey|oh|ok|okay|hm+|um|er|sorry|now|potato|honestly"
    r"|be honest|seriously|really|please|tell me(?: the truth)?|i wonder|explain"
    r"|(?:can|could|would) you (?:please )?(?:tell me|explain)) )*"
)
_AFTER = (
    r"(?: (?:just now|just then|then|to me|exactly|anyway|at all|though|please|really|honestly|potato"
    r"|for real|over time|by now|yet|from (?:before|yesterday|last time)|or not))*"
    r"(?: or (?:are you|is it|is that|do you) .*)?"
)
_TRULY = r"(?:(?:really|actually|truly|honestly|genuinely|even|still|just) )*"
_REALLY = r"(?:really|actually|truly|honestly|genuinely|even)"
_SAY = r"(?:say|tell me|ask(?: me)?|answer|reply|respond|mention|bring|put)"
_SAID = r"(?:said|told me|asked(?: me)?|answered|replied|mentioned|brought)"
_THAT = (
    r"(?:(?:it |with )?(?:like )?(?:that|this|it|so)(?: up| way)?|such a thing"
    r"|what you (?:just )?(?:said|did))"
)
_QUESTIONS = {
    Asked.WHY: (
        rf"whyd?(?: on earth| the \w+| ever| exactly)?(?: did| would| do)? (?:you|u) {_TRULY}{_SAY} {_THAT}",
        rf"(?:why|how come) you {_TRULY}{_SAID} {_THAT}",
        rf"what (?:made|makes|led|prompted|possessed) you (?:to )?{_SAY} {_THAT}",
        rf"why are you (?:saying|telling me|asking(?: me)?) {_THAT}",
        r"what did you say that for|where did that(?: answer| reply| one)? come from",
        r"(?:why|what (?:is|was) behind) that (?:answer|reply)|how did you come up with that",
        r"explain (?:yourself|(?:that|your(?: last)?) (?:answer|reply))",
    ),
    Asked.REMEMBERS: (
        rf"(?:do |can )?(?:you|u) (?:do not )?{_TRULY}(?:remember|recall) me(?: do you)?|remember me",
        rf"(?:do|can) you {_TRULY}remember (?:who i am|(?:what|(?:the )?things|anything) i (?:tell you|say))",
        rf"(?:do|can) you {_REALLY} remember(?: things| anything(?: about me)?)?",
        rf"(?:have|did) you {_TRULY}forg[eo]t(?:ten)? (?:about )?me|is it true (?:that )?you remember me",
        rf"do you {_TRULY}have (?:a (?:real )?memory|(?:any )?memories) of me|is your memory real",
    ),
    Asked.KNOWS: (
        rf"do you {_REALLY} (?:know|understand) me",
        rf"are you {_TRULY}(?:getting to know|learning(?: anything)? about) me",
    ),
    Asked.GROWS: (
        rf"(?:are|have) you {_REALLY} (?:grow(?:ing|n)|(?:chang|evolv)(?:ing|ed))",
        rf"(?:do you think you have|have you) {_TRULY}(?:changed|evolved)(?: much| at all)?"
        r"(?: since (?:we met|we first met|you came|i got you)| lately)?",
    ),
}
_PATTERNS = {
    asked: re.compile(rf"{_BEFORE}(?:{'|'.join(forms)}){_AFTER}") for asked, forms in _QUESTIONS.items()
}


def asked(text: str) -> Asked | None:
    if len(text) > words.LONGEST_CHARS:
        return None
    said = words.plain(text)
    return next((each for each, pattern in _PATTERNS.items() if pattern.fullmatch(said)), None)
