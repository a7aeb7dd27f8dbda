"""What can be told of a text without the language model, in a task that has no training set."""

import math
import re
from collections.abc import Sequence

import numpy as np

from potato.inference.judging import fitting
from potato.inference.judging.fitting import Numbers
from potato.inference.judging.task import Cues, Item


class Signs:
    """Three measures in one number: likeness to the labelled texts, to the task's poles, and its cue words.

    They count equally. The labelled set is built to fool each of them, so weights fitted on it would throw
    away the cue words, which serve well on everyday texts.
    """

    def __init__(self, cues: Cues, items: Sequence[Item], poles: Numbers, calibration: Numbers) -> None:
        """Takes the vectors of the poles and of `items`, the calibration split."""
        self._cues = cues
        yes = fitting.labels(cues.poles)
        self._axis = poles[yes].mean(axis=0) - poles[~yes].mean(axis=0)
        self._direction, likeness = fitting.probe(calibration, fitting.labels(items))
        measures = self._measures([item.text for item in items], calibration, likeness)
        self._spread = measures.std(axis=0) + 1e-9
        self.of_calibration: Numbers = (measures / self._spread).mean(axis=1)

    def of(self, texts: Sequence[str], vectors: Numbers) -> Numbers:
        return np.asarray(
            (self._measures(texts, vectors, vectors @ self._direction) / self._spread).mean(axis=1)
        )

    def _measures(self, texts: Sequence[str], vectors: Numbers, likeness: Numbers) -> Numbers:
        cues = [_found(self._cues.yes, text) - _found(self._cues.no, text) for text in texts]
        return np.column_stack([likeness, vectors @ self._axis, cues])


def _found(cues: re.Pattern[str], text: str) -> float:
    return math.log1p(len({match[0] for match in cues.finditer(text.lower())}))
