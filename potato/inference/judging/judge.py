"""Scores a text on one task, from the model's logits and from the signs that need no model."""

import textwrap
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from potato.inference.chat import Message
from potato.inference.errand import shared_start
from potato.inference.judging import fitting
from potato.inference.judging.fitting import Numbers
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
    def __init__(self, task: Task, embed: Callable[[Sequence[str]], Awaitable["Vectors"]]) -> None:
        self.task = task
        self._embed = embed
        self._learnt: Signs | None = None
        self._margins: dict[Item, float] = {}  # so that an interrupted calibration goes on where it stopped

    async def with_model(self, text: str, llm: "Llm", calibration: Calibration) -> Judgement:
        passages = _passages(text)
        margins = [await self._margin(passage, llm) for passage in passages]
        features = np.column_stack([margins, await self._signs(passages)])
        return self._judgement(features, np.array(calibration.weights), "model")

    async def without_model(self, text: str) -> Judgement:
        weights = self._fit((await self._learn()).of_calibration[:, None])
        return self._judgement((await self._signs(_passages(text)))[:, None], weights, "embedder")

    async def calibrate(self, llm: "Llm") -> Calibration:
        """Fit on the calibration split, and mark on the test split."""
        task, margins = self.task, self._margins
        for item in (*task.calibration, *task.test):
            if item not in margins:
                margins[item] = await self._margin(item.text, llm)
        known_signs = (await self._learn()).of_calibration
        unseen_signs = await self._signs([item.text for item in task.test])
        known = np.column_stack([[margins[item] for item in task.calibration], known_signs])
        unseen = np.column_stack([[margins[item] for item in task.test], unseen_signs])

        def accuracy(columns: int) -> float:
            verdicts = fitting.scores(unseen[:, :columns], self._fit(known[:, :columns])) >= task.threshold
            return round(fitting.balanced_accuracy(verdicts, fitting.labels(task.test)), 4)

        return Calibration(tuple(self._fit(known).round(4).tolist()), accuracy(1), accuracy(2), task.digest)

    def _fit(self, features: Numbers) -> Numbers:
        return fitting.fit(features, fitting.labels(self.task.calibration), self.task.threshold)

    def _judgement(self, by_passage: Numbers, weights: Numbers, by: str) -> Judgement:
        score = round(float(fitting.scores(by_passage, weights).max()), 4)
        return Judgement(score, score >= self.task.threshold, by)

    async def _margin(self, text: str, llm: "Llm") -> float:
        """How much likelier the model is to answer Yes than No. A rating that it writes out is noise."""
        messages = [Message("system", self.task.instruction)]
        for example in self.task.examples:
            messages += [self._ask(example.text), Message("assistant", "Yes" if example.yes else "No")]
        messages.append(self._ask(text))
        yes, no = (llm.chat.prompt(messages, answer) for answer in ("Yes", "No"))
        fork = shared_start(yes, no)
        logits = await llm.logits(yes[:fork], start=llm.chat.start(messages))
        return float(logits[yes[fork]] - logits[no[fork]])

    def _ask(self, text: str) -> Message:
        return Message("user", f'"{text}"\n{self.task.question}')

    async def _learn(self) -> Signs:
        if self._learnt is None:
            poles = await self._vectors([item.text for item in self.task.poles])
            calibration = await self._vectors([item.text for item in self.task.calibration])
            self._learnt = Signs(self.task, poles, calibration)
        return self._learnt

    async def _signs(self, texts: Sequence[str]) -> Numbers:
        return (await self._learn()).of(texts, await self._vectors(texts))

    async def _vectors(self, texts: Sequence[str]) -> Numbers:
        return (await self._embed(texts)).astype(np.float64)


def _passages(text: str) -> list[str]:
    """A long text scores as its highest passage."""
    text = " ".join(text.split())
    widest = max(len(character.encode(errors="replace")) for character in text)
    short = len(text.encode(errors="replace")) <= _PASSAGE_BYTES
    return [text] if short else textwrap.wrap(text, _PASSAGE_BYTES // widest)
