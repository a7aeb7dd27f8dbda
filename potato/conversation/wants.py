"""What a question wants, and the part that each of its words plays."""

import re
from collections.abc import Set
from dataclasses import dataclass
from enum import StrEnum

from potato.conversation import lexicon, words

WH = r"(?:what|which|who|whom|whose|where|when|why|how)"
_TIMES = r"(?:what|which) (?:time|day|date|month|year|night|evening)s?\b(?! of year)(?: of the \w+)?"
_PLACES = r"(?:what|which) (?:city|town|country|place|village|area)\b"
# What is asked in function words alone, spelt out.
_SPELT_OUT = {
    r"^what (?:do|does|did) (i|my [\w' ]+?|\w+) do$|^what (i|my [\w' ]+?) (?:do|does)$": r"what is \1\2 job",
    r"\bwhere (?:am|is|are|do|does)? ?(.+?) (?:am |is |come )?(?:originally )?from(?: originally)?$": (
        r"where \1 grew"
    ),
    r"^(?:what|which) (?:city|town|country) am i in$": "where do i live",
    r"\bhow do (i|we) like\b": r"how do \1 take",
    r"\bhow do (i|we) get to\b": r"what do \1 travel to",
    rf"\b{_TIMES}|\b{_PLACES}|\bhow (?:long|far|often)\b": "when",
}
_VERBS = frozenset({"live", "like", "love", "hate", "cost", "born", "allergic", "from", "say", "said"})


class Want(StrEnum):
    NAME = "name"
    PLACE = "place"
    TIME = "time"
    NUMBER = "number"
    WHO = "who"
    YES_OR_NO = "yes or no"
    ANYTHING = "anything"


@dataclass(frozen=True)
class Asked:
    want: Want
    things: tuple[tuple[str, ...], ...] = ()  # each must be in the memory: "my *spare key*"
    verb: str = ""  # which the memory may put differently
    categories: tuple[str, ...] = ()  # of which it may give an instance: "which *herb*"
    details: tuple[str, ...] = ()  # the rest
    names: frozenset[str] = frozenset()  # those that had a capital

    @property
    def nouns(self) -> tuple[str, ...]:
        return tuple(word for thing in self.things for word in thing)

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(filter(None, (*self.nouns, self.verb, *self.categories, *self.details)))

    @property
    def terms(self) -> frozenset[str]:
        return frozenset(map(words.term, self.words))


def _want(said: str, *, indirect: bool) -> Want:
    asks_openly = indirect or bool(re.search(rf"\b{WH}\b", said))
    if re.search(r"\b(names?|called|named)\b" if asks_openly else r"\bname$", said):
        return Want.NAME
    if re.search(rf"\b(when(?! i was)|{_TIMES})", said):
        return Want.TIME
    if re.search(rf"\b(where|{_PLACES}|(what|which) (room|street))", said):
        return Want.PLACE
    if re.search(r"\bhow (old|many|much|tall|long|far)\b|\b(number|age)$", said):
        return Want.NUMBER
    if re.match(r"who\b", said):
        return Want.WHO
    return Want.ANYTHING if asks_openly else Want.YES_OR_NO


def asked_in(said: str, names: Set[str], *, indirect: bool) -> Asked:
    """`said` is in plain words, and `names` are those of them that had a capital."""
    want = _want(said, indirect=indirect)
    for wording, spelt_out in _SPELT_OUT.items():
        said = re.sub(wording, spelt_out, said)
    tokens = [word for word in words.tokens(said) if want is not Want.NAME or words.term(word) != "name"]
    things: list[tuple[str, ...]] = []
    verbs: list[str] = []
    categories: list[str] = []
    details: list[str] = []
    for before, lead, run in _runs(tokens):
        is_thing = (
            lead in ("my", "our", "the")
            or words.is_someone(run[0])
            or run[0] in names
            or run[0].endswith("'s")
        )
        if lead in ("what", "which", "any", "many", "much") and not words.is_someone(run[0]):
            categories += run
        elif is_thing:
            verb_follows = before in ("do", "does", "did") or lead in ("do", "does", "did")
            thing, rest = _split(run, names, verb_follows=verb_follows)
            if "favourite" in (terms := [*map(words.term, thing)]):
                at = terms.index("favourite") + 1
                categories, thing = [*categories, *thing[at:]], thing[:at]
            things.append(thing)
            verbs += rest[:1]
            details += rest[1:]
        elif lead in ("i", "we", "who"):
            verbs += run[:1]
            things += [(word,) for word in run[1:] if word in names or words.is_someone(word)]
            details += [word for word in run[1:] if word not in names and not words.is_someone(word)]
        else:
            details += run
    return Asked(
        want, tuple(things), "".join(verbs[:1]), tuple(categories), (*verbs[1:], *details), frozenset(names)
    )


def _runs(tokens: list[str]) -> list[tuple[str, str, list[str]]]:
    """Each run of content words, with the two function words before it."""
    runs: list[tuple[str, str, list[str]]] = []
    before = lead = ""
    in_run = False
    for word in tokens:
        if word in lexicon.QUALIFIERS or (word == "of" and lead in ("what", "which") and not in_run):
            continue
        if not words.is_content(word):
            before, lead, in_run = lead, word, False
        elif in_run:
            runs[-1][2].append(word)
        else:
            runs.append((before, lead, [word]))
            in_run = True
    return runs


def _split(run: list[str], names: Set[str], *, verb_follows: bool) -> tuple[tuple[str, ...], list[str]]:
    """ "sister live" is a thing and a verb; "sister's dog" and "dentist appointment" are things."""
    end = len(run)
    for at, word in enumerate(run[1:], 1):
        after_a_person = (words.is_someone(run[at - 1]) or run[at - 1] in names) and not run[at - 1].endswith(
            "'s"
        )
        if word not in names and (
            word in _VERBS
            or (after_a_person and (verb_follows or word.endswith("ing")))
            or (word.endswith("ed") and at == len(run) - 1)
        ):
            end = at
            break
    else:
        if verb_follows and len(run) > 1 and run[-1] not in names:
            end -= 1
    return tuple(run[:end]), run[end:]
