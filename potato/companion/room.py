"""Who is speaking: the enrolled face in view, else the name given in this conversation, else the owner."""

import math
from dataclasses import astuple, dataclass, replace

import apsw

from potato.conversation.speakers import OWNER, UNNAMED
from potato.memory.transaction import Transaction

CONVERSATION_ENDS_S = 600.0
GUEST_LINGERS_S = 1800.0  # one who has fallen silent or left the picture may still be in earshot
NEVER_S = -1e18


@dataclass(frozen=True)
class Floor:
    """Who spoke last."""

    speaker: str = OWNER
    named: bool = False  # they said who they are
    spoke_s: float = NEVER_S
    guest_s: float = NEVER_S  # when any guest was last seen or heard


class Room:
    """Times are lived seconds. Faces are given as speakers, with UNNAMED for a stranger's."""

    def __init__(self) -> None:
        self.floor = Floor()
        self.in_view = frozenset[str]()
        self._unseen_guest_s = NEVER_S

    def see(self, faces: frozenset[str], now_s: float) -> None:
        if (self.in_view | faces) - {OWNER}:
            self.floor = replace(self.floor, guest_s=now_s)
        if self.floor.speaker == OWNER and faces - self.in_view - {OWNER}:
            self.floor = replace(self.floor, named=False)  # the owner's word does not vouch for a newcomer
        self.in_view = faces

    def hear(self, now_s: float, name: str | None = None) -> str:
        """Somebody speaks, and may say who they are. Returns whose words they are."""
        if name is None:
            speaker, held = self.speaker(now_s), self._held(now_s)
            named = bool(held and held.named and held.speaker == speaker)
        elif self.could_be(name):
            speaker, named = name, name != UNNAMED
        else:  # it may be a voice from out of the picture, or a joke
            self._unseen_guest_s = now_s
            self.floor = Floor(UNNAMED if name == OWNER else name, name != OWNER, now_s, now_s)
            return UNNAMED
        self.floor = Floor(speaker, named, now_s, self.floor.guest_s if speaker == OWNER else now_s)
        return speaker

    def expect_guest(self, now_s: float) -> None:
        self._unseen_guest_s = now_s
        self.floor = replace(self.floor, named=False, guest_s=now_s)

    def part(self) -> None:
        """The conversation is over before its time."""
        self.floor = Floor(guest_s=self.floor.guest_s)
        self._unseen_guest_s = NEVER_S

    def could_be(self, speaker: str) -> bool:
        return not self.in_view or bool(self.in_view & {speaker, UNNAMED})

    def speaker(self, now_s: float) -> str:
        held, enrolled = self._held(now_s), self.in_view - {UNNAMED}
        if held and (
            not self.in_view or held.speaker in self.in_view or (held.named and UNNAMED in self.in_view)
        ):
            return held.speaker
        if len(enrolled) == 1:
            return min(enrolled)
        return UNNAMED if self.in_view else OWNER

    def in_doubt(self, now_s: float) -> bool:
        held = self._held(now_s)
        others = len(self.in_view) > 1 or now_s - self._unseen_guest_s < CONVERSATION_ENDS_S
        return others and not (held and held.named)

    def guest_here(self, now_s: float) -> bool:
        return self.speaker(now_s) != OWNER or bool(self.in_view - {OWNER})

    def guest_near(self, now_s: float) -> bool:
        return self.guest_here(now_s) or now_s - self.floor.guest_s < GUEST_LINGERS_S

    def guest_holds_for_s(self, now_s: float) -> float:
        """How long until a guest's conversation ends by itself."""
        held = self._held(now_s)
        return held.spoke_s + CONVERSATION_ENDS_S - now_s if held and held.speaker != OWNER else math.inf

    def _held(self, now_s: float) -> Floor | None:
        return self.floor if now_s - self.floor.spoke_s < CONVERSATION_ENDS_S else None


def saved(db: apsw.Connection) -> Floor:
    rows = db.execute("SELECT speaker, named, spoke_s, guest_s FROM floor")
    return next((Floor(speaker, bool(named), *times) for speaker, named, *times in rows), Floor())


def save(tx: Transaction, floor: Floor) -> None:
    tx.db.execute("INSERT OR REPLACE INTO floor VALUES (1, ?, ?, ?, ?)", astuple(floor))
