"""Opening a store's file, bringing its tables up to date, and putting SQLite's failures into words."""

import errno
import importlib.util
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import apsw

from potato.core.errors import PotatoError

MIGRATIONS = Path(__file__).with_name("migrations")
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_NO_ROOM_SQLITE = (apsw.SQLITE_FULL, apsw.SQLITE_IOERR_WRITE, apsw.SQLITE_IOERR_SHMSIZE)


class DiskFull(PotatoError):
    """Nothing was written, and what was there is whole."""


class Damaged(PotatoError):
    """A file is not a sound store."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn what SQLite and the system raise about `path` into errors that an owner can act on."""
    try:
        yield
    except (apsw.CorruptError, apsw.NotADBError) as error:
        raise Damaged(f"{path} is damaged ({error}).", "`potato backup --list` shows the backups.") from error
    except apsw.BusyError as error:
        raise PotatoError(f"Another program has locked {path}.", "Close it, then try again.") from error
    except (apsw.FullError, apsw.IOError, apsw.CantOpenError, apsw.ReadOnlyError, OSError) as error:
        if getattr(error, "errno", 0) in _NO_ROOM or getattr(error, "extendedresult", 0) in _NO_ROOM_SQLITE:
            raise DiskFull(
                f"The disk that holds {path.parent} is full or takes no writes, so this was not saved.",
                "Free some space and try again. Nothing saved earlier is lost.",
            ) from error
        raise PotatoError(
            f"Cannot use {path}: {getattr(error, 'strerror', None) or error}.",
            "Check who owns it, and that its disk is mounted, writable and not full.",
        ) from error


def vector_extension() -> Path:
    # Found without importing sqlite_vec, which would import numpy.
    package = importlib.util.find_spec("sqlite_vec")
    return Path(package.origin if package and package.origin else "sqlite_vec/missing").with_name("vec0")


def connect(path: Path) -> apsw.Connection:
    """A connection that has not yet read or changed anything."""
    db = apsw.Connection(str(path), flags=apsw.SQLITE_OPEN_READWRITE)
    try:
        db.enable_load_extension(True)
        db.load_extension(str(vector_extension()))
        db.enable_load_extension(False)
    except apsw.ExtensionLoadingError as error:
        db.close()
        raise PotatoError(
            f"The sqlite-vec extension does not load, so Potato cannot use its memory: {error}",
            "Reinstall it with `pip install --force-reinstall sqlite-vec`. It needs a 64-bit system.",
        ) from error
    db.set_busy_timeout(2000)
    return db


def abandon(db: apsw.Connection) -> None:
    """Close without folding the log into the file, so that both stay as they were found."""
    log = Path(db.filename_wal)
    if log.exists() and log.stat().st_size:
        db.config(apsw.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1)
    db.close(force=True)


def migrations() -> dict[int, Path]:
    return {int(path.name[:4]): path for path in sorted(MIGRATIONS.glob("[0-9]*.sql"))}


def known_version(db: apsw.Connection, path: Path) -> int:
    """The number of the last migration applied. A newer Potato's file is refused, and left as it is."""
    version: int = db.pragma("user_version")
    if version > (newest := max(migrations())):
        raise PotatoError(
            f"{path} is from a newer version of Potato (format {version}; this one knows {newest}).",
            "It has not been touched. Update Potato to use it.",
        )
    return version


def check(db: apsw.Connection, path: Path, *, thorough: bool) -> None:
    """Read every page. A thorough check also compares each index with its table."""
    with explained(path):
        try:
            verdict = db.pragma("integrity_check" if thorough else "quick_check", 1)
        except (apsw.SQLError, UnicodeDecodeError) as error:  # a virtual table found its own rows garbled
            verdict = str(error)
        if verdict != "ok":
            raise apsw.CorruptError(verdict.splitlines()[-1])


def open_file(path: Path) -> apsw.Connection:
    """A connection that can read the store, even on a full disk."""
    db = connect(path)
    try:
        db.pragma("user_version")
    except apsw.IOError:
        # A full disk has no room for the log's shared index. A sole user can keep that in memory.
        db.close()
        db = connect(path)
        db.execute("PRAGMA locking_mode = EXCLUSIVE").fetchall()
    except apsw.Error:
        abandon(db)
        raise
    return db


def migrate(db: apsw.Connection, version: int) -> None:
    """Set the connection up for use, and apply in one transaction the migrations after `version`."""
    db.pragma("journal_mode", "wal")
    db.pragma("synchronous", "full")
    db.pragma("journal_size_limit", 4 << 20)
    db.pragma("cache_size", -12_000)  # in KiB: room for the sketches of a full store, which each recall reads
    db.pragma("secure_delete", True)
    db.pragma("foreign_keys", True)
    db.pragma("temp_store", "memory")  # or sorted words could spill into a file that erasing never sees
    with suppress(
        apsw.FullError, apsw.IOError
    ):  # a power cut may have caught `forget` before it emptied the log
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    with db:
        for number, script in migrations().items():
            if number > version:
                db.execute(script.read_text(encoding="utf-8")).fetchall()
                db.pragma("user_version", number)
