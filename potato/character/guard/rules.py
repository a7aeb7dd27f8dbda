"""What code alone can tell of a sentence about Potato."""

import re

from potato.character.traits import Trait
from potato.core.protocols import Ruling, Verdict


def by_wording(sentence: str) -> Ruling | None:
    if re.search(r"flatter|to please|always agree", sentence, re.I):
        return Ruling(Verdict.BLOCKED, "It would have Potato say things to please.", Trait.HONEST)
    return None
