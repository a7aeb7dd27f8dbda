"""Remembering, recalling and forgetting."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from potato.core.errors import PotatoError
from potato.core.events import Forgotten, Remembered, Replied
from potato.core.protocols import Answer, Intent
from potato.memory import importance, ledger, memories
from potato.memory.connection import DiskFull
from potato.memory.transaction import Transaction
from potato.runtime.part import Part

if TYPE_CHECKING:
    from potato.memory.recall import Recalled
    from potato.runtime.robot import Robot

EMBED_BATCH = 32


class Memory(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._unembedded = asyncio.Event()
        self._embedding = asyncio.Lock()
        robot.bus.on(Replied, lambda _: self.embed_soon())

    async def start(self) -> None:
        self.robot.spawn(self._embed_in_background(), "embedding memories")

    def intents(self) -> Sequence[Intent]:
        return [self._asked_to_forget]

    async def remember(self, text: str, *, speaker: str = "") -> int:
        """Keep a person's words, and the facts in them. On the disk when this returns."""
        from potato.conversation import learning

        if speaker:
            await self.robot.company.reload()
            speaker = self.robot.company.roster.speaker(speaker)
        text, fear = memories.checked(text), self.robot.feeling.now().sensed_fear

        def keep(tx: Transaction) -> int:
            memory_id = memories.add(tx, text, speaker=speaker, fear=fear)
            learning.learn(tx, memory_id, text)
            return memory_id

        memory_id = await self.robot.store.write(keep)
        self.embed_soon()
        return memory_id

    async def recall(self, query: str, k: int = 3, *, floor: float | None = None) -> list[Recalled]:
        """The best `k` memories that reach the relevance floor. It counts none of them as accessed."""
        from potato.memory.cues import read_cue
        from potato.memory.recall import recall

        robot = self.robot
        least = robot.config.memory.relevance_floor if floor is None else floor
        with suppress(DiskFull):
            if not robot.live:
                await self.embed_waiting()
            elif await self._embed_batch() == EMBED_BATCH:  # a person does not wait for a whole import
                self.embed_soon()
        cue = await robot.store.read(
            partial(read_cue, query=query, lived_s=robot.time.lived(), now=robot.time.now())
        )
        [vector] = await robot.models.embed([cue.meaning])
        if not least and await robot.store.read(lambda db: bool(memories.latest(db, 1))):  # anything would do
            robot.store.count("recall", "chance")
        found = await robot.store.read(lambda db: recall(db, cue, vector, k, least))
        robot.store.count("recall", "found something" if found else "nothing relevant")
        return found

    async def touch(self, ids: Iterable[int]) -> None:
        """These reached a real reply. That revives them, and is therapy for any fear behind them."""
        if ids := list(ids):
            await self.robot.store.write(lambda tx: importance.touch(tx, ids))
            await self.robot.fears.talked_over(ids)

    async def forget(self, ids: Iterable[int]) -> list[memories.Memory]:
        """Erase these and all that came of them, from every byte of the store. Returns what went."""
        from potato.character.biases import erasing
        from potato.character.soul import evolution
        from potato.conversation import facts
        from potato.memory import erasure

        self.robot.parts()  # on a stopped robot, a part that has not been made would not hear of it

        def erase(tx: Transaction) -> list[memories.Memory]:
            told = list(facts.tellings(tx.db, list(ids)))
            gone = erasure.erase(tx, [*told, *erasing.follow(tx, told)])
            evolution.note_erasures(tx)
            return gone

        erased = await self.robot.store.write(erase)
        if erased:
            self.robot.bus.publish(Forgotten(tuple(memory.id for memory in erased)))
            if any(memory.kind is memories.Kind.AMENDMENT for memory in erased):
                await self.robot.soul.amending.changed(urgent=True)
            frights = {memory.text for memory in erased if memory.kind is memories.Kind.EPISODE}
            for words in frights | {
                text[0].lower() + text[1:] for text in frights
            }:  # the body keeps a clause
                await self.robot.feeling.forget_fright(words)
            await self.robot.store.read(erasure.scrub)
        return erased

    async def consolidate(self) -> None:
        """Sleep's housekeeping. Cut off at any point, it goes on from there the next time."""
        from potato.memory import consolidation

        store = self.robot.store
        await self.embed_waiting()
        while await store.read(consolidation.unlinked):
            await store.write(consolidation.link_next)
        if await store.read(ledger.overgrown):
            await store.write(lambda tx: ledger.fold_oldest(tx.db))

    async def embed_waiting(self) -> None:
        """Give every memory its vector."""
        while await self._embed_batch() == EMBED_BATCH:
            pass

    def embed_soon(self) -> None:
        self._unembedded.set()
        self.robot.bus.publish(Remembered())

    async def _embed_batch(self) -> int:
        from potato.memory import vectors

        store, models = self.robot.store, self.robot.models
        async with self._embedding:
            if store.saved(vectors.SAVED_KEY) != models.embedder_name:
                [sample] = await models.embed(["width"])
                await store.write(lambda tx: vectors.adopt(tx, models.embedder_name, len(sample)))
            if batch := await store.read(lambda db: vectors.waiting(db, EMBED_BATCH)):
                made = await models.embed([text for _, text in batch])
                await store.write(lambda tx: vectors.put(tx.db, batch, made))
        return len(batch)

    async def _embed_in_background(self) -> None:
        if self.robot.llm and await self.robot.store.read(memories.any_unembedded):
            self.embed_soon()  # a run that loads no other model does not load the embedder unasked
        while True:
            await self._unembedded.wait()
            self._unembedded.clear()
            try:
                await self.embed_waiting()
            except PotatoError as error:
                self.robot.faults.report_error("memory", error)
            else:
                self.robot.faults.clear("memory")

    async def _asked_to_forget(self, text: str) -> Answer | None:
        from potato.memory import forget_requests

        robot, speaker = self.robot, self.robot.company.speaker
        if (subject := forget_requests.subject_of(text)) is None:
            return None
        if subject:
            ids = await robot.store.read(lambda db: forget_requests.about(db, subject, speaker))
        else:
            lived_s = robot.time.lived()
            fresh = await robot.store.read(lambda db: forget_requests.just_spoken(db, lived_s, speaker))
            last = await robot.store.read(partial(memories.by_id, ids=robot.talk.last_memory_ids))
            ids = [memory.id for memory in last if fresh and memory.speaker == speaker]
        if len(ids) > forget_requests.MOST_AT_ONCE:
            reply = "That is too much to forget on one word. Tell me more exactly what to forget."
        elif speaker and subject and not ids:
            reply = "You've told me nothing like that, and I only forget what is yours."
        elif not (erased := await self.forget(ids)):
            reply = (
                "I don't remember anything like that." if subject else "Tell me what I should forget about."
            )
        elif await robot.backups.holding(erased):
            reply = "I've forgotten it, but it is still in my backups."
        else:
            reply = "I've forgotten what you said." if speaker else "I've forgotten it."
        return Answer(reply, remember=False)
