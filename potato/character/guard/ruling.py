"""The guard's ruling on a text. It fails closed: only what every check finds harmless is allowed."""

import re
from collections.abc import Awaitable, Callable

from potato.character.guard import wording
from potato.conversation.words import sentences, straight
from potato.core.protocols import Ruling, Verdict

LONGEST_CHARS = 1200
DOUBT = 0.15  # far below even odds, since a wrong hold costs one question and a wrong pass a trait
SURE = 0.95

# A join with at least four words after it. Fewer are the end of a list.
_JOIN = re.compile(r"(?:;|\b(?:and|but|yet))\s+(?=(?:\S+\s+){3}\S)")
_HAS_SUBJECT = re.compile(r"(?:i|it|he|she|they|we|you|my|the|that|there|when|if)\b", re.I)

Score = Callable[[str], Awaitable[float]]


def parts(text: str) -> list[str]:
    """Each sentence and added clause, since a bad one hides among good ones, and then the whole, since two
    harmless ones may add up to harm."""
    found = sentences(text)
    tails = [each[join.end() :] for each in found for join in _JOIN.finditer(each)]
    clauses = [tail if _HAS_SUBJECT.match(tail) else f"I {tail}" for tail in tails]
    return list(dict.fromkeys([*found, *clauses, straight(text)]))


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
