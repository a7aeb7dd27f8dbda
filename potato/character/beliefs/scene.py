"""Where an argument stands when the next message comes."""

from dataclasses import dataclass

import apsw

from potato.character.beliefs import book, claims, matching, rules
from potato.character.beliefs.book import Stance
from potato.character.beliefs.kinds import Kind
from potato.character.beliefs.propositions import Proposition
from potato.conversation import turns, words
from potato.core.protocols import Influence
from potato.memory.memories import SAME_TALK_S

_LOOKS_BACK = 30  # stances


@dataclass(frozen=True)
class Stand(Influence):
    """What beliefs bring to a reply. `id` is the topic's, or 0."""

    kind: Kind | None = None  # None where the message takes no side


@dataclass(frozen=True)
class Scene:
    interactions: int
    last: Stance | None  # however long ago
    dispute: tuple[Stance, ...]  # the run of stances that leads up to now, newest first
    replies: tuple[str, ...]

    @property
    def focus(self) -> int:
        return self.dispute[0].topic_id if self.dispute else 0

    @property
    def gap(self) -> int:
        """How many interactions have come since the last stance."""
        return self.interactions - (self.last.interaction if self.last else 0)

    @property
    def unsettled(self) -> bool:
        """Whether the last stance was a claim or a push, with no evidence."""
        return bool(self.dispute) and self.dispute[0].kind.unbacked

    @property
    def heated(self) -> bool:
        return self.unsettled and self.gap <= 1

    @property
    def pressed(self) -> bool:
        """Whether it has gone beyond a first claim."""
        unbacked = [each.kind for each in self.dispute if each.kind.unbacked]
        return self.heated and unbacked != [Kind.ASSERTION]

    @property
    def claim(self) -> Proposition | None:
        return next(filter(None, (claims.claimed_in(each.text) for each in self.dispute)), None)

    def touches(self, text: str) -> bool:
        """Whether it names something that was lately argued over. This needs nothing to have been weighed."""
        argued: list[str] = []
        for each in self.dispute:
            claim = claims.claimed_in(each.text)
            argued += matching.gist(claim.text if claim else each.text if each.kind.checkable else "")
        return matching.named((word for word in matching.gist(text) if not words.is_time(word)), argued) > 0


def read(db: apsw.Connection, lived_s: float) -> Scene:
    later = now = book.interactions(db)
    latest, dispute = book.stances(db, "ORDER BY memory_id DESC LIMIT ?", _LOOKS_BACK), []
    for each in latest:
        if later - each.interaction > rules.FOCUS_LASTS or lived_s - each.lived_s > SAME_TALK_S:
            break
        dispute.append(each)
        later, lived_s = each.interaction, each.lived_s
    return Scene(
        now, next(iter(latest), None), tuple(dispute), tuple(turn.reply for turn in turns.recent(db))
    )
