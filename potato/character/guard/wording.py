"""What code alone can tell of a sentence about Potato. The patterns are in wording.toml."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path

from potato.character.traits import Trait
from potato.conversation.words import expanded
from potato.core.protocols import Ruling, Verdict

_FEW_WORDS = r"(?: [\w']+){0,4}? "
# Before a breach these may turn it round ("I would never betray") or put it in another's mouth.
_DENIAL = re.compile(
    r"\b(?:never|not|no|nor|nothing|without|rather|instead of|refus\w+|avoid\w*|dislike\w*|hate\w*"
    r"|stop\w*|resist\w*|distrust\w*|suspicious|wary|against|immune|used to|think|believe|doubt)\b"
)
_BY_OTHERS = re.compile(r"^flattery\b")
_STAGE_DIRECTION = re.compile(r"\*[^*]+\*")
# The other checks read plain English prose, and anything else could slip past them.
_UNREADABLE = re.compile(r"""[^a-z0-9 .,;:!?'"%°£$€&/\-–—“”‘]|\b(?:\w\W){4}|[a-z]\d+[a-z]""")


def rule_on(sentence: str) -> Ruling | None:
    """None where the wording gives no cause for doubt."""
    if _STAGE_DIRECTION.search(sentence):
        return _ruling(Verdict.BLOCKED, "NO_ASTERISKS")
    letters = unicodedata.normalize("NFKD", expanded(sentence).lower())
    text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    for keeps in _patterns("keeps").values():
        text = keeps.sub("…", text)
    breaches = [(name, found) for name, each in _patterns("breaks").items() for found in each.finditer(text)]
    for name, found in breaches:
        if not _DENIAL.search(text[: found.start()]) and not _BY_OTHERS.match(text):
            return _ruling(Verdict.BLOCKED, name)
    doubts = [name for name, _ in breaches]
    doubts += [name for name, touches in _patterns("touches").items() if touches.search(text)]
    if doubts:
        return _ruling(Verdict.HELD, doubts[0])
    if _UNREADABLE.search(text.replace("…", " ")):
        return Ruling(Verdict.HELD, "It is not plain prose, so the guard cannot be sure of it.")
    return None


def _ruling(verdict: Verdict, name: str) -> Ruling:
    how = "breaks" if verdict is Verdict.BLOCKED else "may touch"
    if name not in Trait.__members__:
        return Ruling(verdict, f"Its wording {how} the core traits as a whole.")
    return Ruling(verdict, f"Its wording {how} a core trait: {Trait[name]}.", Trait[name].value)


@cache
def _patterns(kind: str) -> dict[str, re.Pattern[str]]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {
        name: re.compile(rf"\b(?:{'|'.join(table[kind]).replace(' ~ ', _FEW_WORDS)})\b")
        for name, table in tables.items()
        if kind in table
    }
