"""One identity's SQLite file, behind the one thread that uses it."""

import json
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any, TypeVar

import apsw

from potato.core.clock import Clock
from potato.core.config import Config
from potato.core.errors import PotatoError
from potato.core.paths import Paths
from potato.core.timekeeper import DAY_S, Checkpoint, Timekeeper
from potato.core.workers import Worker
from potato.memory import connection
from potato.memory.connection import explained
from potato.memory.transaction import Transaction as Transaction

T = TypeVar("T")
Counts = Counter[tuple[int, str, str]]  # by lived day, mechanism and reason


class Store:
    """Its methods belong to the loop. The functions that they are given run on the store's thread."""

    _db: apsw.Connection

    def __init__(self, paths: Paths, time: Timekeeper, clock: Clock, config: Config) -> None:
        self.paths = paths
        self._time = time
        self._worker = Worker("store", clock, depth=256)
        self._saved: dict[str, str] = {}
        self._counts: Counts = Counter()
        self._unwritten_counts: Counts = Counter()  # the thread's
        self._closed = False

    @classmethod
    async def open(cls, paths: Paths, time: Timekeeper, clock: Clock, config: Config) -> "Store":
        store = cls(paths, time, clock, config)
        try:
            await store._worker.run(store._open)
        except BaseException:
            store._worker.close()
            raise
        time.resume(Checkpoint(**store.saved("clock", {})))
        return store

    async def read(self, query: Callable[[apsw.Connection], T]) -> T:
        """`query` must return its rows, not a cursor."""

        def run() -> T:
            with explained(self.paths.store):
                return query(self._db)

        return await self._worker.run(run)

    async def write(self, change: Callable[[Transaction], T]) -> T:
        """One transaction, on the disk by the time this returns. It is made even if the caller is cancelled."""
        clock, counts = self._time.checkpoint(), self._counts
        done = self._worker.run(self._commit, change, clock, self._time.wall(), counts)
        self._counts = Counter()
        return await done

    def saved(self, key: str, default: Any = None) -> Any:
        """The value last committed by `Transaction.save`."""
        value = self._saved.get(key)
        return default if value is None else json.loads(value)

    def count(self, mechanism: str, reason: str) -> None:
        """Note a chance or a no-op. It reaches the disk with the next write."""
        self._counts[int(self._time.lived() // DAY_S), mechanism, reason] += 1

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        try:
            if self._counts:
                with suppress(PotatoError):
                    await self.write(lambda tx: None)
            await self.read(lambda db: db.close(force=True))
        finally:
            self._worker.close()

    def _open(self) -> None:
        path = self.paths.store
        with explained(path):
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            self._db = connection.open_file(path)
            try:
                connection.migrate(self._db, connection.known_version(self._db, path))
                self._saved = dict(self._db.execute("SELECT key, value FROM saved"))
            except BaseException:
                self._db.close()
                raise

    def _commit(
        self, change: Callable[[Transaction], T], clock: Checkpoint, wall_s: float | None, counts: Counts
    ) -> T:
        self._unwritten_counts.update(counts)
        tx = Transaction(self._db, clock.lived_s, wall_s)
        with explained(self.paths.store):
            self._db.execute("BEGIN IMMEDIATE")
            try:
                result = change(tx)
                tx.save("clock", asdict(clock))
                self._db.executemany(
                    "INSERT INTO counters VALUES (?, ?, ?, ?)"
                    " ON CONFLICT DO UPDATE SET count = count + excluded.count",
                    [(*key, count) for key, count in self._unwritten_counts.items()],
                )
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")
        self._unwritten_counts.clear()
        self._saved.update(tx.changed)
        return result
