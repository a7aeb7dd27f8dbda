"""An emulated sound card and its room: a person can speak in it, and all that is played is kept."""

import time
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from potato.core.clock import Clock, SystemClock
from potato.voice.card import HEARING_RATE_HZ, AudioDevice
from potato.voice.sounds import AUDIBLE, Samples

_BLOCK = 256
_HISS = 0.0005


@dataclass(frozen=True)
class Run:
    """A stretch of sound from the speaker."""

    start: float
    end: float


class Room:
    """It is its own speaker and microphone. `echo` is how much of the speaker the microphone picks up."""

    name = "emulated"
    rate_hz = HEARING_RATE_HZ
    latency_s = 0.08  # the size of the speaker's buffer

    def __init__(self, clock: Clock, *, echo: float = 0.0, echo_lag_s: float = 0.15) -> None:
        self.played: list[tuple[float, Samples]] = []
        self._clock, self._echo, self._echo_lag_s = clock, echo, echo_lag_s
        self._in_the_air: list[tuple[float, Samples]] = []
        self._heard_until = self._played_until = clock.monotonic()
        self._random = np.random.default_rng(0)

    def say(self, samples: Samples, after_s: float = 0.1) -> float:
        """Returns when its last audible sample reaches the microphone."""
        start = self._clock.monotonic() + after_s
        self._in_the_air.append((start, samples))
        return start + float(np.flatnonzero(np.abs(samples) > AUDIBLE)[-1]) / self.rate_hz

    def runs(self, since: float, gap_s: float) -> list[Run]:
        """What the speaker has played, parted wherever it was silent for longer than `gap_s`."""
        times = [
            start + np.flatnonzero(np.abs(samples) > AUDIBLE) / self.rate_hz
            for start, samples in self.played
            if start >= since
        ]
        loud = np.concatenate([np.zeros(0), *times])
        parts = np.split(loud, np.flatnonzero(np.diff(loud) > gap_s) + 1)
        return [Run(float(part[0]), float(part[-1])) for part in parts if len(part)]

    def devices(self) -> list[AudioDevice]:
        return [AudioDevice(self.name, microphone=True, speaker=True)]

    def speaker(self, name: str) -> "Room":
        return self

    def microphone(self, name: str) -> "Room":
        self._heard_until = self._clock.monotonic()
        return self

    def write(self, mono: NDArray[np.int16]) -> None:
        start = max(self._played_until, self._clock.monotonic())
        self._played_until = start + len(mono) / self.rate_hz
        if mono.any():
            samples = np.asarray(mono / 32_768, np.float32)
            self.played.append((start, samples))
            self._in_the_air.append((start + self._echo_lag_s, samples * np.float32(self._echo)))
        self._wait_until(self._played_until - self.latency_s)

    def read(self) -> Samples:
        start = self._heard_until
        self._heard_until += _BLOCK / self.rate_hz
        self._wait_until(self._heard_until)
        block = _HISS * self._random.standard_normal(_BLOCK, np.float32)
        for at in reversed(range(len(self._in_the_air))):
            began, samples = self._in_the_air[at]
            offset = round((start - began) * self.rate_hz)
            if offset >= len(samples):
                del self._in_the_air[at]
            elif offset > -_BLOCK:
                part = samples[max(0, offset) : offset + _BLOCK]
                block[max(0, -offset) :][: len(part)] += part
        return block

    def close(self) -> None:
        pass

    def _wait_until(self, moment: float) -> None:
        if isinstance(self._clock, SystemClock):  # virtual time stands still for a thread
            time.sleep(max(0.0, moment - self._clock.monotonic()))
