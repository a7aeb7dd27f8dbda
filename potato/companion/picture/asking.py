"""What the model is asked about a remark. One reading of it gives the odds of every trait at once."""

import re
from collections.abc import Iterable
from contextlib import aclosing

import numpy as np

from potato.inference.chat import Message
from potato.inference.errand import shared_start
from potato.inference.llm import Llm
from potato.inference.sampling import Logits, Sampling

_TASK = (
    Message("system", "You are a psychologist."),
    Message(
        "user",
        "Name the personality trait or lasting interest that each remark reveals about its speaker, or none.",
    ),
)
_EXAMPLES = {
    "I let the others have the credit.": "Trait: modest",
    "I popped out for some stamps.": "Trait: none\nInterest: none",
    "I was out in my dinghy all weekend again.": "Interest: loves sailing",
    "I interrupted her and walked off.": "Trait: rude",
    "My uncle never stops boasting to me.": "Trait: none",
    "I had beans for tea, then a bath.": "Interest: none",
    "I'm sick of golf and have sold my clubs.": "Interest: hates golf",
    "I don't hold it against him.": "Trait: forgiving",
}
_OPENING = "".join(f"Remark: {remark}\n{answer}\n\n" for remark, answer in _EXAMPLES.items()) + "Remark: "
_NAME_TOKENS = 5


class Asker:
    def __init__(self, llm: Llm) -> None:
        self._llm = llm
        self._start = shared_start(self._prompt("a", ""), self._prompt("?", ""))

    def tokens(self, words: Iterable[str]) -> list[int]:
        """Those with which these words would begin an answer."""
        return sorted({self._llm.chat.tokens(f" {word}")[0] for word in words})

    async def odds(self, remark: str, lead: str) -> Logits:
        """The probability of each token after `lead`."""
        logits = await self._llm.logits(self._prompt(remark, lead), start=self._start)
        weights: Logits = np.exp(logits - logits.max())
        weights /= weights.sum()
        return weights

    async def name(self, remark: str, lead: str, banned: Iterable[int]) -> str:
        """The word or two that follow `lead`. Empty where the model writes anything else."""
        written, sampling = "", Sampling(_NAME_TOKENS, temperature=0, banned=frozenset(banned))
        pieces = self._llm.generate(self._prompt(remark, lead), sampling, job=True, start=self._start)
        async with aclosing(pieces):
            async for piece in pieces:
                if "\n" in (written := written + piece):
                    break
        name = re.fullmatch(r" ([a-z][a-z-]{2,20}(?: [a-z]{3,20})?)\s*", written.lower())
        return name[1] if name else ""

    def _prompt(self, remark: str, lead: str) -> list[int]:
        return self._llm.chat.prompt(_TASK, f"{_OPENING}{remark}\n{lead}")
