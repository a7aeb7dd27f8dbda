"""Which of a person's words the picture has still to read."""

from dataclasses import asdict, dataclass

import apsw

from potato.companion.accrual.testimony import is_testimony
from potato.companion.picture.sifting import about_the_speaker
from potato.core.timekeeper import DAY_S
from potato.memory import memories
from potato.memory.memories import Memory
from potato.memory.transaction import Transaction, saved_in

SAVED_KEY = "picture.read"
MOST_A_DAY = 150  # about four minutes of the model
LONGEST_BACKLOG = 500  # of an import, or of a store that is older than the picture


@dataclass(frozen=True)
class Bookmark:
    memory_id: int = 0
    day: int = 0
    readings: int = 0  # on that day

    def wait_s(self, lived_s: float) -> float:
        return (self.day + 1) * DAY_S - lived_s if self.readings >= MOST_A_DAY else 0.0


def next_remark(db: apsw.Connection) -> tuple[Memory, str] | None:
    """The oldest that is worth the model's time."""
    unread = "WHERE id > ? ORDER BY id DESC LIMIT ?"
    for memory in reversed(memories.select(db, unread, _bookmark(db).memory_id, LONGEST_BACKLOG)):
        if is_testimony(db, memory) and (remark := about_the_speaker(memory.text)):
            return memory, remark
    return None


def mark(tx: Transaction, memory_id: int) -> None:
    last, day = _bookmark(tx.db), int(tx.lived_s // DAY_S)
    tx.save(SAVED_KEY, asdict(Bookmark(memory_id, day, 1 + (last.readings if last.day == day else 0))))


def _bookmark(db: apsw.Connection) -> Bookmark:
    return Bookmark(**saved_in(db, SAVED_KEY, {}))
