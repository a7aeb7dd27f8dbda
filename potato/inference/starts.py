"""The KV caches of job prompts' constant starts, kept on disk so that switching between jobs is cheap."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from potato.inference.chat import Tokens
from potato.inference.prefix_file import checksum

MOST_FILES = 20  # about 35 MB each for the standard model


class Starts:
    """A file's name holds a hash of the weights and tokens, and its checksum. Processes share the folder."""

    def __init__(self, folder: Path, identity: str) -> None:
        self._folder, self._identity = folder, identity

    def sound(self, tokens: Tokens) -> Path | None:
        """The file for these tokens, unless it is damaged: llama.cpp aborts the process on one that is."""
        for path in self._folder.glob(f"{self._key(tokens)}-*.kv"):
            with suppress(OSError):
                if path.stem.endswith(checksum(path)):
                    with suppress(OSError):  # a read-only folder still serves
                        os.utime(path)
                    return path
                path.unlink()
        return None

    def draft(self, tokens: Tokens) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        return self._folder / f"{self._key(tokens)}.{os.getpid()}.draft"

    def commit(self, draft: Path) -> None:
        """Name a finished draft, and drop the files longest unused. A power cut only spoils the checksum."""
        draft.replace(self._folder / f"{draft.name.partition('.')[0]}-{checksum(draft)}.kv")
        with suppress(FileNotFoundError):  # another process is tidying too
            for old in sorted(self._folder.iterdir(), key=lambda file: file.stat().st_mtime_ns)[:-MOST_FILES]:
                old.unlink()

    def _key(self, tokens: Tokens) -> str:
        return hashlib.sha256(os.fsencode(f"{self._identity} {list(tokens)}")).hexdigest()[:20]
