"""The models, loaded on first use and shared by every other part."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from potato.core.events import Activity, ActivityChanged, Forgotten
from potato.core.workers import Worker
from potato.inference import shelf
from potato.inference.catalogue import EMBEDDER, LLMS, Role
from potato.inference.precedence import Precedence
from potato.runtime.part import Check, Part
from potato.runtime.wiring.judges import Judges
from potato.runtime.wiring.llm_slot import LlmSlot

if TYPE_CHECKING:
    from potato.inference.embedder import Embedder, Vectors
    from potato.inference.llm import Llm
    from potato.runtime.robot import Robot

_MOST_THREADS = 8  # beyond these, memory bandwidth is the limit
_EMBED_AT_ONCE = 16  # so that a question need not wait behind an import


class Models(Part):
    embedder_name = EMBEDDER.name

    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self.threads = robot.config.models.threads or min(len(os.sched_getaffinity(0)), _MOST_THREADS)
        self._embedder: Embedder | None = None
        self._precedence = Precedence()
        self._talker = LlmSlot(robot, robot.config.models, self._precedence, talks=True)
        self._second = self._second_model()
        self._attending = ExitStack()
        robot.bus.on(ActivityChanged, self._on_activity)
        robot.bus.on(Forgotten, self._on_forgotten)

    @cached_property
    def judges(self) -> Judges:
        return Judges(self.robot, self._second or self._talker)

    async def start(self) -> None:
        self.judges.start()

    def path(self, role: Role) -> Path:
        return shelf.locate(role, self.robot.config.models, self.robot.paths.models)

    async def embed(self, texts: Sequence[str]) -> Vectors:
        import numpy as np

        starts = range(0, max(1, len(texts)), _EMBED_AT_ONCE)
        run = self._embedding.run
        return np.concatenate([await run(self._embed, texts[at : at + _EMBED_AT_ONCE]) for at in starts])

    async def llm(self) -> Llm:
        return await self._talker.llm()

    async def stop(self) -> None:
        """A thread that is still inside either library when Python exits takes the process down."""
        await asyncio.gather(*(slot.stop() for slot in (self._talker, self._second) if slot))
        if "_embedding" in vars(self):
            await self._embedding.run(lambda: None)
        self._embedder = None

    def status(self) -> dict[str, Any]:
        return {"model": self._talker.name}

    async def checks(self) -> Sequence[Check]:
        checks = []
        for role in Role:
            model = shelf.stock(role, self.robot.config.models, self.robot.paths.models)
            name = f"model: {role.replace('_', ' ')}"
            if model.state == "ready":
                checks.append(Check(name, "ok", model.name))
            elif model.state == "damaged" or not model.optional:
                checks.append(Check(name, "warn" if model.optional else "fail", model.problem, model.hint))
        if self._second:
            model = shelf.stock(Role.LLM, self._second.config, self.robot.paths.models)
            if model.state == "ready":
                checks.append(Check("model: judge", "ok", model.name))
            else:
                config = self._second.config
                pull = f"Run `potato models pull --profile {config.profile}`."
                fix = "Correct models.judge in the config." if config.llm else pull
                checks.append(Check("model: judge", "fail", f"{model.name} is {model.state}.", fix))
        return checks + self.judges.checks()

    def _second_model(self) -> LlmSlot | None:
        config = self.robot.config.models
        choice = {"profile": config.judge, "llm": ""} if config.judge in LLMS else {"llm": config.judge}
        judging = config.model_copy(update=choice)
        if not config.judge or judging == config:
            return None
        return LlmSlot(self.robot, judging, self._precedence, talks=False)

    def _on_forgotten(self, _: Forgotten) -> None:
        if self._second and self._second.loaded:
            self.robot.spawn(self._second.loaded.wipe(), "judge's model")

    def _on_activity(self, event: ActivityChanged) -> None:
        """Idle jobs leave the cores to Whisper and Piper too."""
        earlier, self._attending = self._attending, ExitStack()
        if event.activity is not Activity.IDLE:
            self._attending.enter_context(self._precedence.person_first())
        earlier.close()

    @cached_property
    def _embedding(self) -> Worker:
        return self.robot.worker("embedder")

    def _embed(self, texts: Sequence[str]) -> Vectors:
        from potato.inference.embedder import Embedder

        self._embedder = self._embedder or Embedder(self.path(Role.EMBEDDER))
        return self._embedder.embed(texts)
