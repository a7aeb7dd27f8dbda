"""Scores a text on one task from three signs: the model's logits, the embedder, and the task's cue words."""

import math
import textwrap
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from potato.inference.chat import Message
from potato.inference.judging import fitting
from potato.inference.judging.fitting import Labels, Numbers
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
        self._learnt: tuple[Numbers, Numbers] | None = None
        self._margins: dict[Item, float] = {}  # so that an interrupted calibration goes on where it stopped

    async def with_model(self, text: str, llm: "Llm", calibration: Calibration) -> Judgement:
        passages = _passages(text)
        margins = [await self._margin(passage, llm) for passage in passages]
        features = np.column_stack([margins, await self._signs(passages)])
        return self._judgement(fitting.scores(features, np.array(calibration.weights)), "model")

    async def without_model(self, text: str) -> Judgement:
        _, known = await self._learn()
        weights = fitting.fit(known, _labels(self.task.calibration), self.task.threshold)
        return self._judgement(fitting.scores(await self._signs(_passages(text)), weights), "embedder")

    async def calibrate(self, llm: "Llm") -> Calibration:
        """Fit on the calibration split, and mark on the test split."""
        task = self.task
        for item in (*task.calibration, *task.test):
            if item not in self._margins:
                self._margins[item] = await self._margin(item.text, llm)
        known = np.column_stack(
            [[self._margins[item] for item in task.calibration], (await self._learn())[1]]
        )
        unseen = np.column_stack(
            [
                [self._margins[item] for item in task.test],
                await self._signs([item.text for item in task.test]),
            ]
        )

        def marked(columns: slice) -> tuple[Numbers, float]:
            weights = fitting.fit(known[:, columns], _labels(task.calibration), task.threshold)
            verdicts = fitting.scores(unseen[:, columns], weights) >= task.threshold
            return weights, round(fitting.balanced_accuracy(verdicts, _labels(task.test)), 4)

        (_, alone), (weights, together) = marked(slice(1)), marked(slice(None))
        return Calibration(tuple(weights.round(4).tolist()), alone, together, task.digest)

    def _judgement(self, by_passage: Numbers, by: str) -> Judgement:
        score = round(float(by_passage.max()), 4)
        return Judgement(score, score >= self.task.threshold, by)

    async def _margin(self, text: str, llm: "Llm") -> float:
        """How much likelier the model is to answer Yes than No. A rating that it writes out is noise."""
        task = self.task
        messages = [Message("system", task.instruction)]
        for example in task.examples:
            messages += [self._ask(example.text), Message("assistant", "Yes" if example.yes else "No")]
        messages.append(self._ask(text))
        prompt = llm.chat.prompt(messages)
        logits = await llm.logits(prompt)
        yes, no = (llm.chat.prompt(messages, answer)[len(prompt) :] for answer in ("Yes", "No"))
        return float(logits[(yes or llm.chat.tokens("Yes"))[0]] - logits[(no or llm.chat.tokens("No"))[0]])

    def _ask(self, text: str) -> Message:
        return Message("user", f'"{text}"\n{self.task.question}')

    async def _learn(self) -> tuple[Numbers, Numbers]:
        """The embedder's direction from no to yes, and the calibration split's signs."""
        if self._learnt is None:
            texts = [item.text for item in self.task.calibration]
            vectors = (await self._embed(texts)).astype(np.float64)
            direction, likeness = fitting.probe(vectors, _labels(self.task.calibration))
            self._learnt = direction, np.column_stack([likeness, self._cues(texts)])
        return self._learnt

    async def _signs(self, texts: Sequence[str]) -> Numbers:
        direction, _ = await self._learn()
        return np.column_stack([await self._embed(texts) @ direction, self._cues(texts)])

    def _cues(self, texts: Sequence[str]) -> list[float]:
        return [math.log1p(len(set(self.task.cues.findall(text.lower())))) for text in texts]


def _labels(items: Sequence[Item]) -> Labels:
    return np.array([item.yes for item in items])


def _passages(text: str) -> list[str]:
    """A long text scores as its highest passage."""
    text = " ".join(text.split())
    widest = max(len(character.encode(errors="replace")) for character in text)
    short = len(text.encode(errors="replace")) <= _PASSAGE_BYTES
    return [text] if short else textwrap.wrap(text, _PASSAGE_BYTES // widest)
