"""What an event says about Potato. The events are what it sensed, was told or said, never what it dreamt."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

import apsw

from potato.companion.accrual.entries import Observation
from potato.companion.accrual.testimony import is_testimony
from potato.companion.narrative import remarks
from potato.companion.narrative.forms import FORMS
from potato.core.feelings import Threat
from potato.memory import memories
from potato.memory.memories import Memory

_THREATS = {
    Threat.FALL: "a fall",
    Threat.SHAKING: "being shaken",
    Threat.TRAVEL: "being far from home",
    Threat.STRANGER: "a stranger",
    Threat.DARKNESS: "the dark",
}
_FEARS = _THREATS | {Threat.FALL: "falling", Threat.STRANGER: "strangers"}
# What happened, as the ledger has it, and the form and polarity that it is evidence for.
_DEEDS = {
    ("fear_memory", "encoded"): ("fright", 1),
    ("therapy", "recalled"): ("talked over", 1),
    ("replies", "recalled"): ("remembers", 1),
    ("replies", "abstained"): ("admits", 1),
    ("replies", "feeling"): ("open", 1),
    ("timers", "rang"): ("reminds", 1),
    ("timers", "rang late"): ("reminds", -1),
    ("forgetting", "erased"): ("erases", 1),
    ("facts", "learnt"): ("learns", 1),
    ("facts", "corrected"): ("corrected", 1),
}
_WORDS = ("memory", "remembered")
_LONGEST_BACKLOG = 5000  # ledger rows


@dataclass(frozen=True)
class Event:
    kind: tuple[str, str]  # the ledger's mechanism and effect
    threat: str
    memory: Memory | None
    lived_s: float
    wall_s: float | None

    @property
    def telling(self) -> bool:
        """Whether it is sure to say something. Plain words at an unknown hour may not."""
        return self.kind != _WORDS or self.wall_s is not None


def events(db: apsw.Connection, after_id: int, most: int) -> tuple[list[Event], int]:
    """Those among the ledger's next rows, and the id of the last row looked at."""
    newest = db.execute("SELECT coalesce(max(id), 0) FROM ledger").get
    after_id = max(after_id, newest - _LONGEST_BACKLOG)
    rows = db.execute(
        "SELECT mechanism, effect, detail ->> 'memory', coalesce(detail ->> 'threat', ''), lived_s, wall_s"
        " FROM ledger WHERE id > ? AND id <= ? ORDER BY id",
        (after_id, after_id + most),
    )
    found = []
    for mechanism, effect, source, threat, lived_s, wall_s in rows:
        if (kind := (mechanism, effect)) in _DEEDS or kind == _WORDS:
            memory = next(iter(memories.by_id(db, [source])), None) if source else None
            if not source or (memory and (kind != _WORDS or is_testimony(db, memory))):
                found.append(Event(kind, threat, memory, lived_s, wall_s))
    return found, min(newest, after_id + most)


def notice(event: Event, local: datetime | None) -> list[Observation]:
    """`local` is the time of the event, where that is known."""
    memory, found = event.memory, []
    for name, polarity, subject in _meanings(event, local):
        form = FORMS[name]
        person = memory.speaker if memory and form.private else ""
        text, key = form.sentence(person, polarity, [subject]), remarks.key(subject)
        found.append(
            Observation(
                *(form.chapter, name, key, polarity, text, subject),
                person=person,
                memory_id=memory.id if memory else None,
                lived_s=event.lived_s,
                wall_s=event.wall_s,
            )
        )
    return found


def _meanings(event: Event, local: datetime | None) -> Iterator[tuple[str, int, str]]:
    if deed := _DEEDS.get(event.kind):
        subjects = _THREATS if deed[0] == "fright" else _FEARS
        yield *deed, subjects[Threat(event.threat)] if event.threat else ""
    elif event.memory:
        yield from remarks.meanings(event.memory.text, event.memory.fear)
        if local:
            yield "talks at", 1, ("night", "morning", "afternoon", "evening")[(local.hour + 1) % 24 // 6]
