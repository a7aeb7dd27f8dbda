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
    readout: tuple[float, ...] = (1.0,)  # turns what is read from the logits into the margin

    @property
    def trusted(self) -> bool:
        """The model has to pass by itself: the embedder's help must not carry one that cannot judge."""
        return min(self.model_accuracy, self.accuracy) >= PASS_MARK

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Calibration":
        lists = {key: tuple(each) for key, each in fields.items() if isinstance(each, list)}
        return cls(**{**fields, **lists})


@dataclass(frozen=True)
class Cues:
    """What stands in for a training set in a task that has none."""

    yes: re.Pattern[str]
    no: re.Pattern[str]
    poles: tuple[Item, ...]


@dataclass(frozen=True)
class Task:
    name: str
    instruction: str
    question: str
    threshold: float  # the score from which the verdict is yes
    examples: tuple[tuple[str, str], ...]  # each text with its answer
    by_label: bool  # the answers are kinds of text, and not Yes and No
    cues: Cues | None
    training: tuple[Item, ...]  # for the embedder alone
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
    file = _read(_FOLDER / f"{name}.toml")
    cues, training = None, {}
    if "cues" in file:
        cues = Cues(_any_word(file["cues"]["yes"]), _any_word(file["cues"]["no"]), _items(file["poles"]))
    else:
        training = file["training"] = _read(_FOLDER / "training" / f"{name}.toml")
    answers = {True: "Yes", False: "No"}
    return Task(
        name,
        file["instruction"],
        file["question"],
        file["threshold"],
        tuple((text, answers.get(answer, answer)) for text, answer in file["examples"]),
        isinstance(file["examples"][0][1], str),
        cues,
        tuple(
            item for label in training for kind in training[label].values() for item in _items({label: kind})
        ),
        _items(file["calibration"]),
        _items(file["test"]),
        hashlib.sha256(json.dumps(file, sort_keys=True).encode()).hexdigest()[:12],
        {
            path.stem: Calibration.from_json(json.loads(path.read_bytes()))
            for path in (_FOLDER / "shipped" / name).glob("*.json")
        },
    )


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))


def _any_word(patterns: list[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


def _items(split: Mapping[str, list[str]]) -> tuple[Item, ...]:
    return tuple(Item(text, label == "yes") for label, texts in split.items() for text in texts)
