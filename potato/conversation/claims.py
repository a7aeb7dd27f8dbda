"""What a person's sentence says that will still be true next month. Small talk matches nothing here."""

import re
from dataclasses import dataclass

from potato.conversation import lexicon, words
from potato.conversation.questions import is_question

_LEAD_IN = re.compile(
    r"^(?:(?:oh|so|well|and|also|anyway|ok|okay|um|uh|yes|yeah|(?:hi|hello|hey)(?: \w+(?=,))?|please"
    r"|by the way|btw|fyi|guess what"
    r"|just so you know|for the record|you know(?=,)|did you know(?: that)?"
    r"|(?:can|could|will) you(?= (?:please )?remember that)"
    r"|(?:i want you to |you should )?(?:remember|note|don'?t forget|keep in mind)(?: that"
    r"|(?=[,:]| (?:i|my|our|we|the)\b)))\b[\s,:!.]*)+",
    re.I,
)
CORRECTING = re.compile(
    r"^(?:(?:actually|no|nope|sorry|wait|oops|hang on|correction|my mistake|my bad|scratch that"
    r"|change of plans?"
    r"|i (?:was wrong|got (?:that|it) wrong|made a mistake|misspoke|lied)|that'?s (?:wrong|not right)"
    r"|i meant?(?: to say)?)\b[\s,:!.]*)+",
    re.I,
)
_JOIN = re.compile(
    r"(?:,? (?:and|but)|;|,(?= (?:s?he's|s?he is|his name|her name)))"
    r" (?:now )?(?=(?:I|my|our|we|he|she|his|her|they)\b(?! (?:are|were)\b)\S* \S+)",
    re.I,
)

_SUBJECT = re.compile(
    r"(?P<subject>i|we|(?:my|our|the) [\w'. -]{1,60}?|[\w'-]+(?: [\w'-]+){0,2}?),? "
    r"(?:(?:really|also|now|still|always|usually|normally|just|absolutely|actually|currently|both) )*"
    r"(?P<rest>(?:am|is|are|was|were|have|has|do|does|can|will|never|no longer|used to|grew|put|left|hid|lent"
    r"|(?:live|move|work|drive|park|like|love|enjoy|adore|hate|dislike|prefer|keep|play|wake|run|manage"
    r"|adopt|teach|stud|support"
    r"|speak|own|wear|drink|eat|take|ride|owe|collect|turn|start|leave|open|close|come|go|get|arrive|expire)"
    r"(?:s|es|d|ed|y|ies|ied)?)\b.*)",
    re.I,
)
_NEGATION = re.compile(r"\b(?:(?:do|does) not|not|no longer|never) | any ?(?:more|longer)\b", re.I)
_NOT_LASTING = re.compile(r"(?:you|your|it|that|this|them|him|her|to|what|how|when|so|no)\b", re.I)
_PLACE = r"(?:in|inside|on|under|underneath|behind|at|by|near|next to|beside|to|into)"
_NUMBER = "|".join(sorted(lexicon.NUMBER_WORDS))
_BE = r"(?:am|is|are)"

# Each has one value at a time, so that a new one replaces the old.
_SINGLE = {
    "name": r"am (?:called|named) (?P<value>.+)",
    "age": (
        rf"(?:{_BE}|turn(?:s|ed)?) (?P<value>\d{{1,3}}|(?:(?:{_NUMBER})[ -]?){{1,2}})"
        r"(?: years? old| now| today| in \w+| next \w+|$)"
    ),
    "live": (
        rf"(?:lives?|{_BE} living|(?:(?:have|has) )?(?:just )?moved(?: house)?) (?:in|to|at|on|near)"
        r" (?P<value>.+)"
    ),
    "job": rf"(?:works?|{_BE} working) as (?P<value>.+)",
    "job place": rf"(?:works?|{_BE} working) (?:at|for|in) (?P<value>.+)",
    "car": r"drives? (?P<value>an? .+)",
    "park": r"(?:have )?parked (?P<value>.+)",
    "grew": rf"(?:grew up|(?:{_BE}|comes?) (?:originally )?from) (?P<value>.+)",
    "born place": r"(?:was|were) born (?P<value>(?:in|at) \D+)",
    "born time": r"(?:was|were) born (?P<value>.+)",
    "wake": r"(?:gets?|wakes?) up (?P<value>(?:at|around|about) .+)",
    "bedtime": r"go(?:es)? to (?:bed|sleep) (?P<value>(?:at|around|about) .+)",
    "team": r"supports? (?P<value>.+)",
}
# Each may hold of many things at once.
_SEVERAL = {
    "like": (
        r"(?:likes?|loves?|enjoys?|adores?|prefers?"
        rf"|{_BE} (?:\w+ )?(?:obsessed with|keen on|fond of|into|mad about)) (?P<value>.+)"
    ),
    "hate": r"(?:hates?|dislikes?|can (?:stand|bear)) (?P<value>.+)",
    "allergic": rf"{_BE} (?:\w+ )?(?:allergic|intolerant) to (?P<value>.+)",
    "afraid": rf"{_BE} (?:\w+ )?(?:afraid|scared|frightened|terrified) of (?P<value>.+)",
    "learn": rf"(?:{_BE} (?:learning|studying|training for)|stud(?:y|ies|ied)) (?P<value>.+)",
    "job": (
        r"(?:teach(?:es)?|(?:runs?|manages?)(?= an? )|is in the(?= (?:army|navy|police|air force)))"
        r" ?(?P<value>.+)"
    ),
    "does": (
        r"(?:used to |can )?(?:plays?|speaks?|owns?|wears?|drinks?|eats?|takes?|rides?|owes?|collects?|lent)"
        r" (?P<value>.+)"
    ),
}
_NOT_A_TRADE = re.compile(
    r"\b(bit|little|lot|tad|mess|wreck|idiot|fool|genius|disaster|failure|pain|joke|nightmare)\b", re.I
)


