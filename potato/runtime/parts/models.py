"""The models, loaded on first use and shared by every other part."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from potato.core.errors import PotatoError
from potato.core.events import Activity, ActivityChanged
from potato.core.workers import Worker
from potato.inference import shelf
from potato.inference.catalogue import EMBEDDER, Role, own_file
from potato.runtime.judges import Judges
from potato.runtime.part import Check, Part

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
        self._llm: Llm | None = None
        self._stopping = False
        self._attending = ExitStack()
        robot.bus.on(ActivityChanged, self._on_activity)

    @cached_property
    def judges(self) -> Judges:
        return Judges(self.robot)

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
        if not self.robot.llm:
            raise PotatoError("This run has no language model.", "Set llm = true in the scenario.")
        if self._llm:
            return self._llm
        try:
            llm = await self._thinking.run(self._load, self._saving)
        except PotatoError as error:
            if self.robot.live:  # a command prints the error itself
                self.robot.faults.report_error("model", error)
            raise
        self.robot.faults.clear("model")
        return llm

    async def stop(self) -> None:
        """A thread that is still inside either library when Python exits takes the process down."""
        self._stopping = True
        if self._llm is None and "_thinking" in vars(self):
            await self._thinking.run(lambda: None)  # a load gives up at its next tensor
        if self._llm:
            await self._llm.close()
        if "_embedding" in vars(self):
            await self._embedding.run(lambda: None)
        self._embedder = None

    def status(self) -> dict[str, Any]:
        return {"model": shelf.name_of(Role.LLM, self.robot.config.models)}

    async def checks(self) -> Sequence[Check]:
        checks = []
        for role in Role:
            model = shelf.stock(role, self.robot.config.models, self.robot.paths.models)
            name = f"model: {role.replace('_', ' ')}"
            if model.state == "ready":
                checks.append(Check(name, "ok", model.name))
            elif model.state == "damaged" or not model.optional:
                checks.append(Check(name, "warn" if model.optional else "fail", model.problem, model.hint))
        return checks + self.judges.checks()

    def _on_activity(self, event: ActivityChanged) -> None:
        """Idle jobs leave the cores to Whisper and Piper too."""
        earlier, self._attending = self._attending, ExitStack()
        if self._llm and event.activity is not Activity.IDLE:
            self._attending.enter_context(self._llm.person_first())
        earlier.close()

    @cached_property
    def _embedding(self) -> Worker:
        return self.robot.worker("embedder")

    @cached_property
    def _thinking(self) -> Worker:
        return self.robot.worker("language model")

    @cached_property
    def _saving(self) -> Worker:
        return self.robot.worker("prompt cache", patience_s=600)

    def _embed(self, texts: Sequence[str]) -> Vectors:
        from potato.inference.embedder import Embedder

        self._embedder = self._embedder or Embedder(self.path(Role.EMBEDDER))
        return self._embedder.embed(texts)

    def _load(self, disk: Worker) -> Llm:
        """Runs on the model's thread, so two callers cannot load it twice."""
        if self._llm is None:
            path = self.path(Role.LLM)
            from potato.inference.llm import Llm
            from potato.inference.prefix_file import PrefixFile
            from potato.inference.starts import Starts
            from potato.inference.weights import Weights

            weights = Weights(path, self.robot.config.models.gpu_layers, self._going_on)
            prefix = PrefixFile(self.robot.paths.cache, weights.identity, self.robot.time.lived)
            # Beside a catalogue model every identity shares them. The owner's own folder is left alone.
            home = self.robot.paths.cache if own_file(Role.LLM, self.robot.config.models) else path.parent
            starts = Starts(home / "starts", weights.identity)
            self._llm = Llm(weights, self.threads, self._thinking, disk, prefix, starts)
        return self._llm

    def _going_on(self) -> bool:
        self._thinking.progress()
        return not self._stopping
