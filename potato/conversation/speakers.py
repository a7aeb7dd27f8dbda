"""Whose words are whose. A speaker is the owner, a guest's name, or a guest who has not given one."""

import re
import unicodedata
from dataclasses import dataclass

OWNER = ""
UNNAMED = "guest"  # may be somebody else each time, so nothing is learnt from them or told back
NAME_SLOT = "me: name"

_SPELLINGS = {"ph": "f", "ck|c(?![eiyh])|ch(?=[lr])": "k", "(?<=.)h": "", "(ie|ey|y)$": "i", r"(.)\1": r"\1"}


@dataclass(frozen=True)
class Audience:
    speaker: str = OWNER
    owner_name: str = ""
    guest_near: bool = False
    in_doubt: bool = False  # somebody else who is here may have said it
    misnamed: bool = False  # the message has the form of an introduction and is none: "i'm skint"
    others: tuple[str, ...] = ()  # the other guests whom Potato knows

    @property
    def name(self) -> str:
        """The speaker's, where it is known."""
        return {OWNER: self.owner_name, UNNAMED: ""}.get(self.speaker, self.speaker)

    def declined(self) -> str:
        """To a guest who asks for what may be the owner's, whether or not Potato knows it."""
        owner = self.owner_name or "my owner"
        return f"I keep what {owner} tells me private, just as I would for you."


def _sounds(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    found = re.findall(r"\w+", "".join(char for char in letters if not unicodedata.combining(char)))
    for spelling, sound in _SPELLINGS.items():
        found = [re.sub(spelling, sound, word) for word in found]
    return found


def same_name(one: str, other: str) -> bool:
    """Hearing cannot tell Sara from Sarah, and Ada is Ada Byron. Dan is not Dana, nor Al Fry Al Day."""
    pairs = list(zip(_sounds(one), _sounds(other), strict=False))
    return bool(pairs) and all(mine == theirs for mine, theirs in pairs)