@dataclass(frozen=True)
class Claim:
    slot: str  # "sister: name". Two claims with one slot cannot both be true.
    value: str  # as it was said
    denied: bool = False

    @property
    def subject(self) -> str:
        return self.slot.partition(":")[0]

    @property
    def sort(self) -> tuple[str, str, bool]:
        return self.subject, self.aspect, self.denied

    @property
    def aspect(self) -> str:
        return self.slot.partition(": ")[2].partition(" ")[0]


def clauses(text: str) -> list[str]:
    """The parts of a message that state something. Each is a piece of the text, word for word."""
    sentences = (_LEAD_IN.sub("", sentence) for sentence in words.sentences(text))
    return [
        clause.rstrip(".!?, ")
        for sentence in sentences
        if not is_question(
            sentence.rstrip("?") if _LEAD_IN.match(text) and "did you know" in text.lower() else sentence
        )
        for clause in _JOIN.split(sentence)
        if 0 < len(clause) <= words.LONGEST_CHARS
    ]


def looks_like_name(value: str) -> bool:
    """Capitals show it. Where there are none at all, any short unknown word may be one."""
    said = words.plain(value).split()
    known = any(
        not words.is_content(word) or word in lexicon.STATES or words.is_number(word) or words.is_time(word)
        for word in said
    )
    if known or not 1 <= len(said) <= 3:
        return False
    return value[0].isupper() or not re.search(r"(ing|\w{3}ed|ful|less|ous|ish|ble|ive|ic)$", said[-1])


def kind_of(value: str) -> str | None:
    """Which sort of thing a value is, since "is 34" does not correct "is in Oslo"."""
    said = words.plain(value).split()
    if not said:
        return None
    if (any(map(words.is_time, said)) and not re.search(r"\d (an?|per) \w+$", value)) or (
        said[0] == "at" and words.is_number(said[-1])
    ):
        return "time"
    if re.match(rf"{_PLACE} (?!(it|that|you|me|a (good|bad))\b)", value, re.I):
        return "place"
    if words.is_number(said[0]):
        return "number"
    if said[-1] in lexicon.COLOURS:
        return "colour"
    return None


def _key(text: str) -> str:
    return " ".join(dict.fromkeys(map(words.term, words.content(text))))


def claim(clause: str) -> Claim | None:
    text = words.expanded(clause)
    if match := re.fullmatch(
        r"(?:(?:\w+ ){0,2}calls? me|(?:my|the) (?:first )?name is) ([^,]+).*", text, re.I
    ):
        return Claim("me: name", match[1]) if looks_like_name(match[1]) else None
    if not (match := _SUBJECT.fullmatch(text)):
        return None
    subject, rest = match["subject"], match["rest"]
    said = words.plain(subject).split()
    if said[0] not in ("i", "we", "my", "our", "the") and not (
        words.is_content(said[0]) and subject[0].isupper() | said[0].endswith("'s")
    ):
        return None
    if any(word in lexicon.AUXILIARIES or word in ("i", "you") for word in said[1:]):
        return None
    denied = bool(_NEGATION.search(rest))
    rest = _NEGATION.sub("", rest).strip()
    found = (
        _about_me(rest, cased=not text.islower())
        if said[0] in ("i", "we") and len(said) == 1
        else _about_another(subject, rest)
    )
    if found is None or not found.subject:
        return None
    if found.aspect == "hate":  # shares its slot with liking the same thing
        return Claim(
            found.slot.replace(": hate", ": like"), found.value, not denied or rest.startswith("can")
        )
    return Claim(found.slot, found.value, denied)


