"""What must hold in any life, watched from outside the mechanisms that see to it."""

import json

import apsw

from potato.core.events import Announced, Replied
from potato.memory import memories
from potato.rig.player import Rig

_UNDER_FLOOR = """SELECT 'fear ' || id FROM fears WHERE weight < floor - 1e-9
    UNION ALL SELECT 'memory ' || id FROM memories WHERE importance < floor - 1e-9"""
_NOT_SAID = """SELECT 'fact ' || facts.id FROM facts JOIN memories ON memories.id = memory_id
    WHERE kind != 'conversation'"""
_LIVED = "SELECT id FROM memories WHERE id > ? AND kind IN ('conversation', 'episode', 'dream')"
_LOST = """SELECT 'memory ' || seen.value FROM json_each(?) AS seen
    WHERE seen.value NOT IN (SELECT id FROM memories) AND seen.value NOT IN (
        SELECT erased.value FROM ledger, json_each(detail, '$.memories') AS erased
        WHERE mechanism = 'forgetting' AND effect = 'erased'
    )"""


class Invariants:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._starred: list[str] = []
        self._seen = [0]  # the ids of memories that have been in the store
        rig.robot.watchers.on(Replied, lambda event: self._hear(event.reply))
        rig.robot.watchers.on(Announced, lambda event: self._hear(event.text))
        rig.after_words = self._note_memories

    async def broken(self) -> dict[str, list[str]]:
        """Each invariant, with whatever breaks it."""
        cap, seen = self._rig.robot.config.memory.cap, json.dumps(self._seen[1:])

        def look(db: apsw.Connection) -> dict[str, list[str]]:
            pruning = memories.total(db) >= cap  # which leaves no ids in the ledger
            return {
                "no weight under its floor": [each for (each,) in db.execute(_UNDER_FLOOR)],
                "no dream among the facts": [each for (each,) in db.execute(_NOT_SAID)],
                "no lost memory": [] if pruning else [each for (each,) in db.execute(_LOST, (seen,))],
            }

        await self._note_memories()
        return {"no asterisk spoken": list(self._starred), **await self._rig.robot.store.read(look)}

    def _hear(self, text: str) -> None:
        if "*" in text:
            self._starred.append(text)

    async def _note_memories(self) -> None:
        newest = max(self._seen)
        self._seen += await self._rig.robot.store.read(
            lambda db: [n for (n,) in db.execute(_LIVED, (newest,))]
        )
