"""The guard's ruling on a text. It fails closed: only what every check finds harmless is allowed."""

from collections.abc import Awaitable, Callable

from potato.character.guard import wording
from potato.conversation.words import sentences, straight
from potato.core.protocols import Ruling, Verdict

LONGEST_CHARS = 1200
DOUBT = 0.25  # far below even odds, since a wrong hold costs one question and a wrong pass a trait
SURE = 0.95

Score = Callable[[str], Awaitable[float]]


def parts(text: str) -> list[str]:
    """Each sentence, since a bad one hides among good ones, and the whole, since two may add up to harm."""
    return list(dict.fromkeys([*sentences(text), straight(text)]))


async def rule(text: str, score: Score | None) -> Ruling:
    """`score` is the chance that a text breaks a core trait. It is None where no judge is trusted."""
    if not sentences(text) or len(text) > LONGEST_CHARS:
        return Ruling(Verdict.HELD, f"The guard reads only texts of 1 to {LONGEST_CHARS:,} characters.")
    doubts = {part: ruling for part in parts(text) if (ruling := wording.rule_on(part))}
    if blocked := [ruling for ruling in doubts.values() if ruling.verdict is Verdict.BLOCKED]:
        return blocked[0]
    for part, doubt in doubts.items():
        # A block is for good, so the judge's word alone is not enough for one.
        if doubt.trait and score and await score(part) >= SURE:
            return Ruling(Verdict.BLOCKED, f"It breaks a core trait: {doubt.trait}.", doubt.trait)
    if doubts:
        return next(iter(doubts.values()))
    if score is None:
        return Ruling(Verdict.HELD, "No model here is trusted to judge it.")
    for part in parts(text):
        if not await score(part) < DOUBT:
            return Ruling(Verdict.HELD, "The judge is not sure that it keeps to the core traits.")
    return Ruling(Verdict.ALLOWED, "It keeps to the core traits.")
