"""How alike two texts are, by the embedder. A text is embedded once."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from potato.inference.embedder import Vectors

MOST_KEPT = 3000


class Meanings:
    def __init__(self, embed: Callable[[Sequence[str]], Awaitable[Vectors]]) -> None:
        self._embed = embed
        self._vectors: dict[str, Vectors] = {}

    async def of(self, texts: Iterable[str]) -> Callable[[str, str], float]:
        """The cosine of any two of these texts."""
        wanted = dict.fromkeys(texts)
        vectors = {text: self._vectors.pop(text) for text in wanted if text in self._vectors}
        try:
            if new := [text for text in wanted if text not in vectors]:
                vectors |= zip(new, await self._embed(new), strict=True)
        finally:
            self._vectors |= vectors
        while len(self._vectors) > MOST_KEPT:
            del self._vectors[next(iter(self._vectors))]
        return lambda one, other: float(vectors[one] @ vectors[other])
