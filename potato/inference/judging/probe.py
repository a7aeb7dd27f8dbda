"""What can be told of a text without the language model, learnt from a task's training set."""

import os
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from potato.inference.judging import fitting
from potato.inference.judging.fitting import Numbers
from potato.inference.judging.task import Task

_BUCKETS = 4096
_STEM_LETTERS = 6


@dataclass(frozen=True)
class Probe:
    """A direction among meanings and wordings. The embedder mostly sees the subject, and words the manner."""

    direction: Numbers
    of_calibration: Numbers

    @classmethod
    def fitted(cls, task: Task, vectors: Numbers) -> "Probe":
        """Takes the vectors of the calibration split and then of the training set."""
        items = (*task.calibration, *task.training)
        features = _features([item.text for item in items], vectors)
        direction, left_out = fitting.probe(features, fitting.labels(items))
        return cls(direction, left_out[: len(task.calibration)])

    @classmethod
    def kept(cls, task: Task, folder: Path) -> "Probe | None":
        with (
            suppress(OSError, ValueError, EOFError, KeyError, BadZipFile),
            (folder / f"{task.name}.npz").open("rb") as opened,
            np.load(opened) as file,
        ):
            if file["digest"] == task.digest:
                return cls(file["direction"], file["of_calibration"])
        return None

    def keep(self, task: Task, folder: Path) -> None:
        """Embedding the training set takes many seconds. A folder that cannot be written costs only those."""
        draft = folder / f"{task.name}.{os.getpid()}.npz"
        with suppress(OSError):
            try:
                folder.mkdir(exist_ok=True)
                np.savez(draft, digest=task.digest, **vars(self))
                draft.replace(folder / f"{task.name}.npz")
            finally:
                draft.unlink(missing_ok=True)

    def of(self, texts: Sequence[str], vectors: Numbers) -> Numbers:
        return _features(texts, vectors) @ self.direction


def _features(texts: Sequence[str], vectors: Numbers) -> Numbers:
    bags = np.zeros((len(texts), _BUCKETS))
    for bag, text in zip(bags, texts, strict=True):
        found = re.findall(r"[a-z]+|\d+|[%*?!]", text.lower())
        words = ["^", *("0" if word.isdigit() else word[:_STEM_LETTERS] for word in found)]
        bag[[zlib.crc32(gram.encode()) % _BUCKETS for gram in (*words, *map(" ".join, pairwise(words)))]] = 1
    return np.column_stack([vectors, bags / np.linalg.norm(bags, axis=1, keepdims=True), np.ones(len(texts))])
