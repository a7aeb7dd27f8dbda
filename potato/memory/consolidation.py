"""Sleep's linking of new memories to earlier ones on the same subject."""

import apsw

from potato.memory import memories, vectors
from potato.memory.memories import Edge, Kind, Memory
from potato.memory.transaction import Transaction, saved_in

SAVED_KEY = "consolidated"  # the id of the last memory that has been linked
SAME_SUBJECT = 0.6
MOST_LINKS = 3
BATCH = 8  # memories a transaction, so that a fright's write never waits long


def unlinked(db: apsw.Connection) -> list[Memory]:
    return memories.select(db, "WHERE id > ? ORDER BY id LIMIT ?", saved_in(db, SAVED_KEY, 0), BATCH)


def link_next(tx: Transaction) -> None:
    if not (batch := unlinked(tx.db)):
        return
    sketches, linked = vectors.Sketches(tx.db), 0
    # A dream is not evidence of anything, and episodes are already linked by their fear.
    for memory_id, vector in vectors.read(
        tx.db, [m.id for m in batch if m.kind is Kind.CONVERSATION]
    ).items():
        near = vectors.cosines(tx.db, vector, sketches.shortlist(vector, 20))
        close = [other for other, cosine in near.items() if other < memory_id and cosine >= SAME_SUBJECT]
        told = [memory.id for memory in memories.by_id(tx.db, close) if memory.kind is Kind.CONVERSATION]
        for other in sorted(told, key=near.__getitem__)[-MOST_LINKS:]:
            memories.link(tx.db, other, memory_id, Edge.RELATED)
            linked += 1
    if linked:
        tx.record("consolidation", "linked", edges=linked)
    tx.save(SAVED_KEY, batch[-1].id)
