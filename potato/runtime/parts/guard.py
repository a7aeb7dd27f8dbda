"""The guard that every change to who Potato is must pass."""

from potato.core.events import Reverted
from potato.core.protocols import Ruling, Verdict
from potato.runtime.part import Part


class Guard(Part):
    async def check(self, text: str) -> Ruling:
        from potato.character.guard import rules

        barred = await self.robot.store.read(lambda db: db.execute("SELECT text FROM barred").fetchall())
        if (text,) in barred:
            return Ruling(Verdict.BLOCKED, "The owner reverted something like it.")
        if ruling := rules.by_wording(text):
            return ruling
        if not self.robot.models.judges.trusts("breaks_core"):
            return Ruling(Verdict.HELD, "This model is not trusted to judge it.")
        if (await self.robot.models.judges.ask("breaks_core", text)).verdict:
            return Ruling(Verdict.HELD, "The judge has a doubt.")
        return Ruling(Verdict.ALLOWED, "It touches no core trait.")

    async def bar(self, text: str, memory_id: int | None = None) -> None:
        """Block this and its like from now on. `memory_id` is the person's words that it holds, if any."""
        await self.robot.store.write(
            lambda tx: tx.db.execute("INSERT INTO barred VALUES (NULL, ?, ?)", (text, memory_id)).close()
        )
        self.robot.bus.publish(Reverted(text))
