"""What a night has to work on, found apart from the steps that do the work, so that a dead one shows."""

import apsw
import numpy as np

from potato.memory import consolidation, importance, memories, vectors
from potato.memory.memories import Kind
from potato.memory.transaction import saved_in

LATEST = 50
PLAINLY_ALIKE = consolidation.SAME_SUBJECT + 0.1


def tonight(db: apsw.Connection) -> list[str]:
    """The mechanisms that have a chance, as the ledger names them."""
    vivid = memories.select(db, "WHERE importance > ? AND importance > floor LIMIT 1", importance.BACKGROUND)
    chances = {"forgetting": bool(vivid), "consolidation": _any_alike(db)}
    return [name for name, arose in chances.items() if arose]


def _any_alike(db: apsw.Connection) -> bool:
    """Whether something said since the last sleep is like something said before it."""
    said = vectors.read(db, sorted(memory.id for memory in memories.latest(db, LATEST, Kind.CONVERSATION)))
    if not said:
        return False
    matrix, fresh = np.array([*said.values()]), np.array([*said]) > saved_in(db, consolidation.SAVED_KEY, 0)
    return bool((np.tril(matrix @ matrix.T, -1)[fresh] >= PLAINLY_ALIKE).any())
