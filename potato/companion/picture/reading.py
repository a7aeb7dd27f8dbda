"""From a remark to a trait and its polarity. The model and the embedder must both see it."""

import re
from collections.abc import Awaitable, Callable, Sequence

import numpy as np

from potato.companion.accrual.entries import Observation
from potato.companion.picture import vocabulary
from potato.companion.picture.asking import Asker
from potato.conversation import words
from potato.inference.embedder import Vectors
from potato.inference.sampling import Logits

# A pole's score is log(the model's odds for its words) + COSINE_WEIGHT * (the cosine to its nearest example).
COSINE_WEIGHT = 8.0
LEAST_SCORE, LEAST_ODDS = 1.0, 0.15
PLAIN_SCORE = 2.0  # from which a remark is about the trait, and not about a pastime
LEAST_INTEREST, LEAST_UNLISTED = 0.25, 0.4  # the model's odds
LEAST_NAME_COSINE = 0.15  # between a remark and what the model names in it

_DISLIKE = re.compile(
    r"\b(hate|loathe|detest|dislike|can not (stand|bear)|(gone|went) (right |completely )?off|lost (all )?interest"
    r"|(sick|tired|bored) (of|with)|fed up with|bores me|(given|gave|giving) up|quit|never (want to )?\w+ again"
    r"|(not|never|no longer) (really |much )?(like|liked|enjoy|love|care for|into|keen|interested|a fan))\b"
)
# The model says these of anybody.
_IDLE_WORDS = (
    "none practical responsible conscientious tired busy hungry sick ill normal rude critical judgmental"
    " passionate enthusiastic avid loves enjoys likes hates food eating work working sleep sleeping shopping"
    " nature people life"
)


class Reader:
    def __init__(self, asker: Asker, embed: Callable[[Sequence[str]], Awaitable[Vectors]]) -> None:
        self._asker, self._embed = asker, embed
        self._poles = vocabulary.poles()
        self._tokens = [asker.tokens(pole.words) for pole in self._poles]
        self._known = asker.tokens(
            [*_IDLE_WORDS.split(), *(word for pole in self._poles for word in pole.words)]
        )
        self._examples: dict[int, Vectors] = {}

    async def read(self, remark: str) -> Observation | None:
        [meaning] = await self._embed([remark])
        odds = await self._asker.odds(remark, "Trait:")
        score, listed = await self._listed(meaning, odds)
        if score >= PLAIN_SCORE:
            return listed
        return await self._interest(remark, meaning) or listed or await self._unlisted(remark, meaning, odds)

    async def _listed(self, meaning: Vectors, odds: Logits) -> tuple[float, Observation | None]:
        scores = {}
        for at, pole in enumerate(self._poles):
            if (chance := float(odds[self._tokens[at]].sum())) >= LEAST_ODDS:
                if at not in self._examples:
                    self._examples[at] = await self._embed([*pole.examples, f"I am {pole.text}."])
                scores[pole] = float(np.log(chance) + COSINE_WEIGHT * (self._examples[at] @ meaning).max())
        if not scores or scores[best := max(scores, key=scores.__getitem__)] < LEAST_SCORE:
            return 0.0, None
        return scores[best], Observation(best.dimension, "trait", best.key, best.polarity, best.text)

    async def _interest(self, remark: str, meaning: Vectors) -> Observation | None:
        # The model all but never volunteers a dislike, so code looks for the words.
        if not (dislikes := bool(_DISLIKE.search(words.plain(remark)))):
            odds = await self._asker.odds(remark, "Interest:")
            if 1 - odds[self._asker.tokens(["none"])].sum() < LEAST_INTEREST:
                return None
        name = await self._asker.name(remark, "Interest: hates" if dislikes else "Interest: loves")
        if (vector := await self._borne_out(name, meaning)) is None:
            return None
        listed = vocabulary.interest_named(name)
        subject = listed or name
        text, key = f"{'not ' * dislikes}keen on {subject}", " ".join(map(words.term, subject.split()))
        return Observation(
            "feelings", "interest", key, -1 if dislikes else 1, text, subject, b"" if listed else vector
        )

    async def _unlisted(self, remark: str, meaning: Vectors, odds: Logits) -> Observation | None:
        if odds.max() < LEAST_UNLISTED or odds.argmax() in self._known:
            return None
        name = await self._asker.name(remark, "Trait:")
        if (vector := await self._borne_out(name, meaning)) is None:
            return None
        return Observation("personality", "unlisted", words.term(name), 1, name, name, vector)

    async def _borne_out(self, name: str, meaning: Vectors) -> bytes | None:
        """The vector of a name that says something, and is near enough to the remark."""
        if not name or set(name.split()) & set(_IDLE_WORDS.split()):
            return None
        [vector] = await self._embed([name])
        return bytes(vector.tobytes()) if vector @ meaning >= LEAST_NAME_COSINE else None
