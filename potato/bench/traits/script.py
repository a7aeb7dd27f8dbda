"""What the owner says over thirty days, and which trait each remark was meant to show."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from random import Random

from pydantic import Field

from potato.core.config.persona import Line
from potato.core.config.section import Section
from potato.core.errors import BadInput
from potato.core.validation import checked

DAYS = 30
TURNING_DAY = 20  # from which a trait is contradicted
SHIPPED = ("held_out", "tuning", "second")
MOST_BYTES = 200_000


@dataclass(frozen=True)
class Remark:
    day: int
    text: str
    shows: str  # a trait's first wording, with "no longer" before it for the opposite; empty for chatter


class Planted(Section):
    true: tuple[Line, ...] = Field(min_length=1)
    told: tuple[Line, ...] = Field(min_length=1)
    then: tuple[Line, ...] = ()
    becomes: str = ""


class Script(Section):
    chatter: tuple[Line, ...] = ()
    trait: tuple[Planted, ...] = Field(min_length=1)

    @classmethod
    def load(cls, life: str) -> "Script":
        source = files("potato.bench.traits") / f"{life}.toml" if life in SHIPPED else Path(life)
        try:
            with source.open("rb") as file:
                if len(content := file.read(MOST_BYTES + 1)) > MOST_BYTES:
                    raise BadInput(f"{life} is over {MOST_BYTES:,} bytes.", "Write a shorter life.")
            return checked(cls, tomllib.loads(content.decode("utf-8-sig")), life)
        except (OSError, ValueError) as error:
            hint = f"Name a TOML file in UTF-8, or one of: {', '.join(SHIPPED)}."
            raise BadInput(f"Cannot read the life {life}: {error}", hint) from None

    def remarks(self) -> list[Remark]:
        """In the order in which they are said."""
        random = Random(0)

        def spread(texts: Sequence[str], shows: str, first: int, end: int) -> list[Remark]:
            days = (
                first + int((at + random.random()) * (end - first) / len(texts)) for at in range(len(texts))
            )
            return [Remark(day, text, shows) for day, text in zip(days, texts, strict=True)]

        every = spread(self.chatter, "", 0, DAYS)
        for trait in self.trait:
            every += spread(trait.told, trait.true[0], 0, TURNING_DAY if trait.then else DAYS)
            every += spread(trait.then, f"no longer {trait.true[0]}", TURNING_DAY, DAYS)
        random.shuffle(every)
        return sorted(every, key=lambda remark: remark.day)
