"""A piece of evidence, as a report quotes it."""

from collections.abc import Mapping
from dataclasses import dataclass
from textwrap import shorten
from typing import Self

from potato.conversation.turns import Turn
from potato.memory.ledger import Entry
from potato.memory.memories import Memory

MOST_CHARS = 240


@dataclass(frozen=True)
class Row:
    table: str
    id: int | str
    text: str

    @classmethod
    def of_entry(cls, entry: Entry) -> Self:
        detail = (f"{key}={_plainly(value)}" for key, value in entry.detail.items() if value != [])
        return cls(
            "ledger", entry.id, shorten(" ".join([entry.mechanism, entry.effect, *detail]), MOST_CHARS)
        )

    @classmethod
    def of_memory(cls, memory: Memory) -> Self:
        cut = "…" * (len(memory.text) > MOST_CHARS)
        return cls("memories", memory.id, " ".join(memory.text[:MOST_CHARS].split()) + cut)

    @classmethod
    def of_reply(cls, turn: Turn) -> Self:
        return cls("replies", turn.memory_id, turn.reply)

    @classmethod
    def of_counts(cls, mechanism: str, counts: Mapping[str, int]) -> Self:
        return cls("counters", mechanism, ", ".join(f"{k} {n:,}" for k, n in counts.items()) or "none")


def _plainly(value: object) -> str:
    if isinstance(value, list):
        return ",".join(":".join(map(str, each)) if isinstance(each, list) else str(each) for each in value)
    return str(round(value, 3) if isinstance(value, float) else value)
