"""What each mechanism should leave in the ledger. The list itself is mechanisms.toml."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

Mark = tuple[str, str]  # a mechanism, and one of its effects or counters
MIDNIGHT_SLACK = 2  # counts are by the day, so a chance may be parted from its effect


@dataclass(frozen=True)
class Expectation:
    given: tuple[Mark, ...]
    unless: tuple[Mark, ...]
    then: tuple[Mark, ...]
    within: int
    again: float


@dataclass(frozen=True)
class Mechanism:
    name: str
    does: str
    effects: tuple[Mark, ...]
    runs: tuple[Mark, ...]
    needs: tuple[str, ...]
    expects: tuple[Expectation, ...]

    @property
    def proof(self) -> tuple[Mark, ...]:
        """What shows that it does its main job."""
        expected = (mark for each in self.expects[:1] for mark in each.then if mark in self.effects)
        return tuple(expected) or self.effects


def marks(written: Sequence[str], own: str = "") -> tuple[Mark, ...]:
    return tuple((whose or own, what) for whose, _, what in (each.rpartition("/") for each in written))


def worded(some: Sequence[Mark]) -> str:
    """The first few, as `potato ledger` prints them."""
    return " or ".join(f'"{mechanism} {what}"' for mechanism, what in some[:2])


@cache
def catalogue() -> dict[str, Mechanism]:
    tables = tomllib.loads(files("potato.audit").joinpath("mechanisms.toml").read_text(encoding="utf-8"))
    return {name: _mechanism(name, table) for name, table in tables.items()}


def _mechanism(name: str, table: dict[str, Any]) -> Mechanism:
    effects = table["effects"]
    expects = (
        Expectation(
            marks(each.get("given", ["chance"]), name),
            marks(each.get("unless", []), name),
            marks(each.get("then", effects), name),
            each.get("within", 1),
            each.get("again", each.get("within", 1) + MIDNIGHT_SLACK),
        )
        for each in table.get("expects", [])
    )
    runs, needs = marks(table.get("runs", effects), name), tuple(table.get("needs", []))
    return Mechanism(name, table["does"], marks(effects, name), runs, needs, tuple(expects))
