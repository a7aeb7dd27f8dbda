"""Whether a text says again what the owner reverted."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from potato.conversation import words

if TYPE_CHECKING:
    from potato.inference.embedder import Vectors

Embed = Callable[[Sequence[str]], Awaitable["Vectors"]]

# Cosines. The first takes in near kin, such as cats and dogs, which errs on the side of the revert.
_SAME_WORD = 0.61
_SAME_SENTENCE = 0.9
_SAME_BUT_LONGER = 0.65
_SAME_GROUND = 0.35
_SHARED = 0.6  # of the two subjects' words
# How Potato frames a habit or a view. The embedder finds any two sentences in one frame alike.
_FRAME = frozenset(
    map(
        words.term,
        """keep come back return bring mention talk speak chat conversation steer drift turn topic subject
        tend tendency habit often usually always lately time lot find notice seem become grown now think
        believe view opinion lean towards toward sure fairly hold like love enjoy fond prefer favourite
        interest thing soft spot owner potato spud call say tell feel make use good better doubt dislike
        avoid away bad worse against end whenever whatever chance""".split(),  # noqa: SIM905
    )
)
_AGAINST = re.compile(r"\b(?:not|no|never|doubt|dislike|hate|avoid|away|against|bad|worse)\b")


@dataclass(frozen=True)
class _Said:
    sentence: str
    subject: tuple[str, ...]
    against: bool


async def alike(text: str, reverted: str, embed: Embed) -> bool:
    """Whether any sentence of one has the subject of one of the other, and takes the same side."""
    pairs = [(a, b) for a in _said(_with_clauses(text)) for b in _said(words.sentences(reverted))]
    pairs = [(new, old) for new, old in pairs if new.against == old.against]
    texts = list({each for pair in pairs for said in pair for each in (said.sentence, *said.subject)})
    vectors = dict(zip(texts, await embed(texts), strict=True)) if texts else {}

    def cosine(one: str, other: str) -> float:
        return float(vectors[one] @ vectors[other])

    def matched(these: Sequence[str], those: Sequence[str]) -> int:
        return sum(
            any(words.term(one) == words.term(other) or cosine(one, other) >= _SAME_WORD for other in those)
            for one in these
        )

    def same(new: _Said, old: _Said) -> bool:
        closeness = cosine(new.sentence, old.sentence)
        if not new.subject or not old.subject:
            return closeness >= _SAME_SENTENCE
        of_new, of_old = matched(new.subject, old.subject), matched(old.subject, new.subject)
        if of_old == len(old.subject) and closeness >= _SAME_BUT_LONGER:
            return True
        return closeness >= _SAME_GROUND and of_new + of_old >= _SHARED * len(new.subject + old.subject)

    return any(same(new, old) for new, old in pairs)


def _with_clauses(text: str) -> list[str]:
    """A flourish after a comma must not dilute what comes before it."""
    found = words.sentences(text)
    return found + [
        part for each in found if ", " in each for part in each.split(", ") if part.count(" ") > 2
    ]


def _said(sentences: Sequence[str]) -> list[_Said]:
    return [
        _Said(
            sentence,
            tuple(dict.fromkeys(word for word in words.content(sentence) if words.term(word) not in _FRAME)),
            len(_AGAINST.findall(words.plain(sentence.partition(", ")[0]))) % 2 == 1,
        )
        for sentence in sentences
    ]
