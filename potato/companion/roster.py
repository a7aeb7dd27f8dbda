"""Everyone whom Potato knows by name, and which speaker a name means."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

import apsw

from potato.conversation.speakers import NAME_SLOT, OWNER, UNNAMED, same_name

ALIKE = 0.6
_THE_OWNER = ("owner", "me")  # as a face is enrolled by somebody who has given no name


@dataclass(frozen=True)
class Roster:
    names: Mapping[str, Sequence[str]] = field(default_factory=lambda: {OWNER: ()})  # by speaker, usual first
    enrolled: Sequence[str] = ()

    @property
    def owner_name(self) -> str:
        return next(iter(self.names[OWNER]), "")

    @property
    def knows_the_owners_face(self) -> bool:
        """Otherwise a face that matches nobody may well be the owner's. The rig enrols nobody."""
        return not self.enrolled or OWNER in map(self.find, self.enrolled)

    def find(self, name: str) -> str | None:
        """None for somebody new, and UNNAMED where it could be either of two guests."""
        folded = name.casefold()
        if folded in (*_THE_OWNER, *map(str.casefold, self.names[OWNER])):
            return OWNER
        exact = [speaker for speaker in self.names if speaker.casefold() == folded]
        found = exact or [
            who for who, its in self.names.items() if any(same_name(name, each) for each in its)
        ]
        return UNNAMED if len(found) > 1 else next(iter(found), None)

    def speaker(self, name: str) -> str:
        found = self.find(name)
        return name if found is None or found == UNNAMED else found

    def resembles(self, name: str, speaker: str) -> bool:
        """As a mishearing or a short form does."""
        new = name.casefold()
        return any(
            SequenceMatcher(None, old, new).ratio() >= ALIKE or old.startswith(new[:3])
            for old in map(str.casefold, self.names.get(speaker, ()))
        )


def load(db: apsw.Connection, owner: str) -> Roster:
    spoken = [name for (name,) in db.execute("SELECT DISTINCT speaker FROM memories WHERE speaker > ''")]
    enrolled = [name for (name,) in db.execute("SELECT name FROM people ORDER BY id")]
    names = {speaker: [speaker] for speaker in spoken if speaker != UNNAMED}
    names[OWNER] = [owner] if owner else []
    told: dict[str, list[str]] = {}
    for speaker, name, quote in db.execute(
        "SELECT speaker, value, quote FROM facts WHERE slot = ? AND NOT denied ORDER BY id", (NAME_SLOT,)
    ):
        told[speaker] = [name, *told.get(speaker, [])] if "call me" in quote.lower() else [name]
    for speaker in names:
        names[speaker] += told.get(speaker, [])
    names[OWNER] = names[OWNER] or enrolled[:1]
    for name in enrolled:
        found = Roster(names).find(name)
        if found is None or (found != name and found in (*enrolled, UNNAMED)):
            names[name] = [name]
    return Roster(names, enrolled)
