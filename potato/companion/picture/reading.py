"""From a remark to a trait and its polarity. The model and the embedder must both see it."""

import math
import re
from collections.abc import Awaitable, Callable, Sequence
from itertools import compress

from potato.companion.accrual.entries import START, Entry, Observation
from potato.companion.picture import vocabulary
from potato.companion.picture.asking import Asker
from potato.conversation import lexicon, words
from potato.inference.embedder import Vectors
from potato.inference.sampling import Logits

# A score is log(the model's odds) + COSINE_WEIGHT * the embedder's cosine. `bench traits --life tuning` is
# the life that these were fitted on.
COSINE_WEIGHT = 6.0
LEAST_SCORE, LEAST_ODDS = 0.1, 0.06
PLAIN_ODDS, PLAIN_SCORE = 0.6, 1.3  # from either, a remark is about the trait and not about a pastime
LEAST_INTEREST_ODDS, LEAST_UNLISTED_ODDS = 0.17, 0.4
LEAST_NAME_COSINE = 0.15
# An interest that the person has shown before needs less than a new one, or it would go by many names.
FAMILIAR_COSINE, FAMILIAR_ODDS = 0.25, 0.08
# Where a remark is this near to ordinary chatter, a trait must come within the margin of that.
ORDINARY_COSINE, ORDINARY_MARGIN = 0.55, 0.1

_DISLIKE = re.compile(
    r"\b(hate|loathe|detest|dislike|can not (stand|bear)|(gone|went) (right |completely )?off"
    r"|bores me|not one for"
    r"|(sick|tired|bored) (of|with)|fed up with|(given|gave|giving) up|quit|never (want to )?\w+ again"
    r"|lost (all )?interest|(not|never|no longer) (really |much )?(liked?|enjoy|love|into|keen|interested))\b"
)
_LIKE = re.compile(r"\b(i (really )?(love|like|enjoy|adore)|am (really )?(into|keen on)|favou?rite|hobby)\b")
_OF_NO_INTEREST = ("I had fish fingers for tea.", "I watched the news and went to bed.")
# The model says these of anybody. Kept from them, it says "birds" where it would have said "nature".
_VAGUE = (
    "none practical tired busy hungry sick ill normal rude critical judgmental passionate enthusiastic avid"
    " loves enjoys likes hates food eating work working sleep sleeping shopping nature natural outdoors"
    " outdoor wildlife people children life learning spending watching crafts crafting"
)


def _trait(pole: vocabulary.Pole) -> Observation:
    return Observation(pole.dimension, "trait", pole.key, pole.polarity, pole.text)


