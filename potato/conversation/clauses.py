"""The parts of a message that state something."""

import re

from potato.conversation import words
from potato.conversation.questions import is_question

_LEAD_INS = (
    "oh|so|well|and|also|anyway|ok|okay|um|uh|yes|yeah|please",
    r"(hi|hello|hey)( \w+(?=,))?",
    "by the way|btw|fyi|guess what|just so you know|for the record|you know(?=,)",
    "(can|could|will) you(?= (please )?remember that)",
    "(i want you to |you should )?(remember|note|don'?t forget|keep in mind)"
    r"( that|(?=[,:]| (i|my|our|we|the)\b))",
)
_CORRECTIONS = (
    "actually|no|nope|sorry|wait|oops|hang on|correction|my mistake|my bad|scratch that|change of plans?",
    "i (was wrong|got (that|it) wrong|made a mistake|misspoke|lied|meant?( to say)?)",
    "that'?s (wrong|not right)",
)
_LEAD_IN, CORRECTING = (
    re.compile(rf"^(({'|'.join(each)})\b[\s,:!.]*)+", re.I) for each in (_LEAD_INS, _CORRECTIONS)
)
_JOIN = re.compile(
    r"(?:,? (?:and|but)|;|,(?= (?:s?he's|s?he is|his name|her name)))"
    r" (?:now )?(?=(?:I|my|our|we|he|she|his|her|they)\b(?! (?:are|were)\b)\S* \S+)",
    re.I,
)


def clauses(text: str) -> list[str]:
    """Each is a piece of the text, word for word."""
    sentences = (_LEAD_IN.sub("", sentence) for sentence in words.sentences(text))
    parts = (part for sentence in sentences if not is_question(sentence) for part in _JOIN.split(sentence))
    return [part.rstrip(".!?, ") for part in parts if 0 < len(part) <= words.LONGEST_CHARS]
