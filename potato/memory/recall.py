"""Recall by meaning and keywords, helped by neighbouring turns, links and time words."""

from collections.abc import Iterable
from dataclasses import dataclass

import apsw
import numpy as np

from potato.memory import fears, vectors
from potato.memory.candidates import Candidates
from potato.memory.cues import Cue
from potato.memory.memories import Kind, Memory
from potato.memory.ranking import Ranking

SEEDS = 20  # how many of the best matches bring their neighbours in
CLOSE_CUE = 0.5


@dataclass(frozen=True)
class Recalled:
    memory: Memory
    score: float  # ranks the results of one query
    cosine: float  # with the query; 0 while the memory has no vector
    relevance: float  # 0 to 1, comparable between queries


def recall(db: apsw.Connection, cue: Cue, vector: vectors.Vector, k: int, floor: float) -> list[Recalled]:
    with db:  # one lock for hundreds of small reads
        shortlist = vectors.Sketches(db).shortlist(vector, max(k, vectors.SHORTLIST))
        best = best_of(db, Candidates(db, cue, vector, shortlist, k), k, floor)
    return best


def best_of(db: apsw.Connection, found: Candidates, k: int, floor: float) -> list[Recalled]:
    if not found.memories:
        return []
    alone = Ranking(found)
    found.widen(alone.memories[at].id for at in np.argsort(-alone.scores(in_context=False))[:SEEDS])

    ranking = Ranking(found)
    scores, relevance = ranking.scores(in_context=True), ranking.relevance()
    at_rest = _traumas_at_rest(db, ranking.memories)
    best: list[Recalled] = []
    for at in np.argsort(scores, kind="stable")[::-1]:  # of two that tie, the newer
        memory = ranking.memories[at]
        if len(best) < k and relevance[at] >= (max(floor, CLOSE_CUE) if memory.id in at_rest else floor):
            best.append(Recalled(memory, float(scores[at]), float(ranking.cosine[at]), float(relevance[at])))
    return best


def _traumas_at_rest(db: apsw.Connection, among: Iterable[Memory]) -> set[int]:
    """The episodes of traumas that therapy has brought to their floor. Only a close cue brings those up."""
    return {
        memory.id
        for memory in among
        if memory.kind is Kind.EPISODE and memory.floor
        for fear in fears.behind(db, [memory.id])
        if fear.weight <= fear.floor
    }
