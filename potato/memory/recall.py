"""Recall by meaning and keywords."""

import re
from dataclasses import dataclass

import apsw

from potato.memory import memories, vectors
from potato.memory.memories import Memory


@dataclass(frozen=True)
class Recalled:
    memory: Memory
    score: float  # ranks the results of one query
    cosine: float  # with the query; 0 while the memory has no vector
    relevance: float  # 0 to 1, comparable between queries


def recall(db: apsw.Connection, text: str, vector: vectors.Vector, k: int, floor: float) -> list[Recalled]:
    words = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", text)[:32]) or '""'
    hits = dict(db.execute("SELECT rowid, -rank FROM keywords(?) ORDER BY rank LIMIT 50", (words,)))
    cosines = vectors.cosines(db, vector, {*vectors.Sketches(db).shortlist(vector), *hits})
    found = [
        Recalled(memory, cosine + 0.03 * hits.get(memory.id, 0.0), cosine, max(0.0, cosine))
        for memory in memories.by_id(db, {*cosines, *hits})
        for cosine in [cosines.get(memory.id, 0.0)]
    ]
    return sorted((each for each in found if each.relevance >= floor), key=lambda each: -each.score)[:k]
