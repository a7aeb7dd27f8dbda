"""Saying a memory back. Code does it, word for word but for the pronouns, so nothing is added or lost."""

import re
from collections.abc import Sequence

from potato.conversation.answers import Found
from potato.conversation.facts import Fact
from potato.conversation.perspective import turned
from potato.conversation.phrasing import Phrasing, ago
from potato.conversation.questions import Question
from potato.conversation.speakers import NAME_SLOT
from potato.conversation.words import capitalised
from potato.memory.memories import Memory

STALE_S = 12 * 3600.0  # after this, "tomorrow" may mean another day
_RELATIVE = re.compile(
    r"\b(today|tonight|tomorrow|yesterday"
    r"|(this|next|last) (week|month|year|morning|evening|night|\w+day|weekend))\b",
    re.I,
)


def answer(question: Question, found: Found, sources: Sequence[Memory], lived_s: float, say: Phrasing) -> str:
    what = ", and ".join(turned(statement.text) for statement in found.statements)
    if not found.sure:
        wordings: tuple[str, ...] = (
            "I don't remember that exactly. I only know that {what}.",
            "I don't remember for sure. You did say {what}.",
        )
        return say(*wordings, what=what)
    age_s = lived_s - max((memory.lived_s for memory in sources), default=lived_s)
    if age_s > STALE_S and _RELATIVE.search(f"{what} {question.text}"):
        return f"{capitalised(ago(age_s))}, you told me {what}."
    wordings = (
        "You told me {what}.",
        "You said {what}.",
        "Last I heard, {what}.",
        "As I recall, {what}.",
        "According to you, {what}.",
    )
    return say(*wordings, what=what)


def read_back(told: Sequence[Fact], say: Phrasing) -> str:
    """Corrections, names, places, times, numbers and allergies are said back, so that a mishearing shows."""
    if corrected := [fact for fact in told if fact.replaces]:
        wordings = "Right, so {what}.", "I stand corrected: {what}.", "Crossing that out: {what}."
        return say(*wordings, what=turned(corrected[-1].statement))
    if [fact.claim.slot for fact in told] == [NAME_SLOT]:
        return say(
            "Hello, {name}. That's one name I'll keep.",
            "{name}. I like it.",
            name=capitalised(told[0].claim.value),
        )
    if len(told) == 1 and (
        told[0].claim.aspect in ("place", "time", "number", "park", "allergic")
        or told[0].claim.subject.endswith(("password", "number"))
    ):
        return say(
            "Noted: {what}.",
            "So {what}. It's safe with me.",
            "Got it, {what}.",
            what=turned(told[0].statement),
        )
    return ""
