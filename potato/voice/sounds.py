"""Mono float samples, and the sounds that need no model."""

from dataclasses import dataclass

import numpy as np
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.float32]

SPEECH_RATE_HZ = 22_050
AUDIBLE = 0.004  # -48 dB of full scale


@dataclass(frozen=True)
class Sound:
    samples: Samples
    rate_hz: int = SPEECH_RATE_HZ

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate_hz

    def at(self, rate_hz: int) -> Samples:
        if rate_hz == self.rate_hz:
            return self.samples
        return np.asarray(soxr.resample(self.samples, self.rate_hz, rate_hz), np.float32)


def silence(seconds: float, rate_hz: int = SPEECH_RATE_HZ) -> Sound:
    return Sound(np.zeros(round(seconds * rate_hz), np.float32), rate_hz)


def pcm(samples: Samples, volume: int) -> NDArray[np.int16]:
    """Loudness goes roughly with the root of amplitude. Piper peaks near a third of full scale."""
    gain = 3 * (volume / 100) ** 2
    return np.asarray(np.tanh(samples * gain) * 32_767, np.int16)


def yelp() -> Sound:
    """A squeak that leaps up and falls away, with a voice's harmonics and a tremble."""
    t = np.arange(round(0.42 * SPEECH_RATE_HZ)) / SPEECH_RATE_HZ
    pitch_hz = np.interp(t, [0, 0.07, 0.2, 0.42], [480, 1050, 920, 430]) * (
        1 + 0.03 * np.sin(2 * np.pi * 28 * t)
    )
    phase = 2 * np.pi * np.cumsum(pitch_hz) / SPEECH_RATE_HZ
    wave = sum(np.sin(harmonic * phase) / harmonic**1.5 for harmonic in range(1, 6))
    return Sound((wave * np.interp(t, [0, 0.015, 0.25, 0.42], [0, 0.3, 0.22, 0])).astype(np.float32))


def tone(pitch_hz: float) -> Sound:
    t = np.arange(round(0.09 * SPEECH_RATE_HZ)) / SPEECH_RATE_HZ
    return Sound((0.06 * np.hanning(len(t)) * np.sin(2 * np.pi * pitch_hz * t)).astype(np.float32))
