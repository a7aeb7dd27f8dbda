"""Whose words count as evidence."""

import apsw

from potato.conversation.speakers import UNNAMED
from potato.memory.memories import Kind, Memory


def is_testimony(db: apsw.Connection, memory: Memory) -> bool:
    """Said to Potato by somebody it can name. Never a dream, nor what may have been the television."""
    overheard = db.execute("SELECT 1 FROM overheard WHERE memory_id = ?", (memory.id,)).get
    return memory.kind is Kind.CONVERSATION and memory.speaker != UNNAMED and not overheard
