"""What Potato asks of a sound card. Every call may block, so workers make them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from potato.core.errors import PotatoError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from potato.voice.sounds import Samples

HEARING_RATE_HZ = 16_000
RAISE_ITS_LEVEL = "Check its mute switch, and its capture level in `alsamixer`."


class SoundError(PotatoError):
    """A speaker or a microphone is missing or has failed."""


class Rescanned(SoundError):
    """Nothing failed: the stream was closed so that a new card could be found."""


class DeadMicrophone(SoundError):
    """It is open and delivers nothing but zeros. A live one always hisses a little."""


@dataclass(frozen=True)
class AudioDevice:
    name: str
    microphone: bool
    speaker: bool


class Speaker(Protocol):
    name: str
    rate_hz: int
    latency_s: float

    def write(self, mono: NDArray[np.int16]) -> None:
        """Returns once the card has room for it all."""

    def close(self) -> None: ...


class Microphone(Protocol):
    name: str

    def read(self) -> Samples:
        """The next few hundredths of a second, in mono at HEARING_RATE_HZ."""

    def close(self) -> None: ...


class Card(Protocol):
    def devices(self) -> list[AudioDevice]: ...

    def speaker(self, name: str) -> Speaker: ...

    def microphone(self, name: str) -> Microphone: ...
