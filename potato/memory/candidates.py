"""Gathering the hundred or two memories that could answer a cue, and how each matches it by itself."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

import apsw
import numpy as np
from numpy.typing import NDArray

from potato.memory import memories, vectors
from potato.memory.cues import Cue, Period
from potato.memory.memories import OF_CHARACTER, WITHHELD, Edge, Memory
from potato.memory.wording import Wording, wording_of

Floats = NDArray[np.float64]
TOO_COMMON = 5000  # a word in more memories than this says little, and takes long to read
BY_MEANING = 60
BY_KEYWORDS = 40
BY_DATE = 100


@dataclass(frozen=True)
class Keyword:
    rarity: float  # its inverse document frequency
    holders: NDArray[np.int64]  # the ids of the memories that have it, in order


class Candidates:
    def __init__(
        self, db: apsw.Connection, cue: Cue, vector: vectors.Vector, shortlist: Iterable[int], k: int
    ) -> None:
        self.cue = cue
        self.memories: dict[int, Memory] = {}
        self.wordings: dict[int, Wording] = {}
        self.cosines = vectors.cosines(db, vector, shortlist)
        self.links: list[tuple[int, int, Edge]] = []  # from a seed to another candidate
        self._db = db
        self._vector = vector
        self.keywords = _keywords(db, cue.keywords)
        nearest = sorted(self.cosines, key=self.cosines.__getitem__)[-max(k, BY_MEANING) :]
        self._add({*nearest, *self._best_by_keywords(), *(_dated(db, cue.period) if cue.period else ())})

    def widen(self, seeds: Iterable[int]) -> None:
        """Take in the turns around these, and what is linked to them either way."""
        seeds = list(seeds)
        rows = self._db.execute(
            """SELECT value, later, kind FROM json_each(?1) CROSS JOIN edges ON earlier = value
            WHERE kind != ?2
            UNION SELECT value, earlier, kind FROM json_each(?1) CROSS JOIN edges ON later = value
            WHERE kind != ?2 LIMIT 100""",
            (json.dumps(seeds), Edge.SOURCE.value),
        )
        linked = [(seed, other, Edge(kind)) for seed, other, kind in rows]
        around = {seed + step for seed in seeds for step in (-1, 1, 2)}
        self._add(around | {other for _, other, _ in linked})
        self.links = [(seed, other, edge) for seed, other, edge in linked if other in self.memories]

    def _add(self, ids: set[int]) -> None:
        new = ids - self.memories.keys()
        for memory in memories.by_id(self._db, new):
            if memory.kind not in OF_CHARACTER or memory.importance > WITHHELD:
                self.memories[memory.id], self.wordings[memory.id] = memory, wording_of(memory.text)
        self.cosines |= vectors.cosines(self._db, self._vector, new - self.cosines.keys())

    def _best_by_keywords(self) -> list[int]:
        if not self.keywords:
            return []
        ids, places = np.unique(np.concatenate([word.holders for word in self.keywords]), return_inverse=True)
        rarities = np.concatenate([np.full(len(word.holders), word.rarity) for word in self.keywords])
        best = np.argsort(np.bincount(places, rarities), kind="stable")[-BY_KEYWORDS:]
        return [int(memory_id) for memory_id in ids[best]]


def _keywords(db: apsw.Connection, words: Iterable[str]) -> list[Keyword]:
    first, last = db.execute("SELECT (SELECT min(id) FROM memories), (SELECT max(id) FROM memories)").get
    size = 1 + (last or 0) - (first or 0)  # near enough to a count, which would read the whole table
    found = []
    for word in words:
        listed = db.execute(
            "SELECT group_concat(rowid) FROM (SELECT rowid FROM keywords(?) LIMIT ?)",
            (f'"{word}"', TOO_COMMON),
        ).get
        holders = np.sort(np.fromstring(listed or "", np.int64, sep=","))
        if len(holders) < TOO_COMMON:
            found.append(Keyword(float(np.log((size + 1) / (len(holders) + 0.5))), holders))
    return found


def _dated(db: apsw.Connection, period: Period) -> list[int]:
    latest = "SELECT id FROM memories WHERE {0} BETWEEN ? AND ? ORDER BY {0} DESC LIMIT ?"
    rows = list(db.execute(latest.format("lived_s"), (*period.lived_s, BY_DATE)))
    if period.wall_s:
        rows += db.execute(latest.format("wall_s"), (*period.wall_s, BY_DATE))
    return [memory_id for (memory_id,) in rows]
