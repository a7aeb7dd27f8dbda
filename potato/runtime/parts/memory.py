"""Remembering, recalling and forgetting."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from potato.core.errors import PotatoError
from potato.core.events import Forgotten, Replied
from potato.memory import importance, memories
from potato.memory.connection import DiskFull
from potato.memory.memories import Kind
from potato.runtime.part import Part

if TYPE_CHECKING:
    from potato.memory.recall import Recalled
    from potato.runtime.robot import Robot

EMBED_BATCH = 32


class Memory(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._unembedded = asyncio.Event()
        robot.bus.on(Replied, lambda _: self._unembedded.set())

    async def start(self) -> None:
        self.robot.spawn(self._embed_in_background(), "embedding memories")

    async def remember(self, text: str, kind: Kind = Kind.CONVERSATION, *, speaker: str = "") -> int:
        """On the disk when this returns. Within a transaction of your own, use `memories.add`."""
        fear = self.robot.feeling.now().sensed_fear
        memory_id = await self.robot.store.write(
            lambda tx: memories.add(tx, text, kind, speaker=speaker, fear=fear)
        )
        self._unembedded.set()
        return memory_id

    async def recall(self, query: str, k: int = 3, *, floor: float | None = None) -> list[Recalled]:
        """The best `k` memories that reach the relevance floor. It counts none of them as accessed."""
        from potato.memory.recall import recall

        least = self.robot.config.memory.relevance_floor if floor is None else floor
        with suppress(DiskFull):
            await self.embed_waiting()
        [vector] = await self.robot.models.embed([query])
        return await self.robot.store.read(lambda db: recall(db, query, vector, k, least))

    async def touch(self, ids: Iterable[int]) -> None:
        """These reached a real reply. That revives them, and is therapy for any fear behind them."""
        if ids := list(ids):
            await self.robot.store.write(lambda tx: importance.touch(tx, ids))

    async def forget(self, ids: Iterable[int]) -> list[memories.Memory]:
        """Erase these and all that came of them, from every byte of the store. Returns what went."""
        from potato.memory import erasure

        erased = await self.robot.store.write(lambda tx: erasure.erase(tx, ids))
        if erased:
            self.robot.bus.publish(Forgotten(tuple(memory.id for memory in erased)))
            await self.robot.store.read(erasure.scrub)
        return erased

    async def embed_waiting(self) -> None:
        """Give every memory its vector."""
        from potato.memory import vectors

        store, models = self.robot.store, self.robot.models
        if store.saved(vectors.SAVED_KEY) != models.embedder_name:
            [sample] = await models.embed(["width"])
            await store.write(lambda tx: vectors.adopt(tx, models.embedder_name, len(sample)))
        while batch := await store.read(lambda db: vectors.waiting(db, EMBED_BATCH)):
            made = await models.embed([text for _, text in batch])
            await store.write(lambda tx: vectors.put(tx.db, batch, made))  # noqa: B023

    async def _embed_in_background(self) -> None:
        while True:
            await self._unembedded.wait()
            self._unembedded.clear()
            with suppress(PotatoError):
                await self.embed_waiting()
