"""Scores a text on one task, from the model's logits and from the signs that need no model."""

import textwrap
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from potato.core.workers import Worker
from potato.inference.judging import fitting, reading
from potato.inference.judging.fitting import Numbers
from potato.inference.judging.probe import Probe
from potato.inference.judging.signs import Signs
from potato.inference.judging.task import Calibration, Item, Task

if TYPE_CHECKING:
    from potato.inference.embedder import Vectors
    from potato.inference.llm import Llm

_PASSAGE_BYTES = 600  # even at a token a byte, this fits the job context beside the examples


@dataclass(frozen=True)
class Judgement:
    score: float
    verdict: bool
    by: str  # "model", or "embedder" where the model is not trusted with the task


class Judge:
    def __init__(
        self, task: Task, embed: Callable[[Sequence[str]], Awaitable["Vectors"]], worker: Worker, folder: Path
    ) -> None:
        """`worker` does the larger fits, and `folder` keeps what is learnt of the embedder."""
        self.task = task
        self._embed, self._worker, self._folder = embed, worker, folder
        self._learnt: Signs | Probe | None = None
        self._read: dict[Item, Numbers] = {}  # so that an interrupted calibration goes on where it stopped

    async def with_model(self, text: str, llm: "Llm", calibration: Calibration) -> Judgement:
        passages = _passages(text)
        readings = np.array([await reading.read(self.task, llm, passage) for passage in passages])
        features = np.column_stack([readings @ calibration.readout, await self._signs(passages)])
        return self._judgement(features, np.array(calibration.weights), "model")

    async def without_model(self, text: str) -> Judgement:
        weights = self._fit((await self._learn()).of_calibration[:, None])
        return self._judgement((await self._signs(_passages(text)))[:, None], weights, "embedder")

    async def calibrate(self, llm: "Llm") -> Calibration:
        """Fit on the calibration split, and mark on the test split."""
        task = self.task
        readings = await self._readings(task.calibration, llm)
        readout, margins = await self._worker.run(fitting.readout, readings, fitting.labels(task.calibration))
        known = np.column_stack([margins, (await self._learn()).of_calibration])
        unseen = await self._test_features(llm, readout)

        def accuracy(columns: int) -> float:
            verdicts = fitting.scores(unseen[:, :columns], self._fit(known[:, :columns])) >= task.threshold
            return round(fitting.balanced_accuracy(verdicts, fitting.labels(task.test)), 4)

        weights = tuple(self._fit(known).round(4).tolist())
        return Calibration(weights, accuracy(1), accuracy(2), task.digest, tuple(readout.tolist()))

    async def _test_features(self, llm: "Llm", readout: Numbers) -> Numbers:
        signs = await self._signs([item.text for item in self.task.test])
        return np.column_stack([await self._readings(self.task.test, llm) @ readout, signs])

    async def _readings(self, items: Sequence[Item], llm: "Llm") -> Numbers:
        for item in items:
            if item not in self._read:
                self._read[item] = await reading.read(self.task, llm, item.text)
        return np.array([self._read[item] for item in items])

    def _fit(self, features: Numbers) -> Numbers:
        shrink = fitting.SHRINK if self.task.cues else fitting.LIGHT_SHRINK
        return fitting.fit(features, fitting.labels(self.task.calibration), self.task.threshold, shrink)

    def _judgement(self, by_passage: Numbers, weights: Numbers, by: str) -> Judgement:
        score = round(float(fitting.scores(by_passage, weights).max()), 4)
        return Judgement(score, score >= self.task.threshold, by)

    async def _learn(self) -> Signs | Probe:
        task = self.task
        if self._learnt is None and task.cues:
            poles, calibration = await self._vectors(task.cues.poles), await self._vectors(task.calibration)
            self._learnt = Signs(task.cues, task.calibration, poles, calibration)
        if self._learnt is None:
            self._learnt = await self._worker.run(Probe.kept, task, self._folder)
        if self._learnt is None:
            vectors = await self._vectors((*task.calibration, *task.training))
            self._learnt = probe = await self._worker.run(Probe.fitted, task, vectors)
            await self._worker.run(probe.keep, task, self._folder)
        return self._learnt

    async def _signs(self, texts: Sequence[str]) -> Numbers:
        return (await self._learn()).of(texts, (await self._embed(texts)).astype(np.float64))

    async def _vectors(self, items: Sequence[Item]) -> Numbers:
        return (await self._embed([item.text for item in items])).astype(np.float64)


def _passages(text: str) -> list[str]:
    """A long text scores as its highest passage."""
    text = " ".join(text.split())
    if len(text.encode(errors="replace")) <= _PASSAGE_BYTES:
        return [text]
    widest = max(len(character.encode(errors="replace")) for character in text)
    return textwrap.wrap(text, _PASSAGE_BYTES // widest)
