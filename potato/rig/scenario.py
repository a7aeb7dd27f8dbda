"""Scenario files: read and checked whole, with their recordings, before anything is played."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from potato.core.config import Config
from potato.core.config.persona import PersonaConfig
from potato.core.config.section import Section
from potato.core.errors import BadInput
from potato.core.validation import checked, read_toml
from potato.rig.durations import spell
from potato.rig.recordings import Recordings
from potato.rig.steps import ANY_CASE, FILE_KEYS, LASTING_KEYS, MAX_S, Span, Step

SHIPPED = Path(__file__).parent / "scenarios"
START = datetime.fromisoformat("2027-03-01T09:00")
MAX_BYTES = 4_000_000
MAX_CUES = 100_000  # steps, counting each repeat
WIRE_BY_DEFAULT_S = 3_600
AFTER_LAST_STEP_S = 5.0  # long enough for drivers to notice the last change

Level = Literal["wire", "readings"]


class _File(Section):
    name: str = Field(default="", max_length=200)
    start: datetime = START
    level: Annotated[Level, ANY_CASE] | None = None
    llm: bool = False
    until: Span | None = None
    persona: PersonaConfig | None = None
    step: list[Any] = Field(default_factory=list)

    @field_validator("start")
    @classmethod
    def _plausible(cls, start: datetime) -> datetime:
        if not 2000 <= start.year < 2100:
            raise ValueError("it should be a date and time of this century, such as 2027-03-01T09:00:00")
        return start


@dataclass(frozen=True)
class Cue:
    at_s: float
    where: str  # names the step in an error
    step: Step


@dataclass(frozen=True)
class Scenario:
    name: str
    start: datetime  # local time unless it has an offset
    level: Level
    llm: bool
    until_s: float
    over_s: float  # when the last step has had its effect, or `until_s` if that is sooner
    cues: tuple[Cue, ...]  # in order of time, and then of the file
    recordings: Recordings
    persona: PersonaConfig | None = None

    def cast(self, config: Config, at_s: float = 0.0) -> Config:
        """With the persona that the steps before this moment have left."""
        given = [self.persona, *(cue.step.persona for cue in self.cues if cue.at_s < at_s)]
        return config.but(persona=dict(next(filter(None, reversed(given)), config.persona)))

    @property
    def home(self) -> tuple[float, float] | None:
        """Where its first GPS log begins, so that a log from anywhere on earth starts at home."""
        logs = (self.recordings.nmea(cue.step.nmea) for cue in self.cues if cue.step.nmea)
        return next(((log.fixes[0].lat, log.fixes[0].lon) for log in logs if log.fixes), None)

    def scene_at(self, at_s: float) -> Step:
        """One step that sets all that the steps before this moment have left set."""
        held: dict[str, Any] = {}
        unplugged: set[str] = set()
        for step in (cue.step for cue in self.cues if cue.at_s < at_s):
            if step.faces is not None or step.image:
                held |= {"faces": step.faces, "image": step.image}
            held |= {key: value for key in LASTING_KEYS if (value := getattr(step, key)) is not None}
            unplugged = unplugged.union(step.unplug).difference(step.plug)
        return Step(at=at_s).model_copy(update={**held, "unplug": tuple(sorted(unplugged))})


def load(path: Path) -> Scenario:
    """A file, or else the shipped scenario of that name."""
    shipped = {file.stem: file for file in SHIPPED.glob("*.toml")}
    if not path.exists():
        if str(path) not in shipped:
            hint = f"Check the path, or name a shipped one: {', '.join(sorted(shipped))}."
            raise BadInput(f"There is no scenario {path}.", hint)
        path = shipped[str(path)]
    return from_table(read_toml(path, MAX_BYTES), path)


def from_table(table: dict[str, Any], path: Path) -> Scenario:
    if isinstance(table.get("step"), dict):
        raise BadInput(f"{path} has [step] in single brackets.", "Begin each step with [[step]].")
    file, recordings = checked(_File, table, str(path)), Recordings()
    if not file.step and file.until is None:
        raise BadInput(f"{path} has no steps.", 'Add a [[step]] with at = "0s" and what happens then.')
    cues: list[Cue] = []
    last_s = 0.0
    for number, written in enumerate(file.step, 1):
        where = f"{path}, step {number}"
        step = _with_files(checked(Step, written, where), path.parent, recordings, where)
        if len(cues) + (step.times or 1) > MAX_CUES:
            raise BadInput(f"{where} makes more than {MAX_CUES:,} steps in all.", "Repeat it fewer times.")
        cues += [Cue(at_s, where, step) for at_s in step.moments()]
        _check_end(cues[-1], file.until)
        last_s = max(last_s, cues[-1].at_s + _length_s(step, recordings))
    over_s = last_s + AFTER_LAST_STEP_S
    until_s = over_s if file.until is None else file.until
    level = file.level or ("wire" if until_s <= WIRE_BY_DEFAULT_S else "readings")
    in_order = tuple(sorted((c for c in cues if c.at_s <= until_s), key=lambda cue: cue.at_s))
    name = file.name or path.stem
    over_s = min(over_s, until_s)
    return Scenario(name, file.start, level, file.llm, until_s, over_s, in_order, recordings, file.persona)


def _with_files(step: Step, folder: Path, recordings: Recordings, where: str) -> Step:
    files = {key: folder / path.expanduser() for key in FILE_KEYS if (path := getattr(step, key))}
    for key, path in files.items():
        try:
            if not path.is_file():
                raise BadInput(f"there is no file {path}.", "Paths are relative to the scenario.")
            if key != "wav":
                getattr(recordings, key)(path)
        except BadInput as error:
            raise BadInput(f"{where}, {key}: {error}", error.hint) from None
    return step.model_copy(update=files)


def _check_end(last: Cue, until_s: float | None) -> None:
    """Repeats may run past `until`, but an expectation that is never looked at would pass in silence."""
    if until_s is not None and (last.at_s if last.step.expect else last.step.at) > until_s:
        raise BadInput(
            f"{last.where} comes at {spell(last.at_s)}, after until ({spell(until_s)}).",
            "Raise until, or leave it out.",
        )
    if last.at_s > MAX_S:
        raise BadInput(f"{last.where} repeats for more than {spell(MAX_S)}.", "Repeat it fewer times.")


def _length_s(step: Step, recordings: Recordings) -> float:
    samples = recordings.imu(step.imu) if step.imu else ()
    motion_s = samples[-1].t - samples[0].t if samples else step.drop or 0.0
    return max(motion_s, len(recordings.nmea(step.nmea).fixes) if step.nmea else 0)
