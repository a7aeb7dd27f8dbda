"""From the store to lines."""

from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

import apsw

from potato.core.config.section import Section
from potato.memory import fears, memories
from potato.memory.archive.lines import DreamRow, FactRow, FearLine, Heading, Line, MemoryLine
from potato.memory.memories import Memory

Row = TypeVar("Row", bound=Section)
PAGE = 500


def opening(db: apsw.Connection, lived_s: float, wall_s: float | None) -> list[Line]:
    kept = FearLine.model_fields.keys()
    return [
        Heading(lived_s=lived_s, time=_time(wall_s)),
        *(
            FearLine(**{key: value for key, value in vars(fear).items() if key in kept})
            for fear in sorted(fears.every(db), key=lambda fear: fear.id)
        ),
    ]


def page(db: apsw.Connection, after_id: int) -> dict[int, MemoryLine]:
    """The next few memories, by id."""
    batch = memories.select(db, "WHERE id > ? ORDER BY id LIMIT ?", after_id, PAGE)
    return {memory.id: _line(db, memory) for memory in batch}


def append(path: Path, lines: Iterable[Line]) -> None:
    with path.open("a", encoding="utf-8") as file:
        file.writelines(f"{line.model_dump_json(exclude_none=True)}\n" for line in lines)


def _line(db: apsw.Connection, memory: Memory) -> MemoryLine:
    key = (memory.id,)
    links = db.execute("SELECT edges.kind, uid FROM edges JOIN memories ON id = earlier WHERE later = ?", key)
    return MemoryLine(
        text=memory.text,
        uid=memory.uid,
        kind=memory.kind,
        speaker=memory.speaker,
        time=_time(memory.wall_s),
        lived_s=memory.lived_s,
        fear=memory.fear,
        importance=memory.importance,
        accesses=memory.accesses,
        threat=db.execute(
            "SELECT threat FROM fears JOIN episodes ON id = fear_id WHERE memory_id = ?", key
        ).get,
        dream=next(iter(_rows(db, DreamRow, "dreams", memory.id)), None),
        links=list[Any](links),
        facts=_rows(db, FactRow, "facts", memory.id),
    )


def _rows(db: apsw.Connection, model: type[Row], table: str, memory_id: int) -> list[Row]:
    columns = model.model_fields
    rows = db.execute(
        f"SELECT {', '.join(columns)} FROM {table} WHERE memory_id = ? ORDER BY rowid", (memory_id,)
    )
    return [model(**dict(zip(columns, row, strict=True))) for row in rows]


def _time(wall_s: float | None) -> datetime | None:
    return None if wall_s is None else datetime.fromtimestamp(wall_s, UTC)
