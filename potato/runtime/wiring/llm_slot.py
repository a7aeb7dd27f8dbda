"""One language model and its threads, loaded on first use."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from potato.core.config.models import ModelsConfig
from potato.core.errors import PotatoError
from potato.core.workers import Worker
from potato.inference import shelf
from potato.inference.catalogue import Role
from potato.inference.precedence import Precedence

if TYPE_CHECKING:
    from potato.inference.llm import Llm
    from potato.runtime.robot import Robot


class LlmSlot:
    def __init__(self, robot: Robot, config: ModelsConfig, precedence: Precedence, *, talks: bool) -> None:
        self.config, self.name = config, shelf.name_of(Role.LLM, config)
        self.loaded: Llm | None = None
        self._robot, self._precedence, self._talks = robot, precedence, talks
        self._stopping = False

    async def llm(self) -> Llm:
        robot, part = self._robot, "model" if self._talks else "judge's model"
        if not robot.llm:
            raise PotatoError("This run has no language model.", "Set llm = true in the scenario.")
        if self.loaded:
            return self.loaded
        try:
            llm = await self._thinking.run(self._load, self._saving, robot.models.threads)
        except PotatoError as error:
            if robot.live:  # a command prints the error itself
                robot.faults.report_error(part, error)
            raise
        robot.faults.clear(part)
        return llm

    async def stop(self) -> None:
        self._stopping = True
        if self.loaded is None and "_thinking" in vars(self):
            await self._thinking.run(lambda: None)  # a load gives up at its next tensor
        if self.loaded:
            await self.loaded.close()

    @cached_property
    def _thinking(self) -> Worker:
        return self._robot.worker("language model" if self._talks else "judge's model")

    @cached_property
    def _saving(self) -> Worker:
        return self._robot.worker("prompt cache", patience_s=600)

    def _load(self, disk: Worker, threads: int) -> Llm:
        """Runs on the model's thread, so two callers cannot load it twice."""
        if self.loaded is None:
            paths = self._robot.paths
            path = shelf.locate(Role.LLM, self.config, paths.models)
            from potato.inference.llm import Llm
            from potato.inference.prefix_file import PrefixFile
            from potato.inference.starts import Starts
            from potato.inference.weights import Weights

            weights = Weights(path, self.config.gpu_layers, self._going_on)
            cache = paths.cache if self._talks else paths.cache / "judge"
            prefix = PrefixFile(cache, weights.identity, self._robot.time.lived)
            # Beside a catalogue model every identity shares them. The owner's own folder is left alone.
            starts = Starts((cache if self.config.llm else path.parent) / "starts", weights.identity)
            self.loaded = Llm(
                weights, threads, self._thinking, disk, prefix, starts, self._precedence, talks=self._talks
            )
        return self.loaded

    def _going_on(self) -> bool:
        self._thinking.progress()
        return not self._stopping
