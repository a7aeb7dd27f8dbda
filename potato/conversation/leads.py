"""The first words of the model's reply, where code can choose better ones than it would."""

import re
from collections.abc import Sequence

from potato.conversation import sorrow, words
from potato.conversation.phrasing import Phrasing
from potato.conversation.questions import Question, Source

ASKS_ONCE_IN, SORROW_LASTS = 5, 4  # replies
_INVITATION = (
    r"(?:(?:go on|please|now|well|so|just) )*"
    r"(?:(?:tell me|say|talk about|talk to me about) (?:some|any)thing(?: new| else| nice)?"
    r"|(?:pick|choose) (?:a|the) (?:subject|topic)|(?:it is )?your turn(?: to (?:talk|speak))?"
    r"|(?:amuse|entertain|surprise|talk to) me|i am all ears|what (?:shall|should) we talk about"
    r"|what is on your mind|what are you thinking(?: about)?)(?: please| then)?"
)
_HAIL = r"(?:(?:hello|hi|hey|oh|so|please|excuse me|good \w+) )*"
_THANKS = (
    r"(?:(?:oh|ah|aw|ok|okay|right|perfect|many|and) )*"  # "fine, thanks" and "no thanks" are answers
    r"(?:thanks(?! to\b| for nothing)|thank you|cheers(?! to\b)|much (?:obliged|appreciated)"
    r"|i am (?:so |very )?grateful(?: (?:for|to) your?|$)|i (?:really |do )?appreciate (?:it|your?)"
    r"|you (?:are|were|have been) (?:(?:a|such|so|very|great|big|real) )+help\w*)"
    r"(?: (?!(?:i|but|no|what|how|can)\b)\w+){0,6}"
)
_HELP = r"(?:help|assist\w*|advice|guidance|expertise|support|hand|favou?r|request|question|query|problem)"
_HELP_WITH_NOTHING_NAMED = (
    rf"{_HAIL}(?:(?:(?:can|could|will|would) you )?(?:please )?(?:help|assist)(?: me)?(?: out)?"
    rf"|(?:(?:can|could|will|would) you (?:give|lend|do) me|(?:can|could|may) i (?:have|get|ask)"
    rf"|i (?:have|have got|need|want|could use|would \w+)) (?:(?:a|some|your|quick|little|small) )*{_HELP}"
    r"|(?:can|could|may) i ask(?: you)?(?: something| a question)?"
    r"|(?:have you(?: got)?|do you have|got) (?:time|a (?:minute|moment|second)))"
    r"(?: with (?:something|this|a problem)| (?:for|to) (?:a )?(?:chat|talk|help|second|minute|moment))?"
    r"(?: please| here| for you)?"
)
# With nothing to go on, the model says that it is a potato, or takes the person for one.
_FOR_A_WHOLE_MESSAGE = {
    _INVITATION: (
        "I've always wondered why",
        "If I had legs, I'd go",
        "One day I'd love to see",
        "I keep thinking about the",
        "Lately I've been puzzling over the",
    ),
    # These two are an assistant's cues, and get its answers.
    _THANKS: ("Any time, it's not as if I", "Think nothing of it, I was only", "You're welcome, it beats"),
    _HELP_WITH_NOTHING_NAMED: (
        "Try me, though I'm short of",
        "Go on, I've nothing else",
        "Out with it, I'm all",
    ),
    "(?:good )?morning": ("Morning, how did you", "Good morning, what are you", "Morning, I hope today"),
    "(?:hello|hi|hey|hiya|(?:good )?(?:afternoon|evening))(?: you| there| again)?|there you are|i am home": (
        "Hello, how was your",
        "There you are, I was just thinking about",
        "Oh good, I was getting",
        "Good to see you, how was",
    ),
    "(?:good ?bye|bye(?: bye)?|cheerio)(?: then| for now)?": ("Goodbye, come back", "Bye for now, and take"),
    "good ?night|night(?: night)?": ("Sleep well, and", "Good night, I'll be", "Night night, sweet"),
    "(?:please )?(?:cheer me up|make me (?:laugh|smile))(?: please)?": ("Why did the", "Why don't"),
}
_DID_SOMETHING = re.compile(
    r"(?:i|we) (?:\w+ly |just )?(?:\w+[^e]ed|went|saw|met|made|bought|drew|took|spent|had|wrote|read|found"
    r"|ran|swam|rang|got|gave|did)\b|\w+(?: \w+)? (?:rang|phoned|called|visited|came)\b"
)
_NOT_TO_PRY = re.compile(r"\b(?:not|never|no|you|your)\b")


def of_a_reply(text: str, question: Question | None, earlier: Sequence[str]) -> str:
    """`earlier` is Potato's latest replies."""
    said, say = words.plain(text), Phrasing(earlier)
    if re.fullmatch(_THANKS, said) and any(map(sorrow.is_comfort, earlier[-SORROW_LASTS:])):
        return "Always, and I'm staying right"  # the usual ones are jokes
    for message, leads in _FOR_A_WHOLE_MESSAGE.items():
        if re.fullmatch(message, said):
            return say(*leads)
    if question:
        return _of_an_answer(text) if question.source is Source.EITHER else ""
    asked_lately = any("?" in reply for reply in earlier[1 - ASKS_ONCE_IN :])
    if _DID_SOMETHING.match(said) and not (asked_lately or _NOT_TO_PRY.search(said)):
        return say("And how", "Oh, was", "Did it go")  # these suit good news and bad
    return ""


def _of_an_answer(text: str) -> str:
    """The answer to "what is the capital of Peru" begins "The capital of Peru is", which need not wait."""
    match = re.fullmatch(
        r"(?:what|who|where) (is|are|was|were) (the(?: [\w'-]+){2,7})\W*", words.expanded(text), re.I
    )
    if match is None or re.search(
        r"\b(you|your|i|me|my|we|our|it|that|this|like|for|called|doing|about|from|of$)\b", match[2], re.I
    ):
        return ""
    return f"{words.capitalised(match[2])} {match[1].lower()}"
