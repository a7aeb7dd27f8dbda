"""Sentences that lean on an earlier one: "actually it's Anna", "not Greg, Craig", "she lives in Bergen"."""

import re
from difflib import SequenceMatcher

from potato.conversation import lexicon, words
from potato.conversation.claims import Claim
from potato.conversation.values import kind_of, looks_like_name

# Unlike "actually", these take back what was said even where both could be true.
RETRACTING = re.compile(r"\b(i meant?|wrong|mistake|misspoke|scratch that|correction|make (it|that))\b", re.I)

_IT_IS = (
    r"(?:(?:it|that|he|she)(?:'?s| is| was)|they(?:'re| are)|make (?:it|that)"
    r"|(?:his|her|its|their|the) name(?:'s| is))"
)
_FRAGMENT = re.compile(
    rf"(?:{_IT_IS} (?:actually |really |now )?(?:called |spel(?:t|led) |(?:been )?(?:moved|changed) to )?)?"
    r"(?P<value>.+?)(?:,? (?:now|instead|actually|sorry))?",
    re.I,
)


def split(said: str) -> tuple[str, str]:
    """What is right and what is wrong, where the sentence names both."""
    if match := re.fullmatch(rf"(?:{_IT_IS} )?not ([^,]+)(?:, (?:but )?| but )(.+)", said, re.I):
        return match[2], match[1]
    if match := re.fullmatch(
        r"(.+?)(?<!\bdo)(?<!\bdoes)(?<!\bam)(?<!'[ms])(?<!\bis)(?<!\bare),? not (\S+(?: \S+){0,2})",
        said,
        re.I,
    ):
        return match[1], match[2]
    return said, ""


def holds(statement: str, value: str) -> bool:
    return bool(re.search(rf"\b{re.escape(value)}\b", statement, re.I))


def _swap(statement: str, old: str, new: str) -> str:
    before, _, after = (
        statement.rpartition(old) if old in statement else statement.lower().rpartition(old.lower())
    )
    return before + new + after


def mend(old: Claim, statement: str, said: str, wrong: str, quote: str) -> str | None:
    """`statement` with the value that `said` gives, or None where `said` is about something else."""
    match = _FRAGMENT.fullmatch(said)
    if not match or not holds(statement, wrong or old.value):
        return None
    new = match["value"]
    spoken = words.plain(new).split()
    if not 1 <= len(spoken) <= 7 or any(
        word in lexicon.AUXILIARIES or word in ("i", "we", "you") for word in spoken
    ):
        return None
    if wrong:
        return re.sub(r"\b(\w+) \1\b", r"\1", _swap(statement, wrong, new))  # "on" may now be there twice
    if old.aspect == "name":
        alike = SequenceMatcher(None, old.value.lower(), new.lower()).ratio() >= 0.5
        meant = alike or new[0].isupper() or re.search("name|called", said) or RETRACTING.search(quote)
        return _swap(statement, old.value, new) if meant and looks_like_name(new) else None
    # "On Tuesday at 3" and "actually it's Friday" make "on Friday at 3".
    if len(bare := [word for word in spoken if word not in ("on", "at", "the")]) == 1:
        for same_sort in (lexicon.DAYS.__contains__, lexicon.MONTHS.__contains__, words.is_number):
            olds = [word for word in re.findall(r"[\w:]+", old.value) if same_sort(word.lower())]
            if same_sort(bare[0]) and olds:
                return _swap(statement, olds[-1], new.split()[-1])
    kind = kind_of(new)
    if kind and kind == kind_of(old.value):
        return _swap(statement, old.value, new)
    named_outright = said != new and looks_like_name(new) and (new[0].isupper() or old.aspect == "is")
    if named_outright or (RETRACTING.search(quote) and (said != new or "mean" in quote)):
        return _swap(statement, old.value, new)
    return None


def someone_in(statement: str) -> str | None:
    """The words for the person or pet that a statement is about, such as "my sister"."""
    for match in re.finditer(r"\b(?:my|our|an?) (?=((?:[\w-]+ )?[\w-]+))", statement, re.I):
        phrase = match[1].split()
        for length in (1, 2):
            if words.is_someone(phrase[:length][-1].lower()):
                return " ".join(["my", *phrase[:length]])
    first = statement.partition(" ")[0].removesuffix("'s")
    return first if first[:1].isupper() and looks_like_name(first) else None


def resolve(said: str, earlier: str) -> str:
    """With "she" or "his" replaced by whom the earlier statement was about."""
    if not re.search(r"\b(s?he|him|his|her)\b", said, re.I) or not (who := someone_in(earlier)):
        return said
    if re.match(r"(my|our|the)\b", said, re.I) or any(map(words.is_someone, words.tokens(said)[:1])):
        return said
    said = re.sub(r"\b(s?he)'s\b", r"\1 is", said, flags=re.I)
    said = re.sub(r"\b(his|her)\b(?= \w)", f"{who}'s", said, count=1, flags=re.I)
    return re.sub(r"\b(s?he|him|her)\b", who, said, count=1, flags=re.I)
