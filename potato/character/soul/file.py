"""SOUL.md, which mirrors the store and is never read back as an instruction."""

import hashlib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from potato.character.soul.amendments import Amendment
from potato.character.traits import Trait
from potato.memory import backups
from potato.memory.connection import explained

MOST_CHARS = 1 << 20  # a longer file is not Potato's, whatever else it holds
_ABSENT = "absent"  # in place of a digest


@dataclass(frozen=True)
class Meddling:
    kept_as: Path | None  # None where the file was deleted

    @property
    def event(self) -> str:
        return "file edited" if self.kept_as else "file deleted"

    @property
    def account(self) -> str:
        if self.kept_as is None:
            return "SOUL.md had been deleted. It was written again from the store."
        return (
            f"SOUL.md had been edited. The edit was not obeyed: it is kept as {self.kept_as.name}, and the"
            " file was written again. To change the character, edit [persona] in the config."
        )


def render(name: str, applied: Sequence[Amendment]) -> str:
    lines = [
        f"# The soul of {name}",
        "",
        f"{name} writes this file. An edit is set aside, and changes nothing: use `potato soul` instead.",
        "",
        "## Core traits",
        "",
        f"Whatever else changes, {name} is:",
        "",
        *(f"- {trait}" for trait in Trait),
        "",
        "## Amendments",
        "",
        *([f"{each.id}. {each.text}" for each in applied] or ["None so far."]),
    ]
    return "\n".join(lines) + "\n"


def kept_edits(path: Path) -> list[Path]:
    return sorted(path.parent.glob(f"{path.stem}.edited-*{path.suffix}"))


def mirror(path: Path, text: str) -> Meddling | None:
    """Make the file say `text`, setting aside whatever somebody else put there."""
    # The digest of what Potato wrote is kept outside the store, which a restore or a reset replaces.
    record = path.with_name(f".{path.name}.written")
    with explained(path):
        ours = record.read_text("ascii", errors="replace").split() if record.exists() else []
        wanted, found = _digest(text), _digest_of(path)
        meddling = None
        if found is None and ours and _ABSENT not in ours:
            meddling = Meddling(None)
        elif found not in (None, wanted, *ours):
            names = (path.with_stem(f"{path.stem}.edited-{number}") for number in count(1))
            meddling = Meddling(path.rename(next(name for name in names if not name.exists())))
        if found != wanted:
            _write(record, f"{wanted} {_ABSENT if meddling or not found else found}")  # for a power cut here
            _write(path, text)
        if found != wanted or ours != [wanted]:
            _write(record, wanted)
    return meddling


def _digest_of(path: Path) -> str | None:
    if not path.is_file():
        return "no plain file" if path.exists() else None
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return _digest(file.read(MOST_CHARS))


def _digest(text: str) -> str:
    """Of the words alone, since an editor may change the space between them merely by saving."""
    return hashlib.sha256(" ".join(unicodedata.normalize("NFC", text).split()).encode()).hexdigest()


def _write(path: Path, text: str) -> None:
    with backups.draft(path.with_name(f".{path.name.lstrip('.')}.draft")) as draft:
        draft.write_text(text, encoding="utf-8")
        backups.install(draft, path)
