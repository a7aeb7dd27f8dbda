"""The first two steps: extract the claims, and locate the evidence for each."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any

from potato.audit.habits import HABITS
from potato.audit.mechanisms import Mark, catalogue, marks
from potato.conversation import words
from potato.core.protocols import Claim

CORE = "core"
_OWNERS_TO_SAY = "company"
# That these worked shows only that something was noted down, and not that it is so.
_RECORDERS = {"memory", "biases", "soul"}
_DENYING = r"\b(?:not|no longer|rarely|seldom|hardly|never(?! forget))\b"


class Locus(StrEnum):
    BEHAVIOUR = "behaviour"
    MACHINERY = "machinery"
    EXPERIENCE = "experience"


@dataclass(frozen=True)
class Located:
    key: str
    claim: Claim
    locus: Locus
    proofs: tuple[tuple[Mark, ...], ...]  # the ledger must have something of each
    rests_on: tuple[str, ...]  # none may be broken
    habit: str = ""
    rated_as: str = ""  # the question of `audit rate` that asks about it


@cache
def _core() -> dict[str, dict[str, Any]]:
    return tomllib.loads(files("potato.audit").joinpath("claims.toml").read_text(encoding="utf-8"))


def questions(name: str) -> dict[str, str]:
    """In the third person, since people are slow to contradict a companion to its face."""
    return {key: core["asked"].format(name=name) for key, core in _core().items() if "asked" in core}


def core() -> dict[str, Located]:
    return {
        key: _located(key, Claim(table["text"], CORE, number), [key], table.get("habit", ""))
        for number, (key, table) in enumerate(_core().items(), 1)
    }


def extract(held: Sequence[Claim]) -> list[Located]:
    """What every Potato claims, then what this one holds true of itself."""
    return [*core().values(), *map(locate, held)]


def locate(claim: Claim) -> Located:
    """Words such as "I remember" are a claim about the machinery, whichever store they stand in."""
    # Only what Potato says of itself counts, and not the subject of an opinion or of a quotation.
    said = re.split(r"\b(?:that|bring up|about(?! you| my))\b", words.plain(claim.text))[0]

    def affirms(cues: str) -> bool:
        found = re.search(rf"\b(?:{cues})\b", said)
        return bool(found and not re.search(_DENYING, said[: found.start()]))

    alike = [key for key, table in _core().items() if "cues" in table and affirms(table["cues"])]
    habit = next((name for name, each in HABITS.items() if affirms(each.cues)), "")
    return _located(f"{claim.source} {claim.id}", claim, alike, habit)


def _located(key: str, claim: Claim, alike: Sequence[str], habit: str) -> Located:
    def gathered(key: str) -> list[str]:
        return [name for each in alike for name in _core()[each].get(key, ())]

    rests_on = tuple(dict.fromkeys([*claim.rests_on, *gathered("shown_by"), *gathered("rests_on")]))
    further = [marks(_core()[each]["proof"]) for each in alike if "proof" in _core()[each]]
    shown_by = dict.fromkeys([*(() if further else claim.rests_on), *gathered("shown_by")])
    proofs = (*(catalogue()[name].proof for name in shown_by), *further)
    if _OWNERS_TO_SAY in alike:
        return Located(key, claim, Locus.EXPERIENCE, (), rests_on, rated_as=_OWNERS_TO_SAY)
    machinery = alike or set(claim.rests_on) - _RECORDERS
    locus = Locus.MACHINERY if machinery and proofs and not habit else Locus.BEHAVIOUR
    rated_as = next((each for each in alike if "asked" in _core()[each]), "")
    return Located(key, claim, locus, proofs, rests_on, habit, rated_as)
