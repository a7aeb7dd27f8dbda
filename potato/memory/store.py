"""One identity's SQLite file, behind the one thread that uses it."""

import json
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import apsw

from potato.core.clock import Clock
from potato.core.config import Config
from potato.core.errors import PotatoError
from potato.core.paths import Paths
from potato.core.timekeeper import DAY_S, Checkpoint, Timekeeper
from potato.core.workers import Worker
from potato.memory import backups, connection, recovery
from potato.memory.connection import Damaged, explained
from potato.memory.transaction import Transaction as Transaction

T = TypeVar("T")
Counts = Counter[tuple[int, str, str]]  # by lived day, mechanism and reason
log = logging.getLogger(__name__)

CHECKED_AT_OPEN_BYTES = 8 << 20  # start-up must not grow, so a larger store is checked by its nightly backup
PAGES_A_STEP = 512


class Replaced(PotatoError):
    """The call met damage. The store is now its last good backup."""


class Store:
    """Its methods belong to the loop. The functions that they are given run on the store's thread."""

    _db: apsw.Connection

    def __init__(self, paths: Paths, time: Timekeeper, clock: Clock, config: Config) -> None:
        self.on_replaced: Callable[[], object] = lambda: None
        self._paths = paths
        self._time = time
        self._config = config
        self._worker = Worker("store", clock, depth=256, patience_s=300)
        self._saved: dict[str, str] = {}
        self._counts: Counts = Counter()
        self._unwritten_counts: Counts = Counter()  # the thread's
        self._closed = False

    @classmethod
    async def open(cls, paths: Paths, time: Timekeeper, clock: Clock, config: Config) -> "Store":
        store = cls(paths, time, clock, config)
        try:
            await store._worker.run(store._open_or_recover, time.wall())
        except BaseException:
            store._worker.close()
            raise
        time.resume(Checkpoint(**store.saved("clock", {})))
        return store

    async def read(self, query: Callable[[apsw.Connection], T]) -> T:
        """`query` must return its rows, not a cursor."""
        return await self._run(lambda: query(self._db))

    async def write(self, change: Callable[[Transaction], T]) -> T:
        """One transaction, on the disk when this returns. It is made even if the caller is cancelled."""
        counts, self._counts = self._counts, Counter()
        return await self._run(
            partial(self._commit, change, self._time.checkpoint(), self._time.wall(), counts)
        )

    def saved(self, key: str, default: Any = None) -> Any:
        """The value last committed by `Transaction.save`."""
        value = self._saved.get(key)
        return default if value is None else json.loads(value)

    def count(self, mechanism: str, reason: str) -> None:
        """Note a chance or a no-op. It reaches the disk with the next write."""
        self._counts[int(self._time.lived() // DAY_S), mechanism, reason] += 1

    async def flush(self) -> None:
        """Write the counters, where there is room."""
        if self._counts or self._unwritten_counts:
            with suppress(PotatoError):
                await self.write(lambda tx: None)

    async def verify(self) -> None:
        """Read every page. Damage has the effect that it has on any other call."""
        await self.read(lambda db: connection.check(db, self._paths.store, thorough=True))

    async def copy_to(self, path: Path) -> None:
        """Copy into an empty file, in short steps so that a write never waits long. It does not sync."""

        def begin(db: apsw.Connection) -> apsw.Backup:
            copy.pragma("journal_mode", "off")
            copy.pragma("synchronous", "off")
            return copy.backup("main", db, "main")

        copy = await self._worker.run(apsw.Connection, str(path))
        try:
            copying = await self.read(begin)
            while not await self._run(partial(copying.step, PAGES_A_STEP)):
                pass
        finally:
            await self._worker.run(copy.close, force=True)

    async def replace(self, staged: Path) -> None:
        """Become the store at `staged`. Lived time never goes back, but an empty store is a new life."""

        def swap() -> None:
            self._db.close(force=True)
            try:
                recovery.swap_in(staged, self._paths)
            finally:
                self._open()

        await self._run(swap)
        self._counts.clear()
        clock = self.saved("clock", {})
        if not clock or clock["lived_s"] > self._time.lived():
            self._time.resume(Checkpoint(**clock))

    async def close(self) -> None:
        if not self._closed:
            self._closed = True
            try:
                await self.flush()
                await self._worker.run(lambda: self._db.close(force=True))
            finally:
                self._worker.close()

    async def _run(self, call: Callable[[], T]) -> T:
        try:
            return await self._worker.run(self._guarded, call, self._time.checkpoint(), self._time.wall())
        except Replaced:
            self.on_replaced()
            raise

    def _guarded(self, call: Callable[[], T], clock: Checkpoint, wall_s: float | None) -> T:
        try:
            with explained(self._paths.store):
                return call()
        except (Damaged, apsw.SQLError, UnicodeDecodeError):  # sqlite-vec reports a bad page as an SQL error
            # Going back to a backup loses up to a day, so be sure first.
            try:
                connection.check(self._db, self._paths.store, thorough=True)
            except Damaged:
                connection.abandon(self._db)
                raise Replaced(self._recover(clock, wall_s), recovery.HINT) from None
            raise

    def _open_or_recover(self, wall_s: float | None) -> None:
        try:
            self._open()
        except Damaged:
            log.warning("%s %s", self._recover(None, wall_s), recovery.HINT)

    def _open(self) -> None:
        path = self._paths.store
        with explained(path):
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            if not path.exists():
                path.touch(0o600)  # SQLite gives its log the same mode
            # Starting afresh in silence would rotate the old life's backups away within a week.
            if not (size := path.stat().st_size) and backups.listed([self._paths.backups], self._paths.agent):
                raise apsw.CorruptError("it is empty")
            self._db = connection.open_file(path)
            try:
                version = connection.known_version(self._db, path)
                if size <= CHECKED_AT_OPEN_BYTES:
                    connection.check(self._db, path, thorough=False)
                connection.migrate(self._db, version)
                self._saved = dict(self._db.execute("SELECT key, value FROM saved"))
            except BaseException:
                connection.abandon(self._db)
                raise

    def _recover(self, clock: Checkpoint | None, wall_s: float | None) -> str:
        try:
            problem, restored = recovery.recover(self._paths, self._config.backup)
        except PotatoError:
            self._db = connection.connect(self._paths.store)  # the next call that meets damage tries again
            raise
        self._open()

        def note(tx: Transaction) -> None:
            tx.save(recovery.SAVED_KEY, {"problem": problem, "restored": restored, "told": False})
            tx.record("store", "recovered", restored=restored)

        with suppress(PotatoError), explained(self._paths.store):
            self._commit(note, clock or Checkpoint(**self.saved("clock", {})), wall_s, Counter())
        return problem

    def _commit(
        self, change: Callable[[Transaction], T], clock: Checkpoint, wall_s: float | None, counts: Counts
    ) -> T:
        self._unwritten_counts.update(counts)
        tx = Transaction(self._db, clock.lived_s, wall_s)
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
