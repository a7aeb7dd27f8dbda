"""What a message says about who is speaking."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product

from potato.conversation import farewells, lexicon, words
from potato.conversation.meanings import Meanings

LIKE_A_NAME = 0.06  # how much nearer to the names below than to the other words
_NAMES = "sam tom anna priya mohammed kenji olga jamal maria chloe ngozi bjorn wei"
_NO_NAMES = (
    "tired hungry nervous bored ill excited knackered lost finished irish vegan cooking grumpy",
    "london spain texas netflix jazz christmas coffee football google monday music thanks",
)


class Act(Enum):
    NAMES = auto()  # "I'm Sam"
    ANNOUNCES = auto()  # "Sam here", which nobody says to teach their name
    RENAMES = auto()  # "call me Sam"
    DENIES = auto()  # "I'm not Ada", "I'm Ada's sister", "I'm just visiting"
    PRESENTS = auto()  # "this is my friend Sam"
    SEES_OFF = auto()  # "Sam has gone home"
    OWNS = auto()  # "I'm your owner"


@dataclass(frozen=True)
class Introduction:
    act: Act
    name: str = ""
    plain: bool = True  # False where the word may be no name at all: "i'm skint", "this is Paris"
    visiting: bool = False


_NAME = r"(?P<name>[^\W\d_][\w'.-]*(?: (?-i:[A-Z])[\w.-]+(?![\w'])){0,2})(?<!'s)"
_END = (
    r"(?=\s*(?:$|[,.!?;:(—–]|- )| (?:and|but|here|again|speaking|by the way|btw|from|how|what|where|who"
    r"|can you|do you|nice|pleased|i|not|actually|too|the|an?|your|instead|please|\w+'s)\b)"
)
_GREETING = r"\b(?:hi|hello|hey|morning|evening|afternoon)"
_OPENS = rf"(?:^|[,;:—–] ?|{_GREETING}(?: \w+)? |\b(?:oh|ok|okay|no|yes|now) )"
_SELF = r"\b(?:i am|it is|its|this is)"
_GUEST = r"(?:friend|mate|guest|visitor|neighbou?r|colleague|flatmate|roommate|babysitter|cleaner)"
_VISITING = re.compile(rf"\w's (?:\w+ )?{_GUEST}|\b{_GUEST} of\b|\bjust visiting|\ba guest\b", re.I)
_REPORTED = re.compile(r"\b(said|says?|if|pretend|imagine|thinks?|thought|wrote|like|when|wish)\b|\"", re.I)
_WORDINGS = {
    Act.OWNS: (rf"(?:{_SELF}(?: \w+,?)? |^)your (?:owner|human)(?=[.!]*$|,| here| again)",),
    Act.NAMES: (
        rf"\b(?P<outright>my (?:first )?name is|i am (?:called|named))(?: actually| really)? {_NAME}",
        rf"\bi am (?:actually |really )?{_NAME}{_END}",
    ),
    Act.RENAMES: (rf"(?<!not )(?<!never )\b(?:calls? me|i go by) {_NAME}{_END}",),
    Act.ANNOUNCES: (
        rf"{_SELF} (?:your )?\w+'s (?:\w+ )??[a-z]+,? {_NAME}{_END}",
        rf"{_OPENS}(?:it is|its|this is) (?:me,? |only |just )?{_NAME},? (?:here|again|speaking)\b",
        rf"{_OPENS}{_NAME} (?:here|speaking|again)(?=[.!]*$|,| again)",
        rf"(?:{_OPENS}this is|{_SELF} me,?|\byou are (?:talking|speaking) (?:to|with)) {_NAME}{_END}",
        rf"{_GREETING}\b.{{0,20}}\b(?:it is|its) {_NAME}{_END}",
    ),
    Act.DENIES: (
        rf"\b(?:i am|this is|my name is) not (?:your owner|{_NAME}){_END}",
        rf"\bi am (?:an? (?:\w+ )?{_GUEST} of |(?=\w+'s \w))(?P<name>\w+)",
        rf"{_SELF} (?:just |only )?(?:visiting\W*$|a (?:guest|visitor)\W*$|your owner's \w)",
    ),
    Act.PRESENTS: (
        rf"{_OPENS}(?:this is (?=my)|meet |say (?:hi|hello) to )(?:my (?:\w+ )??\w+,? )?{_NAME}\W*$",
    ),
    Act.SEES_OFF: (rf"{_OPENS}{_NAME}(?:'s| has| is)? (?:just )?(?:gone|left|went)(?: home| now)*[.!]*$",),
}
_FORMS = [(act, re.compile(pattern, re.I)) for act, patterns in _WORDINGS.items() for pattern in patterns]
_ANSWER = re.compile(rf"(?:(?:oh|hi|hello|sorry|no)\W+)*(?:it is |its )?{_NAME}[.!]*", re.I)


def read(text: str) -> list[Introduction]:
    """Every reading, the likeliest first. A name comes early in a message, or last."""
    every = words.sentences(text)
    sentences = [words.expanded(each[: words.LONGEST_CHARS]) for each in (*every[:3], *every[3:][-1:])]
    sentences = [each.lower() if each.isupper() else each for each in sentences]
    visiting, found = any(map(_VISITING.search, sentences)), []
    for (act, form), sentence in product(_FORMS, sentences):
        for match in form.finditer(sentence):
            name = (match.groupdict().get("name") or "").rstrip(".'-")
            if not _REPORTED.search(sentence[: match.start()]) and (not name or _may_be_a_name(name)):
                by_capital = name[:1].isupper() and (visiting or act in (Act.NAMES, Act.RENAMES))
                plain = not name or by_capital or "outright" in match.groupdict()
                found.append(Introduction(act, name, plain, visiting))
    return found


def answer(text: str) -> Introduction | None:
    """ "Sam", or "it's Sam": an introduction only from somebody who is expected to give a name."""
    match = _ANSWER.fullmatch(words.expanded(text[: words.LONGEST_CHARS]))
    name = match["name"].rstrip(".'-") if match else ""
    return Introduction(Act.ANNOUNCES, name, plain=False) if name and _may_be_a_name(name) else None


def takes_leave(text: str) -> bool:
    """Only in so many words, since whoever speaks next is taken for the owner."""
    return farewells.is_farewell(text) and bool(re.search(r"bye|night|\bsee y|cheerio", text, re.I))


def _may_be_a_name(name: str) -> bool:
    if name.split()[0] in ("Will", "May", "April", "June", "August"):
        return True
    known = (
        word in lexicon.STATES or not words.is_content(word) or words.is_number(word) or words.is_time(word)
        for word in words.plain(name).split()
    )
    return 1 < len(name) <= 40 and not any(known)


async def sounds_like_a_name(word: str, meanings: Meanings) -> bool:
    """The embedder has read enough to tell "i'm tariq" from "i'm skint", where no capital does."""
    said = f"i am {word.lower()}"
    groups = [[f"i am {each}" for each in group.split()] for group in (_NAMES, *_NO_NAMES)]
    cosine = await meanings.of([said, *(each for group in groups for each in group)])
    names, *others = (sum(cosine(said, each) for each in group) / len(group) for group in groups)
    return names - others[0] >= LIKE_A_NAME and names > others[1]
