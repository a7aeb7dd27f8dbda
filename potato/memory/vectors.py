"""The memories' vectors, and finding the nearest without reading them all.

Beside each vector is its sketch: one sign bit a dimension, a thirty-second of the size. A search ranks all
the sketches, then reads the real vectors of a shortlist alone.
"""

from collections.abc import Iterable, Sequence

import apsw
import numpy as np
from numpy.typing import NDArray

from potato.memory.transaction import Transaction, saved_in

Vector = NDArray[np.float32]  # of unit length, so a dot product is a cosine
SAVED_KEY = "embedder"
BLOCK = 64  # sketches a row: one page to write for a new memory, and few rows to read for a search
BY_BITS = 3000  # how many sketches are ranked again against the query's real values
SHORTLIST = 160
MOST_COPIES = 5  # "Where are my keys?", asked daily for a year, must leave room for the answer


def waiting(db: apsw.Connection, count: int) -> list[tuple[int, str]]:
    """The ids and texts of memories with no vector yet, newest first."""
    query = "SELECT id, text FROM unembedded CROSS JOIN memories USING (id) ORDER BY id DESC LIMIT ?"
    return [(memory_id, text) for memory_id, text in db.execute(query, (count,))]


def adopt(tx: Transaction, embedder: str, width: int) -> None:
    """Start again with this embedder, since no two agree on what a direction means."""
    if saved_in(tx.db, SAVED_KEY) == embedder:
        return
    # Reading one vector walks its chunk's pages from the start, so chunks are kept short.
    tx.db.execute(
        f"""DROP TABLE IF EXISTS vectors;
        CREATE VIRTUAL TABLE vectors USING vec0 (
            embedding float[{width:d}] distance_metric=cosine, chunk_size=8
        );
        DELETE FROM sketches;
        INSERT OR IGNORE INTO unembedded SELECT id FROM memories"""
    )
    tx.save(SAVED_KEY, embedder)
    tx.record("memory", "embedder_adopted", embedder=embedder)


def put(db: apsw.Connection, embedded: Sequence[tuple[int, str]], vectors: Iterable[Vector]) -> None:
    """Store the vectors of what `waiting` gave, unless a memory was erased or reworded meanwhile."""
    for (memory_id, text), vector in zip(embedded, vectors, strict=True):
        if db.execute("SELECT text FROM memories WHERE id = ?", (memory_id,)).get != text:
            continue
        db.execute("DELETE FROM vectors WHERE rowid = ?", (memory_id,))  # vec0 has no INSERT OR REPLACE
        db.execute("INSERT INTO vectors (rowid, embedding) VALUES (?, ?)", (memory_id, vector.tobytes()))
        db.execute("DELETE FROM unembedded WHERE id = ?", (memory_id,))
        _set_sketch(db, memory_id, _sketch(vector))


def remove(db: apsw.Connection, ids: Iterable[int]) -> None:
    for memory_id, vector in read(db, ids).items():
        db.execute("DELETE FROM vectors WHERE rowid = ?", (memory_id,))
        _set_sketch(db, memory_id, bytes(len(_sketch(vector))))


def read(db: apsw.Connection, ids: Iterable[int]) -> dict[int, Vector]:
    """The vectors of those that have one."""
    if saved_in(db, SAVED_KEY) is None:
        return {}
    rows = db.executemany("SELECT rowid, embedding FROM vectors WHERE rowid = ?", [(each,) for each in ids])
    return {memory_id: np.frombuffer(blob, np.float32) for memory_id, blob in rows}


def cosines(db: apsw.Connection, query: Vector, ids: Iterable[int]) -> dict[int, float]:
    found = read(db, sorted(ids))
    return dict(zip(found, (np.array([*found.values()]) @ query).tolist(), strict=True)) if found else {}


class Sketches:
    """Every sketch, read once for one or more searches."""

    def __init__(self, db: apsw.Connection) -> None:
        rows = list(db.execute("SELECT block, bits FROM sketches"))
        blocks = np.array([block for block, _ in rows], np.int64)
        self._ids = (blocks[:, None] * BLOCK + np.arange(BLOCK)).ravel()
        words = np.frombuffer(b"".join(bits for _, bits in rows), np.uint64)
        self._bits = words.reshape(len(self._ids), -1 if rows else 0)

    def shortlist(self, query: Vector, count: int = SHORTLIST) -> list[int]:
        """Ids among which the nearest vectors almost surely are."""
        ids, bits = self._ids, self._bits
        if len(ids) > BY_BITS:
            differing = np.zeros(len(ids), np.uint16)
            for column, word in zip(bits.T, np.frombuffer(_sketch(query), np.uint64), strict=True):
                differing += np.bitwise_count(column ^ word)
            nearest = np.argpartition(differing, BY_BITS)[:BY_BITS]
            ids, bits = ids[nearest], bits[nearest]
        taken = bits.any(axis=1)
        ids, bits = ids[taken], bits[taken]
        if len(ids) > count:
            signs = np.unpackbits(bits.view(np.uint8), axis=1, count=len(query))
            likeness = np.einsum("ij,j->i", signs, query)
            order = np.lexsort((ids, likeness))[::-1]
            ids, bits = ids[order], bits[order]
            surplus = np.flatnonzero((bits[MOST_COPIES:] == bits[:-MOST_COPIES]).all(axis=1)) + MOST_COPIES
            ids = np.delete(ids, surplus)[:count]
        return [int(memory_id) for memory_id in ids]


def _sketch(vector: Vector) -> bytes:
    bits = np.packbits(vector > 0).tobytes()
    return bits + bytes(-len(bits) % 8)


def _set_sketch(db: apsw.Connection, memory_id: int, sketch: bytes) -> None:
    block, slot = divmod(memory_id, BLOCK)
    stored = db.execute("SELECT bits FROM sketches WHERE block = ?", (block,)).get
    bits = bytearray(stored or BLOCK * len(sketch))
    bits[slot * len(sketch) : (slot + 1) * len(sketch)] = sketch
    if any(bits):
        db.execute("INSERT OR REPLACE INTO sketches VALUES (?, ?)", (block, bytes(bits)))
    else:
        db.execute("DELETE FROM sketches WHERE block = ?", (block,))
