"""What every driver offers. A driver owns no thread and reads no clock."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol, runtime_checkable

from hw.readings import Reading, Sense


class DeviceError(Exception):
    """A part failed. `hint` names the likely physical cause and its fix."""

    def __init__(self, problem: str, hint: str = "") -> None:
        super().__init__(problem)
        self.hint = hint


class Absent(DeviceError):
    """Nothing is there, which is no fault for a part that never was."""


class BadRecording(DeviceError):
    """A file does not hold what a part would have sent."""


class Driver(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def senses(self) -> Sequence[Sense]: ...

    @property
    def interval_s(self) -> float:
        """How often to poll."""

    def open(self, now: float) -> None:
        """Identify and set up the part. Called again after a failure and `close`."""

    def poll(self, now: float) -> Sequence[Reading]:
        """Whatever is new, without waiting for more. Raises DeviceError or OSError."""

    def close(self) -> None: ...


@runtime_checkable
class Lamp(Protocol):
    """A driver that also has a mood LED."""

    def show(self, rgb: tuple[int, int, int], pulsing: bool) -> None: ...


class Silence:
    """Notices a part that still answers but has stopped measuring, as one does after a brown-out."""

    def __init__(self, now: float, limit_s: float) -> None:
        self._heard_at = now
        self._limit_s = limit_s

    def too_long(self, now: float, heard: bool) -> bool:
        if heard:
            self._heard_at = now
        return now - self._heard_at > self._limit_s


def read_recording(path: Path, limit_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit_bytes + 1)
    except OSError as error:
        raise BadRecording(f"{path} cannot be read: {error.strerror}.", "Check the path.") from error
    if len(data) > limit_bytes:
        raise BadRecording(f"{path} is over {limit_bytes >> 20} MB.", "Make a smaller copy.")
    return data
