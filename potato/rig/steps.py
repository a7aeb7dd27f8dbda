"""One step of a scenario: what changes in Potato's world, what happens to it, and what is expected."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from hw.emulated.board import device_named
from potato.core.config.persona import PersonaConfig
from potato.core.config.section import Section
from potato.core.protocols import MAX_MESSAGE_CHARS
from potato.rig import durations, expectations
from potato.rig.handling import Handling

MAX_S = 3650 * 86_400
FILE_KEYS = ("image", "imu", "nmea", "wav")
LASTING_KEYS = (
    "lux",
    "metres_from_home",
    "speed",
    "recognising",
    "battery",
    "charging",
    "temperature",
    "free_disk_mb",
)


def _lower(written: object) -> object:
    return written.strip().lower() if isinstance(written, str) else written


def _listed(written: object) -> object:
    return [written] if isinstance(written, str) else written


def _not_a_switch(written: object) -> object:
    if isinstance(written, bool):
        raise ValueError("it should be a number")
    return written


def _span(written: object) -> float:
    seconds = durations.parse(written)
    if not 0 <= seconds <= MAX_S:
        raise ValueError(f"it should be from 0s to {durations.spell(MAX_S)}")
    return seconds


ANY_CASE = BeforeValidator(_lower)
Span = Annotated[float, BeforeValidator(_span)]
Number = Annotated[float, BeforeValidator(_not_a_switch)]
Face = Annotated[Literal["owner", "friend", "stranger"], ANY_CASE]
Devices = Annotated[tuple[Annotated[str, AfterValidator(device_named)], ...], BeforeValidator(_listed)]


class Step(Section):
    """A value that is None stays as it was."""

    at: Span
    every: Span | None = None
    times: int | None = Field(default=None, ge=1)
    note: str = Field(default="", max_length=500)

    lux: Number | None = Field(default=None, ge=0, le=200_000)
    metres_from_home: Number | None = Field(default=None, ge=0, le=10_000_000)
    speed: Number | None = Field(default=None, ge=0, le=1_000)
    nmea: Path | None = None
    faces: Annotated[tuple[Face, ...], BeforeValidator(_listed)] | None = None
    recognising: bool | None = None
    image: Path | None = None
    battery: Number | None = Field(default=None, ge=0, le=100)
    charging: bool | None = None
    temperature: Number | None = Field(default=None, ge=-50, le=150)
    free_disk_mb: Number | None = Field(default=None, ge=0, le=1e9)

    drop: Span | None = Field(default=None, gt=0, le=10)
    handling: Annotated[Handling, ANY_CASE] | None = None
    imu: Path | None = None
    unplug: Devices = ()
    plug: Devices = ()
    clock_step: Annotated[float, BeforeValidator(durations.parse)] = Field(default=0, ge=-MAX_S, le=MAX_S)
    restart: bool = False
    power_cut: Span | None = None
    persona: PersonaConfig | None = None
    say: str | None = Field(default=None, max_length=MAX_MESSAGE_CHARS)
    aloud: str | None = Field(default=None, max_length=MAX_MESSAGE_CHARS)
    wav: Path | None = None

    expect: dict[str, Any] = Field(default_factory=dict)

    @field_validator("say", "aloud")
    @classmethod
    def _has_words(cls, say: str) -> str:
        if not say.strip():
            raise ValueError("it should have some words")
        return say

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        for rivals in (
            "drop handling imu",
            "faces image",
            "metres_from_home nmea",
            "speed nmea",
            "say aloud wav",
            "restart power_cut",
        ):
            if len(given := [key for key in rivals.split() if key in self.model_fields_set]) > 1:
                raise ValueError(f"{given[0]} and {given[1]} cannot share a step")
        if (self.every is None) != (self.times is None) or self.every == 0:
            raise ValueError("a step that repeats needs both times and an every above 0s")
        for key, expected in self.expect.items():
            try:
                expectations.validate(key, expected)
            except ValueError as error:
                raise ValueError(f"expect.{key:.40} cannot be {expected!r:.60}: {error}") from None
        return self

    def moments(self) -> list[float]:
        return [self.at + n * (self.every or 0) for n in range(self.times or 1)]
