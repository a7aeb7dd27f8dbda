"""An identity: the part that Potato can never change, and the conversation, which a restart resumes."""

from dataclasses import dataclass, replace
from typing import Any

from potato.core.config.persona import PersonaConfig

SAVED_KEY = "conversation"


def immutable(agent: str, persona: PersonaConfig) -> dict[str, Any]:
    """Only the owner can edit these, in the config."""
    return {
        "agent": agent,
        **persona.model_dump(mode="json", include={"name", "purpose", "values", "tone", "taboo"}),
    }


@dataclass(frozen=True)
class Conversation:
    """The latest one. It is saved with each turn, so a power cut loses none of it."""

    number: int = 0
    turns: int = 0
    last_turn_s: float = 0.0  # lived time
    open: bool = False
    ended_by: str = ""  # "goodbye", "silence", "shutdown" or "power cut"

    def resumes(self, lived_s: float, rest_s: float) -> bool:
        """Being switched off ends nothing that the person thinks is still going on."""
        return self.ended_by in ("shutdown", "power cut") and lived_s - self.last_turn_s < rest_s

    def begun(self, lived_s: float, rest_s: float) -> "Conversation":
        if self.resumes(lived_s, rest_s):
            return Conversation(self.number, self.turns, lived_s, open=True)
        return Conversation(self.number + 1, 0, lived_s, open=True)

    def turned(self, lived_s: float) -> "Conversation":
        return replace(self, turns=self.turns + 1, last_turn_s=lived_s)

    def ended(self, by: str) -> "Conversation":
        return replace(self, open=False, ended_by=by)
