"""The KV cache of the prompt's fixed start, kept on disk so that a boot does not evaluate it again."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from potato.core.timekeeper import DAY_S

_PATTERN = "prefix-*"


def erase(folder: Path) -> None:
    for file in folder.glob(_PATTERN):
        file.unlink(missing_ok=True)


class PrefixFile:
    """Named for the model that made it and for the lived time at which it was written."""

    def __init__(self, folder: Path, model: Path, lived: Callable[[], float]) -> None:
        about = model.stat()
        identity = f"{model.resolve()} {about.st_size} {about.st_mtime_ns}"
        self._stem = f"prefix-{hashlib.sha256(os.fsencode(identity)).hexdigest()[:16]}"
        self._lived = lived
        self.folder = folder
        self.draft = folder / f"{self._stem}.draft"

    def find(self) -> Path | None:
        return next(self.folder.glob(f"{self._stem}-*.kv"), None)

    def next_path(self) -> Path | None:
        """Where to write now, or None within a day of the last time: it is large, and SD cards wear."""
        now_s, last = int(self._lived()), self.find()
        if last and abs(now_s - int(last.stem.rpartition("-")[2])) < DAY_S:
            return None
        return self.folder / f"{self._stem}-{now_s}.kv"

    def commit(self, path: Path) -> None:
        """Blocks until the draft is safely on the card, then puts it in place of any other."""
        with suppress(FileNotFoundError):  # it was erased meanwhile
            with self.draft.open("rb") as file:
                os.fsync(file.fileno())
            self.draft.replace(path)
        for other in self.folder.glob(_PATTERN):
            if other != path:
                other.unlink(missing_ok=True)
