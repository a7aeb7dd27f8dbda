"""The format. One JSON object a line: a heading, the fears, then the memories from the oldest."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from potato.core.config.section import Section
from potato.core.errors import BadInput
from potato.core.feelings import Threat
from potato.core.protocols import MAX_MESSAGE_CHARS
from potato.core.validation import checked
from potato.memory.memories import Edge, Kind

MAX_LINE_CHARS = 1 << 20
MAX_FILE_BYTES = 256 << 20


def _time(value: object) -> datetime:
    with suppress(ValueError):
        if 1900 <= (time := datetime.fromisoformat(str(value).strip())).year < 2200:
            return time
    raise ValueError("write it year first, as in 2027-03-01 09:00")


def _words(text: str) -> str:
    if not text.replace("\0", "").strip():
        raise ValueError("it has no words")
    return text


Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0, le=2**31)]
Seconds = Annotated[float, Field(ge=-1e11, le=1e11)]
Time = Annotated[datetime, BeforeValidator(_time)]
Name = Annotated[str, Field(max_length=100)]
Text = Annotated[str, Field(max_length=MAX_MESSAGE_CHARS * 2)]


class Heading(Section):
    type: Literal["export"] = "export"
    format: Literal[1] = 1
    lived_s: Seconds
    time: Time | None = None


class FearLine(Section):
    type: Literal["fear"] = "fear"
    threat: Threat
    fear_at_encoding: Share
    peak: Share
    weight: Share
    exposures: Count
    trauma: bool
    floor: Share
    highest_floor: Share
    exposed_lived_s: Seconds | None = None

    @model_validator(mode="after")
    def _keeps_its_floor(self) -> Self:
        if self.trauma != (self.floor > 0) or self.floor > min(self.weight, self.highest_floor):
            raise ValueError("a trauma, and only a trauma, has a floor, which is at most its weight")
        return self


class FactRow(Section):
    id: Count  # only so that `built_on` can point at it
    built_on: Count | None = None
    slot: Text
    value: Text
    denied: bool
    statement: Text
    quote: Text
    replaces: Text | None = None
    terms: Text


class DreamRow(Section):
    score: Share
    judged_by: Name
    nightmare: bool
    residue: Share


class MemoryLine(Section):
    type: Literal["memory"] = "memory"
    text: Annotated[str, Field(max_length=MAX_MESSAGE_CHARS), AfterValidator(_words)]
    uid: Name | None = None
    kind: Kind = Kind.CONVERSATION
    speaker: Name = ""
    time: Time | None = None
    lived_s: Seconds | None = None
    fear: Share = 0.0
    importance: Share | None = None
    accesses: Count = 0
    threat: Threat | None = None  # of an episode
    dream: DreamRow | None = None
    links: list[tuple[Edge, Name]] = Field(default_factory=list)  # to the uids of earlier memories
    facts: list[FactRow] | None = None  # left out, they are learnt from the text


Line = Heading | FearLine | MemoryLine
_TYPES: dict[str, type[Line]] = {"export": Heading, "fear": FearLine, "memory": MemoryLine}


def read(path: Path) -> Iterator[tuple[str, Line]]:
    """Each line, after the words that name it in an error."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise BadInput(f"{path} is larger than {MAX_FILE_BYTES >> 20} MB.", "Split it between lines.")
        line = None
        with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
            for number, raw in enumerate(iter(partial(file.readline, MAX_LINE_CHARS), ""), 1):
                where = f"{path}, line {number}"
                if (parsed := _parse(raw, where)) is not None:
                    yield where, (line := parsed)
        if line is None:
            raise BadInput(f"{path} is empty.", "Give a file that `potato memory export` wrote.")
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.", "Check the path.") from None


def _parse(raw: str, where: str) -> Line | None:
    hint = 'Each line must be one object, such as {"text": "I like tea."}. Nothing was imported.'
    if len(raw) == MAX_LINE_CHARS:
        raise BadInput(f"{where} is longer than {MAX_LINE_CHARS >> 20} MB.", hint)
    try:
        if not raw.strip():
            return None
        data = json.loads(raw.strip().encode())  # which fails on a byte that was not UTF-8
    except UnicodeError:
        raise BadInput(f"{where} is not UTF-8 text.", "Save the file as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise BadInput(f"{where} is not JSON: {error.msg} (column {error.colno}).", hint) from None
    except (RecursionError, ValueError):
        raise BadInput(f"{where} is nested too deeply, or has too long a number.", hint) from None
    if not isinstance(data, dict):
        raise BadInput(f"{where} is not a JSON object.", hint)
    if (model := _TYPES.get(str(data.get("type", "memory")))) is None:
        raise BadInput(f"{where}: type cannot be {data['type']!r:.40}.", f"Use one of: {', '.join(_TYPES)}.")
    line: Line = checked(model, data, where)
    return line
