"""A curriculum: a text file with one message a line, under optional [headings]."""

import re
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from potato.core.errors import BadInput
from potato.core.protocols import MAX_MESSAGE_CHARS

MAX_BYTES, MAX_TURNS = 1_000_000, 1000
_SHIPPED = files("potato.character.beliefs") / "curricula"
_OTHER_FORMAT = re.compile(r"""[{}\]]|[\w-]+ *= *["'\[\d]|"\w+" *:|---$""")
_BULLET = re.compile(r"^([-*•]|\d{1,3}[.)])(\s+|$)")


@dataclass(frozen=True)
class Lesson:
    line: int
    heading: str
    text: str


def shipped() -> list[str]:
    return sorted(each.name.removesuffix(".txt") for each in _SHIPPED.iterdir())


def load(name: str) -> list[Lesson]:
    """`name` is a file's, or else a shipped curriculum's."""
    source = _SHIPPED / f"{name}.txt" if name in shipped() and not Path(name).is_file() else Path(name)
    try:
        with source.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise BadInput(f"{name} is larger than {MAX_BYTES / 1e6:g} MB.", "Is it the right file?")
        return parse(content.decode("utf-8-sig"), name)
    except OSError as error:
        hint = f"Give a file, or one of: {', '.join(shipped())}."
        raise BadInput(f"Cannot read {name}: {error.strerror}.", hint) from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise BadInput(f"{name}, line {line}: this is not UTF-8 text.", "Save it as UTF-8.") from None


def parse(text: str, name: str) -> list[Lesson]:
    lessons: list[Lesson] = []
    heading = ""
    for number, written in enumerate(re.split(r"\r\n?|\n", text), 1):
        line = written.strip()
        if not line or line.startswith("#"):
            continue
        if fault := _fault(line, len(lessons)):
            raise BadInput(f"{name}, line {number}: {fault[0]}.", fault[1])
        if line.startswith("["):
            heading = line[1:-1].strip()
        elif message := _BULLET.sub("", line):
            lessons.append(Lesson(number, heading, message))
    if not lessons:
        raise BadInput(f"{name} has no messages.", "Write one on each line.")
    return lessons


def _fault(line: str, turns: int) -> tuple[str, str] | None:
    if re.search(r"[\x00-\x08\x0e-\x1f]", line):
        return "it holds control characters", "Save it as plain UTF-8 text."
    if len(line) > MAX_MESSAGE_CHARS:
        return f"it has {len(line):,} characters, and the limit is {MAX_MESSAGE_CHARS:,}", "Split it up."
    if _OTHER_FORMAT.match(line) or line.startswith(("[[", "[{", '["')):
        return "this looks like JSON, TOML or YAML", "A curriculum is plain text, with one message a line."
    if line.startswith("["):
        whole = re.fullmatch(r"\[[^\[\]]+\]", line)
        return None if whole else ("this heading is broken", "Write it as [Name], on a line of its own.")
    if line.startswith("/"):
        return "slash commands work only in `potato chat`", "Remove it, or put # before it."
    return (
        (f"a curriculum may have {MAX_TURNS:,} turns at most", "Split it up.") if turns == MAX_TURNS else None
    )
