"""The KV cache of the prompt's fixed start, kept on disk so that a boot does not evaluate it again."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from potato.core.timekeeper import DAY_S

_PATTERN = "prefix-*"


class PrefixFile:
    """Its name holds the model that made it, the lived time at which it was written, and its checksum."""

    def __init__(self, folder: Path, identity: str, lived: Callable[[], float]) -> None:
        self._stem = f"prefix-{hashlib.sha256(os.fsencode(identity)).hexdigest()[:16]}"
        self._lived = lived
        self.folder = folder
        self.draft = folder / f"{self._stem}.draft"

    def sound(self) -> Path | None:
        """The file, unless it is damaged: llama.cpp aborts the process on one that is."""
        with suppress(OSError):
            if (path := self._find()) and path.stem.endswith(checksum(path)):
                return path
            self.erase()
        return None

    def may_write(self) -> bool:
        """At most daily: it is large, and SD cards wear."""
        last = self._find()
        return last is None or abs(self._lived() - int(last.stem.split("-")[2])) >= DAY_S

    def committer(self) -> Callable[[], None]:
        """A call that blocks until the draft is safely on the card, and has taken the place of any other."""
        lived_s = int(self._lived())

        def commit() -> None:
            with suppress(FileNotFoundError):  # it was erased meanwhile
                with self.draft.open("rb") as file:
                    os.fsync(file.fileno())
                path = self.draft.replace(self.folder / f"{self._stem}-{lived_s}-{checksum(self.draft)}.kv")
                for other in set(self.folder.glob(_PATTERN)) - {path}:
                    other.unlink()

        return commit

    def erase(self) -> None:
        for file in self.folder.glob(_PATTERN):
            file.unlink(missing_ok=True)

    def _find(self) -> Path | None:
        return next(self.folder.glob(f"{self._stem}-*.kv"), None)


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha1").hexdigest()[:16]
