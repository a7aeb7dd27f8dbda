"""What code decided about one reply, before a word of it is spoken."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from potato.conversation.prompt import in_character
from potato.conversation.questions import Question
from potato.core.config.persona import PersonaConfig
from potato.core.protocols import Influence
from potato.memory.memories import Memory


class Route(StrEnum):
    INTENT = "intent"  # another part answered
    EXACT = "exact"
    FEELING = "feeling"
    RECALLED = "recalled"
    UNSURE = "unsure"
    ABSTAINED = "abstained"
    DECLINED = "declined"  # it is somebody else's to tell, or Potato cannot tell who is speaking
    FACT = "fact"
    CHAT = "chat"
    HELD = "held"  # a view of its own, stated by the mechanism that keeps it


@dataclass(frozen=True)
class Plan:
    route: Route
    text: str = ""  # the whole reply, where code knows it
    sentences: int = 0  # or else how many the model may write
    lead: str = ""  # the start of the model's first sentence, where code can tell what it will be
    note: str = ""  # for the model, after the person's words
    recalled: tuple[Memory, ...] = ()
    influences: tuple[Influence, ...] = ()  # only those that reach the reply
    remember: bool = True  # the person's words
    question: Question | None = None  # what they asked, where the model is to answer it

    def under(self, offered: Sequence[Influence], persona: PersonaConfig) -> "Plan":
        """The first whole reply wins. Otherwise influences count only where the model speaks."""
        if whole := next((each for each in offered if each.reply), None):
            return Plan(Route.HELD, whole.reply, influences=(whole,))
        if not self.sentences:
            return self
        notes = " ".join(each.note for each in offered if each.note)
        return replace(
            self,
            note=f"{self.note} {in_character(persona, notes)}".strip() if notes else self.note,
            lead=next((each.lead for each in offered if each.lead), self.lead),
            influences=tuple(offered),
        )


@dataclass(frozen=True)
class Reply:
    reply: str
    recalled: tuple[Memory, ...]
    route: Route
    speaker: str  # whom it was for
