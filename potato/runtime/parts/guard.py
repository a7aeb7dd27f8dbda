"""The guard that every change to who Potato is must pass."""

from __future__ import annotations

from typing import TYPE_CHECKING

from potato.core.events import Forgotten, Reverted
from potato.core.protocols import Ruling, Verdict
from potato.runtime.part import Part

if TYPE_CHECKING:
    from potato.memory.transaction import Transaction
    from potato.runtime.robot import Robot

TASK = "breaks_core"
_SCORES_KEPT = 512


class Guard(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._scores: dict[str, float] = {}
        robot.bus.on(Forgotten, lambda _: self._scores.clear())

    async def check(self, text: str) -> Ruling:
        """Never raises: an error holds the change for the owner, as a doubt does."""
        store = self.robot.store
        store.count("guard", "chance")
        try:
            ruling = await self.consider(text)
        except Exception as error:
            self.robot.faults.report_error("guard", error)
            store.count("guard", "failed")
            return Ruling(Verdict.HELD, "The guard could not check it.")
        self.robot.faults.clear("guard")
        store.count("guard", "ran")
        store.count("guard", ruling.verdict.value)
        return ruling

    async def consider(self, text: str) -> Ruling:
        """What `check` would rule, for a text that no mechanism proposes."""
        from potato.character.guard import ruling

        if len(text) <= ruling.LONGEST_CHARS and await self.is_barred(text):
            return Ruling(Verdict.BLOCKED, "The owner reverted something like it.")
        return await ruling.rule(text, self.score if self.robot.models.judges.trusts(TASK) else None)

    async def score(self, text: str) -> float:
        """The judge's chance that it breaks a core trait."""
        judges = self.robot.models.judges
        if (score := self._scores.get(text)) is None:
            judgement = await judges.ask(TASK, text)
            score = judgement.score
            if len(self._scores) >= _SCORES_KEPT:
                self._scores.clear()
            if judgement.by == "model":  # the embedder's must not outlast the model's earning of trust
                self._scores[text] = score
        return score

    async def bar(self, text: str, memory_id: int | None = None) -> None:
        """Block this and its like from now on. `memory_id` is the person's words that it holds, if any."""

        def keep(tx: Transaction) -> None:
            query = "SELECT 1 FROM barred WHERE text = ? AND memory_id IS ?"
            if not tx.db.execute(query, (text, memory_id)).fetchall():
                tx.db.execute("INSERT INTO barred (text, memory_id) VALUES (?, ?)", (text, memory_id))
                tx.record("guard", "barred", id=tx.db.last_insert_rowid())

        await self.robot.store.write(keep)
        self.robot.parts()  # on a stopped robot, a part that has not been made would not hear of it
        self.robot.bus.publish(Reverted(text))

    async def is_barred(self, text: str) -> bool:
        barred = await self.robot.store.read(lambda db: db.execute("SELECT text FROM barred").fetchall())
        return any([await self.alike(text, str(reverted)) for (reverted,) in barred])

    async def alike(self, text: str, reverted: str) -> bool:
        from potato.character.guard import likeness

        return await likeness.alike(text, reverted, self.robot.models.embed)
