"""Backup files: naming, verifying, copying and rotating them."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path

import apsw

from potato.core.errors import PotatoError
from potato.core.paths import Paths
from potato.memory import connection
from potato.memory.connection import Damaged, explained


class Reason(StrEnum):
    NIGHTLY = "nightly"
    MANUAL = "manual"
    UNDO = "undo"  # of a restore or a reset


_NAME = re.compile(rf"(.+)\.(\d+)\.([\dT-]+|undated)\.({'|'.join(Reason)})\.([0-9a-f]{{8}})\.db")


@dataclass(frozen=True)
class Backup:
    path: Path
    number: int  # gives the order, since the date may be unknown or wrong
    date: str
    reason: Reason


def listed(folders: Iterable[Path], agent: str) -> list[Backup]:
    """Newest first. A folder that cannot be reached has none."""
    found = []
    for folder in folders:
        with suppress(OSError):
            for path in folder.iterdir():
                if (name := _NAME.fullmatch(path.name)) and name[1] == agent:
                    found.append(Backup(path, int(name[2]), name[3], Reason(name[4])))
    return sorted(found, key=lambda backup: -backup.number)


def discard(path: Path) -> None:
    for suffix in ("", "-wal", "-shm", "-journal"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def begin_draft(path: Path) -> None:
    with explained(path):
        discard(path)  # a power cut may have left one
        path.touch(0o600)


@contextmanager
def draft(path: Path) -> Iterator[Path]:
    """An empty private file, removed on the way out unless it has been renamed."""
    begin_draft(path)
    with explained(path):
        try:
            yield path
        finally:
            discard(path)


def install(finished: Path, path: Path) -> None:
    """Rename, so that after a power cut `path` is either what it was or the whole new file."""
    _sync(finished)
    finished.replace(path)
    _sync(path.parent)


def seal(copy: Path, paths: Paths, number: int, now: datetime | None, reason: Reason) -> Backup:
    """Verify a copy of the store, and only then give it a backup's name, which ends in its checksum."""
    with explained(copy), closing(connection.connect(copy)) as db:
        db.pragma("synchronous", "off")
        db.pragma("journal_mode", "off")  # one plain file, which can be read on any stick
        connection.check(db, copy, thorough=True)
    date = f"{now:%Y-%m-%dT%H%M}" if now else "undated"
    with explained(copy):
        paths.backups.mkdir(0o700, exist_ok=True)
        path = paths.backups / f"{paths.agent}.{number:05d}.{date}.{reason}.{_checksum(copy)}.db"
        install(copy, path)
    return Backup(path, number, date, reason)


def copy_to(backup: Backup, folder: Path, agent: str) -> Path:
    if not folder.is_dir():
        raise PotatoError(f"There is no folder {folder}.", "Plug the stick in, or change backup.folder.")
    with draft(folder / f".{agent}.partial") as copy:
        shutil.copyfile(backup.path, copy)
        _sync(copy)
        if _checksum(copy) not in backup.path.name:
            raise Damaged(f"The copy in {folder} does not read back as it was written.", "Try another stick.")
        install(copy, folder / backup.path.name)
    return folder / backup.path.name


def rotate(folder: Path, agent: str, reason: Reason, keep: int) -> None:
    """Each reason is counted apart, so that nightly backups never push out one that the owner took."""
    with explained(folder):
        for backup in [each for each in listed([folder], agent) if each.reason is reason][keep:]:
            backup.path.unlink()


def stage(source: Path, staged: Path) -> None:
    """Copy a backup to `staged`, and make sure that the copy is a sound store that this version can use."""
    for suffix in ("", "-wal"):  # a store that was copied by hand may have its last commits beside it
        if not suffix or Path(f"{source}{suffix}").exists():
            shutil.copyfile(f"{source}{suffix}", f"{staged}{suffix}")
    name = _NAME.fullmatch(source.name)
    altered = name is not None and _checksum(staged) != name[5]
    with explained(source), closing(connection.connect(staged)) as db:
        version = connection.known_version(db, source)
        if altered:
            raise apsw.CorruptError("its checksum is not the one in its name")
        if not version or not db.table_exists("main", "ledger"):
            raise Damaged(f"{source} is not a backup of Potato.", "`potato backup --list` shows the backups.")
        connection.check(db, source, thorough=True)
        connection.migrate(db, version)


def holding(paths: Iterable[Path], uids: Iterable[str]) -> list[Path]:
    """Which of these files hold any of these memories. One that cannot be read may, and so is named."""
    wanted = [(uid,) for uid in uids]

    def holds(path: Path) -> bool:
        flags = apsw.SQLITE_OPEN_READONLY | apsw.SQLITE_OPEN_URI
        with suppress(apsw.Error), closing(apsw.Connection(f"{path.as_uri()}?immutable=1", flags)) as db:
            return bool(db.executemany("SELECT 1 FROM memories WHERE uid = ?", wanted).fetchall())
        return True

    return [path for path in paths if holds(path)]


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:8]


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
