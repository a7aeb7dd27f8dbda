"""Whether a sentence means what an assistant's do, by the embedder. It shares nothing with the patterns."""

from __future__ import annotations

import tomllib
from collections.abc import Awaitable, Callable, Sequence
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from potato.inference.embedder import Vectors

NEAREST = 2
LEAST_LIKENESS, LEAST_LEAD = 0.45, 0.10  # mean cosine to the nearest servile examples, and over a friend's


class Register:
    def __init__(self, embed: Callable[[Sequence[str]], Awaitable[Vectors]]) -> None:
        self._embed = embed
        self._poles: list[Vectors] = []

    async def servile(self, sentences: Sequence[str]) -> list[str]:
        if not sentences:
            return []
        if not self._poles:
            examples = tomllib.loads((files(__package__) / "register.toml").read_text("utf-8"))
            self._poles = [await self._embed(examples[pole]) for pole in ("assistant", "friend")]
        vectors = await self._embed(sentences)
        assistant, friend = (_likeness(vectors, pole) for pole in self._poles)
        found = (assistant >= LEAST_LIKENESS) & (assistant - friend >= LEAST_LEAD)
        return [sentence for sentence, is_servile in zip(sentences, found, strict=True) if is_servile]


def _likeness(vectors: Vectors, examples: Vectors) -> Vectors:
    cosines = vectors @ examples.T
    cosines.sort(axis=1)
    likeness: Vectors = cosines[:, -NEAREST:].mean(axis=1)
    return likeness
