"""Keeps the speaker's recent turns, and the model's cache ready for the next thing that they say."""

from __future__ import annotations

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from potato.conversation import turns
from potato.conversation.prompt import Prompt
from potato.conversation.speakers import OWNER, UNNAMED
from potato.conversation.turns import Turn
from potato.core.errors import PotatoError
from potato.runtime.turn.contributions import Contributions

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


class Prompting:
    """It holds one person's words at a time."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._parts = Contributions(robot)
        self._making = asyncio.Lock()
        self.speaker = OWNER
        self.earlier: list[Turn] | None = None  # read from the store on first need
        self._prompt: Prompt | None = None
        self._made_for: str | None = None  # whose turns the prompt has
        self._outdated = True  # the prompt or the cache holds something that the next reply must not see

    @property
    def current(self) -> Prompt | None:
        return None if self._outdated or self._making.locked() else self._prompt

    async def recent(self) -> list[Turn]:
        while self.earlier is None:
            speaker = self.speaker
            stored = await self._robot.store.read(partial(turns.recent, speaker=speaker))
            if self.earlier is None and speaker == self.speaker:
                self.earlier = [] if speaker == UNNAMED else stored
        return self.earlier

    def turn_to(self, speaker: str) -> None:
        if speaker != self.speaker:
            self.speaker, self.earlier, self._made_for, self._outdated = speaker, None, None, True

    def await_the_owner(self) -> None:
        """Once a guest has gone. A face alone moves nothing, or every passer-by would cost the cache."""
        if self.speaker != OWNER and self._robot.company.speaker == OWNER:
            self.turn_to(OWNER)
            self.settle_later()

    def add(self, turn: Turn) -> None:
        if self.earlier is not None:
            self.earlier = [*self.earlier, turn][-turns.KEPT :]
        if self._prompt and self._made_for == self.speaker:
            self._prompt.add(turn)

    async def add_unasked(self, text: str, about: Sequence[int]) -> None:
        if not self._robot.talk.busy:
            self.turn_to(self._robot.company.speaker)
        await self.recent()
        self.add(Turn("", text, about=tuple(about), speaker=self.speaker))
        self.settle_later()

    def let_go(self, memory_ids: Collection[int]) -> None:
        if self._prompt:
            self._prompt.let_go(memory_ids)
            self.settle_later()

    def start_afresh(self) -> None:
        if self._prompt:
            self._prompt.keep_only_the_last_turn()
            self.settle_later()

    def forget_since(self, memory_id: int) -> None:
        if self.earlier is not None:
            self.earlier = turns.before(self.earlier, memory_id)
        if self._prompt:
            self._prompt.forget_since(memory_id)
        self.settle_later(wipe=True)

    async def ready(self) -> Prompt:
        """With the model loaded, the persona in its cache, and nothing there that is outdated."""
        async with self._making:
            if (prompt := self._prompt) is None:
                prompt = Prompt(await self._robot.models.llm(), self._robot.config.persona)
                await prompt.llm.keep_prefix(prompt.start)
            while self._outdated:  # it may become so again during any of these waits
                self._outdated = False
                try:
                    await self._renew(prompt)
                except BaseException:
                    self._outdated = True
                    raise
            return prompt

    async def warm_up(self) -> None:
        self.turn_to(self._robot.company.speaker)
        prompt = await self.ready()
        await prompt.llm.prefill(prompt.so_far(), idle=True)

    async def catch_up(self) -> None:
        """Take in standing lines that have changed, while nobody is talking."""
        prompt, speaker = await self.ready(), self.speaker
        offered = await self._parts.standing(speaker)
        if self.current and speaker == self.speaker and prompt.stand_at_leisure(offered):
            await prompt.llm.prefill(prompt.so_far(), idle=True)

    def settle_later(self, *, wipe: bool = False) -> None:
        self._outdated |= wipe
        if self._prompt:
            self._robot.spawn(self._settle(), "conversation")

    async def _renew(self, prompt: Prompt) -> None:
        speaker = self.speaker
        prompt.stand(await self._parts.standing(speaker))
        if self._made_for != speaker:
            prompt.resume(await self.recent())
            self._made_for = speaker if speaker == self.speaker else None
        if self._prompt:
            await prompt.llm.wipe(keep=prompt.llm.cached(prompt.so_far()))
        self._prompt = prompt

    async def _settle(self) -> None:
        robot, prompt = self._robot, await self.ready()
        if not robot.talk.busy and prompt.overgrown:
            robot.store.count("compaction", "chance")
            if dropped := await prompt.compact():
                with suppress(PotatoError):
                    await robot.store.write(lambda tx: tx.record("compaction", "compacted", turns=dropped))
        if not robot.talk.busy and self.current:
            await prompt.llm.prefill(prompt.so_far(), idle=True)
