"""A sound card in a quiet room. It takes and gives sound at a real card's pace."""

import time

import numpy as np
from numpy.typing import NDArray

from potato.core.clock import Clock
from potato.voice.card import HEARING_RATE_HZ, AudioDevice
from potato.voice.sounds import Samples

_BLOCK = 512
_HISS = 0.002


class QuietCard:
    """It is its own speaker and microphone. `sounds_at` gains the time of each write that is not silence."""

    name = "emulated"
    rate_hz = 22_050
    latency_s = 0.0

    def __init__(self, clock: Clock) -> None:
        self.sounds_at: list[float] = []
        self._clock = clock
        self._random = np.random.default_rng(0)

    def devices(self) -> list[AudioDevice]:
        return [AudioDevice(self.name, microphone=True, speaker=True)]

    def speaker(self, name: str) -> "QuietCard":
        return self

    def microphone(self, name: str) -> "QuietCard":
        return self

    def write(self, mono: NDArray[np.int16]) -> None:
        if mono.any():
            self.sounds_at.append(self._clock.monotonic())
        time.sleep(len(mono) / self.rate_hz)

    def read(self) -> Samples:
        time.sleep(_BLOCK / HEARING_RATE_HZ)
        return _HISS * self._random.standard_normal(_BLOCK, np.float32)

    def close(self) -> None:
        pass