class Reader:
    def __init__(self, asker: Asker, embed: Callable[[Sequence[str]], Awaitable[Vectors]]) -> None:
        self._asker, self._embed = asker, embed
        self._poles = {pole: asker.tokens(pole.words) for pole in vocabulary.poles()}
        of_traits = [word for pole in self._poles for word in pole.words]
        self._no_interest = asker.tokens(["none", *of_traits])
        self._no_name = asker.tokens([*_VAGUE.split(), *of_traits, *lexicon.FUNCTION_WORDS])
        self._vectors: dict[tuple[str, ...], Vectors] = {}
        self._discerning: bool | None = None

    async def read(self, remark: str, earlier: Sequence[Entry] = ()) -> Observation | None:
        """`earlier` is the same person's picture, with what it has lately evicted."""
        [meaning] = await self._embed([remark])
        odds = await self._asker.odds(remark, "Trait:")
        ordinary = await self._cosine(meaning, vocabulary.ordinary())
        floor = ordinary - ORDINARY_MARGIN if ordinary >= ORDINARY_COSINE else LEAST_NAME_COSINE
        listed, is_plain = await self._listed(meaning, odds, floor)
        familiar = [
            entry.first.subject
            for entry in earlier
            if entry.first.form == "interest" and entry.first.polarity > 0
            if entry.confidence > START or not is_plain  # a plain trait yields only to one seen twice
        ]
        if again := await self._again(remark, meaning, familiar, floor):
            return again
        if is_plain:
            return listed
        return (
            await self._interest(remark, meaning, floor)
            or listed
            or await self._unlisted(remark, meaning, odds, floor)
        )

    async def _listed(self, meaning: Vectors, odds: Logits, floor: float) -> tuple[Observation | None, bool]:
        likely = []
        for pole, tokens in self._poles.items():
            if (chance := float(odds[tokens].sum())) >= LEAST_ODDS:
                cosine = await self._cosine(meaning, (*pole.examples, f"I am {pole.text}."))
                likely.append((math.log(chance) + COSINE_WEIGHT * cosine, chance, cosine, pole))
        if not likely:
            return None, False
        score, chance, cosine, best = max(likely, key=lambda each: each[0])
        if score < LEAST_SCORE or cosine < floor:
            return None, False
        return _trait(best), chance >= PLAIN_ODDS or score >= PLAIN_SCORE

    async def _interest(self, remark: str, meaning: Vectors, floor: float) -> Observation | None:
        # The model all but never volunteers a dislike, so code looks for the words.
        dislikes = bool(_DISLIKE.search(said := words.plain(remark)))
        if not dislikes and not (
            await self._sees_one(remark) if await self._discerns() else _LIKE.search(said)
        ):
            return None
        name = await self._asker.name(remark, f"Interest: {'hates' if dislikes else 'loves'}", self._no_name)
        return await self._keen_on(name, meaning, floor, dislikes=dislikes)

    async def _again(
        self, remark: str, meaning: Vectors, names: Sequence[str], floor: float
    ) -> Observation | None:
        if not names or _DISLIKE.search(words.plain(remark)) or not await self._discerns():
            return None
        near = list(compress(names, await self._embed(names) @ meaning >= FAMILIAR_COSINE))
        if not near or not await self._sees_one(remark):
            return None
        odds = await self._asker.odds(remark, "Interest: loves")
        chance, name = max((float(odds[self._asker.tokens([name])].sum()), name) for name in near)
        return await self._keen_on(name, meaning, floor, dislikes=False) if chance >= FAMILIAR_ODDS else None

    async def _keen_on(
        self, name: str, meaning: Vectors, floor: float, *, dislikes: bool
    ) -> Observation | None:
        if not (vector := await self._borne_out(name, meaning, floor)):
            return None
        if listed := vocabulary.interest_named(name):
            name, vector = listed, b""
        elif not dislikes and (pole := vocabulary.pole_named(name)):  # to love mornings is to rise early
            return _trait(pole)
        elif any(map(words.is_someone, name.split())):
            return None
        text, key = f"{'not ' * dislikes}keen on {name}", " ".join(map(words.term, name.split()))
        return Observation("feelings", "interest", key, -1 if dislikes else 1, text, name, vector)

    async def _sees_one(self, remark: str) -> bool:
        odds = await self._asker.odds(remark, "Interest:")
        return bool(1 - odds[self._no_interest].sum() >= LEAST_INTEREST_ODDS)

    async def _discerns(self) -> bool:
        """A small model finds an interest in anything, so it is trusted only with a liking that is stated."""
        if self._discerning is None:
            self._discerning = not any([await self._sees_one(remark) for remark in _OF_NO_INTEREST])
        return self._discerning

    async def _unlisted(
        self, remark: str, meaning: Vectors, odds: Logits, floor: float
    ) -> Observation | None:
        if odds.max() < LEAST_UNLISTED_ODDS or odds.argmax() in self._no_name or not await self._discerns():
            return None
        name = await self._asker.name(remark, "Trait:", self._no_name)
        if vocabulary.interest_named(name) or not (vector := await self._borne_out(name, meaning, floor)):
            return None
        return Observation("personality", "unlisted", words.term(name), 1, name, name, vector)

    async def _borne_out(self, name: str, meaning: Vectors, floor: float) -> bytes:
        """The name's vector, if that is near enough to the remark."""
        if not name:
            return b""
        [vector] = await self._embed([name])
        return bytes(vector.tobytes()) if vector @ meaning >= floor else b""

    async def _cosine(self, meaning: Vectors, examples: tuple[str, ...]) -> float:
        """To the nearest."""
        if examples not in self._vectors:
            self._vectors[examples] = await self._embed(examples)
        return float((self._vectors[examples] @ meaning).max())
