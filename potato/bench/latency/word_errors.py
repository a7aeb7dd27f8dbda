"""Word error rates, and recordings to measure them on."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path

from potato.core.errors import BadInput

# Spellings of one spoken word. Neither transcriber is wrong to choose either.
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_SAME = {str(n): word for n, word in enumerate(_NUMBERS.split())} | {"mr": "mister", "dr": "doctor"}


def _words(text: str) -> list[str]:
    words = re.findall(r"[\w']+", text.lower())
    return [re.sub(r"(?<=\w\w)our(?=s?$|ite)", "or", _SAME.get(word, word)) for word in words]


def _edits(said: Sequence[str], heard: Sequence[str]) -> int:
    row = list(range(len(heard) + 1))
    for count, word in enumerate(said, 1):
        above, row = row, [count]
        for at, other in enumerate(heard):
            row.append(min(above[at] + (word != other), above[at + 1] + 1, row[at] + 1))
    return row[-1]


def error_rate(pairs: Sequence[tuple[str, str]]) -> float:
    """Words changed, lost or added, over words said. Each pair is what was said and what was heard."""
    edits = sum(_edits(_words(said), _words(heard)) for said, heard in pairs)
    return round(edits / max(1, sum(len(_words(said)) for said, _ in pairs)), 4)


def recordings(folder: Path) -> dict[Path, str]:
    """From the folder's transcripts.tsv: a file's name, a tab, and what is said in it."""
    index = folder / "transcripts.tsv"
    hint = "Each line is a WAV file's name, a tab, and its words. Save it as UTF-8."
    try:
        lines = index.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeDecodeError) as error:
        raise BadInput(f"{index} cannot be read: {error}", hint) from error
    rows = ([cell.strip() for cell in row] for row in csv.reader(lines, delimiter="\t"))
    found = {folder / row[0]: " ".join(row[1:]) for row in rows if row and row[0].lower().endswith(".wav")}
    if not any(found.values()):
        raise BadInput(f"{index} gives the words of no WAV file.", hint)
    if missing := [path.name for path in found if not path.is_file()]:
        raise BadInput(f"{index} names {missing[0]}, which is not in that folder.", hint)
    return found
