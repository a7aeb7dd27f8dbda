"""The traits and interests that have a name."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from potato.conversation import words


@dataclass(frozen=True)
class Pole:
    dimension: str
    key: str
    polarity: int
    text: str
    words: tuple[str, ...]
    examples: tuple[str, ...]


@cache
def poles() -> tuple[Pole, ...]:
    return tuple(
        Pole(
            dimension,
            key,
            1 if side == "for" else -1,
            pole["is"],
            (*pole["words"].split(),),
            (*pole["like"],),
        )
        for dimension, traits in _read("traits.toml").items()
        if dimension != "ordinary"
        for key, sides in traits.items()
        for side, pole in sides.items()
    )


@cache
def ordinary() -> tuple[str, ...]:
    return tuple(_read("traits.toml")["ordinary"])


def pole_named(word: str) -> Pole | None:
    return next((pole for pole in poles() if words.term(word) in map(words.term, pole.words)), None)


def interest_named(subject: str) -> str | None:
    """ "jazz" and "classical music" are both music."""
    found = (_interests().get(words.term(word)) for word in reversed(subject.split()))
    return next(filter(None, found), None)


@cache
def _interests() -> dict[str, str]:
    return {
        words.term(word): name
        for name, others in _read("interests.toml").items()
        for word in (name.split()[0], *others.split())
    }


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files("potato.companion.picture") / name).read_text("utf-8"))
