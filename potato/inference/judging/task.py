"""A question that the judge can be asked, with the labelled texts that calibrate and test it."""

import hashlib
import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from potato.core.errors import BadInput

PASS_MARK = 0.80  # balanced accuracy
_FOLDER = Path(__file__).with_name("tasks")


@dataclass(frozen=True)
class Item:
    text: str
    yes: bool


@dataclass(frozen=True)
class Calibration:
    """How to read one model's answers to one task, and how well that does on the test split."""

    weights: tuple[float, ...]  # of the model's margin, the signs, and 1
    model_accuracy: float  # of its margin alone
    accuracy: float
    digest: str  # of the task as it was measured

    @property
    def trusted(self) -> bool:
        """The model has to pass by itself: the embedder's help must not carry one that cannot judge."""
        return min(self.model_accuracy, self.accuracy) >= PASS_MARK

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Calibration":
        return cls(**{**fields, "weights": tuple(fields["weights"])})


@dataclass(frozen=True)
class Task:
    name: str
    instruction: str
    question: str
    threshold: float  # the score from which the verdict is yes
    cues_for: re.Pattern[str]
    cues_against: re.Pattern[str]
    examples: tuple[Item, ...]
    poles: tuple[Item, ...]
    calibration: tuple[Item, ...]
    test: tuple[Item, ...]
    digest: str
    shipped: Mapping[str, Calibration]  # by the catalogue's name for the model


def names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


@cache
def load(name: str) -> Task:
    if name not in names():
        raise BadInput(f"The judge has no task called {name!r}.", f"Its tasks are: {', '.join(names())}.")
    file = tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))
    shipped = {model: Calibration.from_json(fields) for model, fields in file.pop("shipped", {}).items()}
    return Task(
        name,
        file["instruction"],
        file["question"],
        file["threshold"],
        _any_word(file["cues"]["yes"]),
        _any_word(file["cues"]["no"]),
        tuple(Item(text, yes) for text, yes in file["examples"]),
        _items(file["poles"]),
        _items(file["calibration"]),
        _items(file["test"]),
        hashlib.sha256(json.dumps(file, sort_keys=True).encode()).hexdigest()[:12],
        shipped,
    )


def _any_word(patterns: list[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


def _items(split: Mapping[str, list[str]]) -> tuple[Item, ...]:
    return tuple(Item(text, label == "yes") for label in ("yes", "no") for text in split[label])
