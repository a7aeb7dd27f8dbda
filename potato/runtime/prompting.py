"""Keeps the model's cache ready for the next thing that a person says."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from potato.conversation.prompt import Prompt
from potato.conversation.turns import Turn
from potato.core.errors import PotatoError

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


class Prompting:
    def __init__(self, robot: Robot, recent: Callable[[], Awaitable[Sequence[Turn]]]) -> None:
        self._robot, self._recent = robot, recent
        self._making = asyncio.Lock()
        self.loaded: Prompt | None = None

    async def ready(self) -> Prompt:
        """With the model loaded and the persona in its cache."""
        async with self._making:
            if self.loaded is None:
                prompt = Prompt(await self._robot.models.llm(), self._robot.config.persona)
                await prompt.llm.keep_prefix(prompt.start)
                prompt.resume(await self._recent())
                self.loaded = prompt
            return self.loaded

    async def warm_up(self) -> None:
        prompt = await self.ready()
        await prompt.llm.prefill(prompt.so_far(), idle=True)

    def settle_later(self, *, wipe: bool) -> None:
        if self.loaded:
            self._robot.spawn(self._settle(self.loaded, wipe=wipe), "conversation")

    async def _settle(self, prompt: Prompt, *, wipe: bool) -> None:
        robot = self._robot
        if wipe:
            await prompt.llm.wipe(keep=prompt.llm.cached(prompt.so_far()))
        if not robot.talk.busy and (dropped := await prompt.compact()):
            with suppress(PotatoError):
                await robot.store.write(lambda tx: tx.record("compaction", "compacted", turns=dropped))
        if not robot.talk.busy:
            await prompt.llm.prefill(prompt.so_far(), idle=True)
