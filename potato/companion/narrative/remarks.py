"""What a person's words say about Potato, and about the two of them."""

import re
from collections.abc import Iterator

from potato.conversation import lexicon, words
from potato.conversation.questions import is_question

SCARED = 0.3  # the sensed fear from which kind words are comfort
MOST_SENTENCES = 8

_HABITS = {
    ("thanks", 1): r"^(\w+ ){0,2}?(?<!no )(thanks(?! to)|thank you|cheers)\b",
    ("apologises", 1): r"^(oh |i am )*(so |really )?sorry( (i|about|for|that)\b|$)|^i apologi[sz]e",
    ("goodnight", 1): r"^(\w+ ){0,2}(good ?night|night night|sleep (well|tight))$",
    ("asks after", 1): r"\b(how are you|are you (ok|okay|all right|alright))( feeling| doing| today| now)*$",
    ("fond", 1): r"^i (really |do |just )*(love|like|adore|missed|am fond of) you( so much| a lot| too)?$",
    ("fond", -1): r"^i (really |just )*(hate|do not like|can not stand|am (cross|angry|fed up) with) you$",
    ("confides", 1): r"^i (feel|am|have been)( feeling| so| really| very| a bit| quite)* "
    r"(sad|low|down|lonely|miserable|upset|depressed)( today| tonight| lately|$)",
    ("remembers", -1): r"^you( have| always| keep)? (forgot|forgotten|forget|forgetting|never remember)\b",
}
_COMFORT = re.compile(
    r"\b(got you|you are safe|i am here|do not (worry|be)|there there|it is (ok|all right))"
)
_DEGREE = r"(?:(?:so|very|really|quite|rather|pretty|too|such|just|always|actually|a bit|a little|that) )*"
_CHANGING = re.compile(r"^(?:i think )?you are (?:getting|becoming) (?:much )?((?:more |less )?[a-z]+)$")
_CALLED = re.compile(
    rf"^(?:i think )?you are {_DEGREE}(not |never )?{_DEGREE}(an? (?:[a-z]+ )?[a-z]+|[a-z]+)$"
)
# "You're welcome" says nothing of what Potato is.
_PASSING = re.compile(
    "welcome|wrong|safe|fine|alright|awake|asleep|home|late|early|joking|kidding|lying|done|muted|correct"
    "|ready|sure|mistaken|scared|afraid|frightened|shaking|charging|talking|listening|allowed"
)
_ASKED = re.compile(
    r"^(?:please )?(?:i (?:want|need|would like) you to(?: (never|not))?(?: always)?"
    r"|promise (?:me )?(?:that )?(?:you will|to)(?: (never|not))?(?: always)?"
    r"|(?:you (?:should|must) )?(?:always|(never|do not ever)))"
    r" (?!mind|again|ever|remember|forget|know|thought|been|had|got|\w+ed\b|\w+ing\b|\w+[^su]s\b)"
    r"([a-z]+(?: [a-z]+){1,6})$"
)
_IS_TO_POTATO = re.compile(
    r"^(please|i|promise|you)\b|^(always|never|do not ever) (be\b|.*\b(me|yourself)\b)"
)
_TURNED = {"me": "them", "my": "their", "i": "they", "am": "are", "your": "my", "yourself": "myself"}
_KIN = frozenset(word.removesuffix("s") for group in lexicon.PEOPLE for word in group)
_OWNED = re.compile(r"\b(?:my|our) (?:little |big |best |old |new )?([a-z]+)")


def key(subject: str) -> str:
    return " ".join(map(words.term, subject.split()))


def meanings(text: str, fear: float) -> Iterator[tuple[str, int, str]]:
    """Each is a form, a polarity and a subject."""
    for sentence in words.sentences(text)[:MOST_SENTENCES]:
        if len(sentence) > words.LONGEST_CHARS:
            continue
        said = words.plain(sentence)
        asking = is_question(sentence)
        for (form, polarity), pattern in _HABITS.items():
            if asking == (form == "asks after") and re.search(pattern, said):
                yield form, polarity, ""
        if fear >= SCARED and _COMFORT.search(said):
            yield "comforts", 1, ""
        if not asking:
            yield from (
                ("talks of", 1, word) for word in _OWNED.findall(said) if word.removesuffix("s") in _KIN
            )
            for clause in sentence.split(","):
                yield from _of_potato(words.plain(clause))


def _of_potato(said: str) -> Iterator[tuple[str, int, str]]:
    if changing := _CHANGING.match(said):
        if re.match(r"(more|less) |\w+er$|worse$", changing[1]):
            yield "changing", 1, changing[1]
    elif called := _CALLED.match(said):
        if not _PASSING.fullmatch(last := called[2].split()[-1]) and (
            words.is_content(last) or last == "kind"
        ):
            yield "called", -1 if called[1] else 1, called[2]
    elif (asked := _ASKED.match(said)) and _IS_TO_POTATO.match(said):
        wish = asked[4].split()
        if "you" not in wish and (wish[0] == "be" or wish[0] not in lexicon.FUNCTION_WORDS):
            yield "asked", -1 if any(asked.groups()[:3]) else 1, " ".join(_TURNED.get(w, w) for w in wish)
