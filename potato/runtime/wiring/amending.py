"""The wiring of an amendment: the guard, the model, the owner, the store and SOUL.md."""

from __future__ import annotations

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from potato.character.biases import log, schedule
from potato.character.biases.bias import Status as BiasStatus
from potato.character.soul import amendments, evolution, file, telling
from potato.character.soul.amendments import Amendment, Status
from potato.core.errors import BadInput, PotatoError
from potato.core.events import StandingChanged
from potato.memory.memories import Memory
from potato.memory.transaction import Transaction

if TYPE_CHECKING:
    from potato.character.soul.clusters import Cluster
    from potato.runtime.robot import Robot

MEDDLING_KEY = "soul.meddling"  # what was done to SOUL.md, until the owner has been told


class Amending:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._reverting = asyncio.Lock()

    def wait_s(self, _: float | None) -> float:
        stirred_s = self._robot.store.saved(schedule.STIRRED_KEY)
        return schedule.next_beat_s(stirred_s, schedule.EVOLUTION_BEATS) - self._robot.time.lived()

    async def evolve(self) -> None:
        from potato.character.soul import clusters, proposing

        robot = self._robot
        robot.store.count("soul", "chance")
        if robot.llm:
            await robot.memory.embed_waiting()
            ripe = [
                c for c in await robot.store.read(proposing.gathering) if c.momentum >= clusters.FIRES_FROM
            ]
            for cluster in ripe[:1]:  # the next may say the same, which shows once this one is staged
                await self._propose(cluster)
            robot.store.count("soul", "ran")
            if not ripe:
                robot.store.count("soul", "nothing ripe")
        else:
            ripe = []
            robot.store.count("soul", "no model")
        await robot.store.write(lambda tx: tx.save(schedule.STIRRED_KEY, tx.lived_s if ripe[1:] else None))

    async def news(self) -> tuple[str, int | None] | None:
        """What the owner has yet to hear, and which amendment it tells of."""
        await self.mirror()
        if meddling := self._robot.store.saved(MEDDLING_KEY):
            return telling.file_news(deleted=meddling["deleted"]), None
        staged = await self._robot.store.read(partial(amendments.every, status=Status.STAGED))
        return (telling.notice(staged[0], hold=self._must_wait(staged[0])), staged[0].id) if staged else None

    def note_if_heard(self, tx: Transaction, memory_id: int, news: str, amendment_id: int | None) -> bool:
        """Returns whether the turn told the owner of an amendment."""
        spoken = tx.db.execute("SELECT reply FROM turns WHERE memory_id = ?", (memory_id,)).get
        if not telling.was_heard(news, spoken or ""):
            return False
        if amendment_id is None:
            tx.save(MEDDLING_KEY, None)
        elif amendment := amendments.by_id(tx.db, amendment_id):
            amendments.told(tx, amendment.id, news, hold=self._must_wait(amendment))
        return amendment_id is not None

    async def answer(self, *, keep: bool) -> str:
        """Act on the owner's spoken word about the amendment that they last heard of."""
        told = [each for each in await self._robot.store.read(amendments.every) if each.told]
        held = [each for each in told if each.status is Status.HELD]
        if keep and held:
            await self.approve(held[-1].id)
            return "Thank you. It's part of me now."
        if not told or not told[-1].stands:  # said twice, it must not go on to the one before
            return "There's no change waiting for your word."
        if keep:
            return "It's part of me already."
        await self.revert(told[-1].id)
        return "Undone, and it won't come back."

    async def approve(self, amendment_id: int) -> None:
        amendment = await self._standing(amendment_id)
        notice = telling.notice(amendment, hold=True)
        await self._robot.store.write(lambda tx: amendments.approve(tx, amendment.id, notice))
        await self.changed(urgent=True)

    async def revert(self, amendment_id: int) -> list[Memory]:
        """Returns the memories that went with it."""
        async with self._reverting:
            erased = await self._revert(await self._standing(amendment_id))
        await self.drop_the_barred()
        return erased

    async def drop_the_barred(self) -> None:
        """No bias or amendment may go on saying what the owner has reverted, here or elsewhere."""
        store, is_barred = self._robot.store, self._robot.guard.is_barred
        ruled_out = (BiasStatus.REVERTED, BiasStatus.BLOCKED)
        async with self._reverting:
            biases = [bias for bias in await store.read(log.every) if bias.status not in ruled_out]
            barred = {bias.id for bias in biases if await is_barred(bias.description)}
            for amendment in await store.read(amendments.every):
                by_bias = not barred.isdisjoint(bias.id for bias in amendment.biases)
                if amendment.stands and (by_bias or await is_barred(amendment.text)):
                    await self._revert(amendment)
            if barred:
                await store.write(lambda tx: log.set_status(tx, barred, BiasStatus.REVERTED))

    async def resume(self) -> None:
        """Finish a revert that a power cut or the end of a command broke off."""
        for amendment in await self._robot.store.read(partial(amendments.every, status=Status.REVERTED)):
            await self._wipe(amendment)
        await self.mirror()
        if self._robot.llm:  # or the embedder would be loaded unasked
            await self.drop_the_barred()

    async def changed(self, *, urgent: bool) -> None:
        self._robot.bus.publish(StandingChanged(urgent))
        await self.mirror()

    async def mirror(self) -> None:
        """Bring SOUL.md up to date. Failing to is a fault, and stops nothing else."""
        robot = self._robot
        path, name = robot.paths.soul, robot.config.persona.name
        try:
            if meddling := await robot.store.read(
                lambda db: file.mirror(path, file.render(name, amendments.every(db, Status.APPLIED)))
            ):
                await robot.store.write(partial(_note_meddling, meddling=meddling))
        except PotatoError as error:
            robot.faults.report_error("soul file", error)
        else:
            robot.faults.clear("soul file")

    async def _propose(self, cluster: Cluster) -> None:
        from potato.character.soul import proposing, wording
        from potato.conversation.drift import SentenceCheck

        robot = self._robot

        async def write(attempt: int) -> str:
            return await wording.write(await robot.models.llm(), cluster, attempt)

        check = SentenceCheck(taboo=robot.config.persona.taboo)
        proposal = await proposing.propose(cluster, robot.guard.check, write, check)
        await robot.store.write(lambda tx: proposing.keep(tx, proposal))
        robot.memory.embed_soon()

    def _must_wait(self, amendment: Amendment) -> bool:
        return bool(amendment.doubt) or self._robot.config.soul.ask_first

    async def _standing(self, amendment_id: int) -> Amendment:
        amendment = await self._robot.store.read(lambda db: amendments.by_id(db, amendment_id))
        if amendment is None:
            raise BadInput(f"There is no amendment {amendment_id}.", "`potato soul show` gives the ids.")
        if not amendment.stands:
            raise BadInput(
                f"Amendment {amendment_id} was {amendment.status}, which is final.", "See `potato soul log`."
            )
        return amendment

    async def _revert(self, amendment: Amendment) -> list[Memory]:
        from potato.character.biases.merging import same_pull

        def revert(tx: Transaction) -> None:
            kin = [b.id for b in log.every(tx.db) if any(same_pull(b, its) for its in amendment.biases)]
            amendments.revert(tx, amendment, kin)

        await self._robot.store.write(revert)
        return await self._wipe(amendment)

    async def _wipe(self, amendment: Amendment) -> list[Memory]:
        """Its notice goes too, and every reply since it was staged, which the model would imitate."""
        if amendment.memory_id is None:
            return []
        self._robot.parts()  # on a stopped robot, a part that has not been made would not hear of it
        for bias in amendment.biases:
            await self._robot.guard.bar(bias.description, bias.id)
        return await self._robot.memory.forget([amendment.memory_id])


def _note_meddling(tx: Transaction, meddling: file.Meddling) -> None:
    evolution.add(tx, meddling.event, None, meddling.account)
    tx.save(MEDDLING_KEY, {"deleted": meddling.kept_as is None, "account": meddling.account})