def _by_verb(who: str, rest: str) -> Claim | None:
    for aspect, pattern in _SINGLE.items():
        if match := re.match(pattern, rest, re.I):
            return Claim(f"{who}: {aspect}", match["value"].strip())
    for aspect, pattern in _SEVERAL.items():
        if (match := re.match(pattern, rest, re.I)) and not _NOT_LASTING.match(match["value"]):
            return Claim(f"{who}: {aspect} {_key(match['value'])}", match["value"])
    if (match := re.match(rf"(?:{_BE}|was) (an? .+)", rest, re.I)) and not _NOT_A_TRADE.search(rest):
        return Claim(f"{who}: job {_key(match[1])}", match[1])
    return None


def _about_me(rest: str, *, cased: bool) -> Claim | None:
    name = re.fullmatch(r"am ([A-Z][^,]+?)(?:,.*| by the way)?" if cased else r"am (\w+)(?:,.*)?", rest)
    if name and looks_like_name(name[1]):
        return Claim("me: name", name[1])
    if (match := re.match(r"(?:have got|have) (?:an?|my) (.+?) ((?:on|at|next) .+)", rest, re.I)) and kind_of(
        match[2]
    ) == "time":
        return Claim(f"{_key(match[1])}: time", match[2])
    if match := re.match(
        r"(?:have )?(?:just )?(?:changed|switched|rescheduled) ((?:my|our|the) .+?) to (.+)", rest, re.I
    ):
        return _about_another(match[1], f"is {match[2]}")
    if match := re.match(
        r"(?:have got|have|own|got|adopted) (?:an? )?(.+?),? (?:called|named) (.+)", rest, re.I
    ):
        return Claim(f"{_key(match[1].split()[-1])}: name", match[2])
    if match := re.match(
        rf"(?:have )?(?:put|left|keep|hid|moved) (?:my|our|the) (.+?) ({_PLACE} .+)", rest, re.I
    ):
        return Claim(f"{_key(match[1])}: place", match[2])
    if (match := re.match(r"(?:have got|have) (.+)", rest, re.I)) and any(
        map(words.is_someone, words.tokens(match[1])[1:3])
    ):
        return Claim(f"me: has {_key(match[1])}", match[1])
    return _by_verb("me", rest)


def _about_another(subject: str, rest: str) -> Claim | None:
    said, who = words.tokens(subject), _key(subject)
    owned = said[0] in ("my", "our") or any(word.endswith("'s") for word in said)
    is_being = words.is_someone(said[-1]) or (
        len(said) > 2 and words.is_someone(said[-2]) and not said[-2].endswith("'s")
    )
    is_being |= said[0] not in ("my", "our", "the") and not owned
    stated = re.match(
        rf"(?:(?:{_BE}|was|will be|has been|has)(?: now)?(?: moved to| changed to)?) (.+)", rest, re.I
    )
    value = stated[1] if stated else ""
    if re.match("(called|named) ", value):
        return Claim(f"{who}: name", value.partition(" ")[2])
    if stated and said[-1] == "name":
        return Claim(f"{_key(' '.join(said[:-1]))}: name", value)
    if (
        stated
        and (words.is_someone(said[-1]) and (value[0].isupper() or subject.islower()))
        and looks_like_name(head := value.partition(",")[0])
    ):
        return Claim(f"{who}: name", head)
    if is_being and (found := _by_verb(who, rest)):
        return found
    if stated and owned and ("favourite" in who.split() or said[-1] in ("address", "surname", "type", "job")):
        return Claim(f"{who}: is", value)
    particular = re.match(r"an? |[A-Z]", value) and not _NOT_A_TRADE.search(value) and rest.startswith("is")
    if stated and (
        who.endswith(("password", "number", "size")) or (owned and particular and not kind_of(value))
    ):
        return Claim(f"{who}: is", value)
    if re.match(r"\w+ing ", value) and kind_of(value) != "time":
        return None
    if not stated:
        value = re.sub(r"^\w+( out| off| back)? ", "", rest)
    kind = kind_of(value)
    passing = re.search(
        r"\b(today|tonight|yesterday|this \w+|last \w+|right now)\b", value
    ) or rest.startswith(("was", "were"))
    if kind and who and not passing and (owned or kind != "colour") and (stated or kind == "time"):
        return Claim(f"{who}: {kind}", value)
    return None
