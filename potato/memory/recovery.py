"""Putting another file in the store's place: a backup, or nothing."""

import itertools
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path

from potato.core.config.memory import BackupConfig
from potato.core.errors import PotatoError
from potato.core.paths import Paths
from potato.memory import backups, connection
from potato.memory.backups import Backup, Reason
from potato.memory.connection import DiskFull

SAVED_KEY = "recovery"  # {"problem", "restored", "told"} of the last time that the store was found damaged
HINT = "`potato backup --list` shows the backups. If this happens again, replace the SD card."


def known_backups(paths: Paths, config: BackupConfig) -> list[Backup]:
    return backups.listed([paths.backups, *([Path(config.folder)] if config.folder else [])], paths.agent)


def set_aside(paths: Paths) -> list[Path]:
    """The damaged stores that were kept, and their logs."""
    return sorted(paths.state.glob("damaged-*"))


def staging(paths: Paths) -> AbstractContextManager[Path]:
    return backups.draft(paths.state / "store.partial")


def stage_empty(staged: Path) -> None:
    with closing(connection.connect(staged)) as db:
        connection.migrate(db, 0)


def swap_in(staged: Path, paths: Paths) -> None:
    """The store must be closed. Its log goes first, or SQLite would replay it into the new file."""
    for suffix in ("-wal", "-shm"):
        Path(f"{paths.store}{suffix}").unlink(missing_ok=True)
    backups.install(staged, paths.store)


def recover(paths: Paths, config: BackupConfig) -> tuple[str, bool]:
    """Replace a damaged, closed store. Returns what to tell the owner, and whether a backup was found."""
    # An undo holds what the owner chose to leave behind, so it is the last resort.
    for backup in sorted(known_backups(paths, config), key=lambda each: each.reason is Reason.UNDO):
        try:
            with staging(paths) as staged:
                backups.stage(backup.path, staged)
                return f"{_replace(staged, paths)}, and the backup {backup.path.name} restored.", True
        except DiskFull:
            raise
        except PotatoError:
            continue
    with staging(paths) as staged:
        stage_empty(staged)
        return f"{_replace(staged, paths)}. There was no sound backup, so the memory starts empty.", False


def _replace(staged: Path, paths: Paths) -> str:
    names = (paths.state / f"damaged-{number}.db" for number in itertools.count(1))
    aside = next(path for path in names if not path.exists())
    # A second name, not a move: a power cut here must never leave Potato with no store and no sign of harm.
    aside.hardlink_to(paths.store)
    with suppress(FileNotFoundError):
        Path(f"{paths.store}-wal").replace(f"{aside}-wal")
    swap_in(staged, paths)
    return f"The store was damaged. It was set aside as {aside}"
