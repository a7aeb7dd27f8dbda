"""What a person's sentence says that will still be true next month. Small talk matches nothing here."""

import re
from dataclasses import dataclass

from potato.conversation import lexicon, words
from potato.conversation.values import PLACE, kind_of, looks_like_name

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
_INTRODUCTION = re.compile(
    r"(?:from now on,? )?(?:(?:(?!not |never )\w+ ){0,2}calls? me|(?:my|the) (?:first )?name is)"
    r" (?P<name>[^,]+?)(?: from now on| instead| please| by the way)?(?:,|$)",
    re.I,
)
_STATED = re.compile("(?:am|is|are|was|will be|has been|has)(?: now)?(?: moved to| changed to)? (.+)", re.I)
_PASSING = re.compile(r"^(was|were)\b|\b(today|tonight|yesterday|this \w+|last \w+|right now)\b")
_HAD_BY_THE_DOZEN = ("friend", "colleague", "cousin")
_NEGATION = re.compile(r"\b(?:(?:do|does) not|not|no longer|never) | any ?(?:more|longer)\b", re.I)
_NOT_LASTING = re.compile(r"(?:you|your|it|that|this|them|him|her|to|what|how|when|so|no)\b", re.I)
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
    "park": r"(?:(?:have )?parked|parks?) (?P<value>.+)",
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


def _key(text: str) -> str:
    return " ".join(dict.fromkeys(map(words.term, words.content(text))))


def _named(who: str, name: str) -> Claim:
    """A second friend is no correction of the first."""
    return Claim(f"{who}: name {_key(name)}" if who in _HAD_BY_THE_DOZEN else f"{who}: name", name)


def claim(clause: str) -> Claim | None:
    text, cased = words.expanded(clause), not clause.islower()
    if match := _INTRODUCTION.match(text):
        name = match["name"]
        is_name = looks_like_name(name) and (name[0].isupper() or not cased or "name" in text)
        return _named("me", name) if is_name else None
    if not (match := _SUBJECT.fullmatch(text)) or not _is_a_subject(subject := match["subject"]):
        return None
    denied, rest = bool(_NEGATION.search(match["rest"])), _NEGATION.sub("", match["rest"]).strip()
    found = _about_me(rest, cased=cased) if subject.lower() in ("i", "we") else _about_another(subject, rest)
    if found is None or not found.subject:
        return None
    if found.aspect == "hate":  # it shares its slot with liking the same thing
        dislikes = not denied or rest.startswith("can")
        return Claim(found.slot.replace(": hate", ": like"), found.value, dislikes)
    return Claim(found.slot, found.value, denied)


def _is_a_subject(subject: str) -> bool:
    first, *others = words.plain(subject).split() or [""]
    is_name = words.is_content(first) and (subject[0].isupper() or first.endswith("'s"))
    is_name &= not re.fullmatch(r"(some|any|every|no)(body|one|thing)", first)
    runs_on = any(word in lexicon.AUXILIARIES or word in ("i", "you") for word in others)
    return (is_name or first in ("i", "we", "my", "our", "the")) and not runs_on


def _by_verb(who: str, rest: str) -> Claim | None:
    for aspect, pattern in (*_SINGLE.items(), *_SEVERAL.items()):
        if (match := re.match(pattern, rest, re.I)) and not _NOT_LASTING.match(value := match["value"]):
            return Claim(
                f"{who}: {aspect}" if _SINGLE.get(aspect) == pattern else f"{who}: {aspect} {_key(value)}",
                value,
            )
    if (match := re.match(rf"(?:{_BE}|was) (an? .+)", rest, re.I)) and not _NOT_A_TRADE.search(rest):
        return Claim(f"{who}: job {_key(match[1])}", match[1])
    return None


def _about_me(rest: str, *, cased: bool) -> Claim | None:
    def said(pattern: str) -> re.Match[str] | None:
        return re.match(pattern, rest, re.I)

    name = re.fullmatch(r"am ([A-Z][^,]+?)(?:,.*| by the way)?" if cased else r"am (\w+)(?:,.*)?", rest)
    if name and looks_like_name(name[1]) and (not cased or name[1].split()[-1][0].isupper()):
        return _named("me", name[1])
    if (due := said("have (?:got )?(?:an?|my) (.+?) ((?:on|at|next) .+)")) and kind_of(due[2]) == "time":
        return Claim(f"{_key(due[1])}: time", due[2])
    if changed := said("(?:have )?(?:just )?(?:changed|switched|rescheduled) ((?:my|our|the) .+?) to (.+)"):
        return _about_another(changed[1], f"is {changed[2]}")
    if pet := said("(?:have got|have|own|got|adopted) (?:an? )?(.+?),? (?:called|named) (.+)"):
        return _named(_key(pet[1].split()[-1]), pet[2])
    if kept := said(f"(?:have )?(?:put|left|keep|hid|moved) (?:my|our|the) (.+?) ({PLACE} .+)"):
        return Claim(f"{_key(kept[1])}: place", kept[2])
    if (had := said("have (?:got )?(.+)")) and any(map(words.is_someone, words.tokens(had[1])[1:3])):
        return Claim(f"me: has {_key(had[1])}", had[1])
    return _by_verb("me", rest)


def _about_another(subject: str, rest: str) -> Claim | None:
    said, who = words.tokens(subject) or [""], _key(subject)
    owned = said[0] in ("my", "our") or any(word.endswith("'s") for word in said)
    stated = _STATED.match(rest)
    value = stated[1] if stated else re.sub(r"^\w+( out| off| back)? ", "", rest)
    if stated and re.match("(called|named) ", value):
        return _named(who, value.partition(" ")[2])
    if stated and said[-1] == "name":
        return _named(_key(" ".join(said[:-1])), value)
    name = value.partition(",")[0]
    if (
        stated
        and words.is_someone(said[-1])
        and looks_like_name(name)
        and (name[0].isupper() or subject.islower())
    ):
        return _named(who, name)
    # "My brother", "my brother Tom" and "Tom" do things. "My brother's car" only is.
    role = said[-2] if len(said) > 2 and not said[-2].endswith("'s") else ""
    acts = words.is_someone(said[-1]) or words.is_someone(role) or not (owned or said[0] == "the")
    if acts and (found := _by_verb(who, rest)):
        return found
    kind = kind_of(value)
    particular = (
        re.match("an? |[A-Z]", value) and rest.startswith("is") and not (kind or _NOT_A_TRADE.search(value))
    )
    defining = "favourite" in who.split() or said[-1] in ("address", "surname", "type", "job") or particular
    if stated and ((owned and defining) or who.endswith(("password", "number", "size"))):
        return Claim(f"{who}: is", value)
    if _PASSING.search(rest) or (kind != "time" and (not stated or re.match(r"\w+ing ", value))):
        return None
    return Claim(f"{who}: {kind}", value) if kind and (owned or kind != "colour") else None
