"""What the inertial drivers share: a chip's FIFO, drained into timed samples."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from hw.driver import Silence
from hw.i2c import I2cChip
from hw.readings import Motion, Sense

GRAVITY_M_S2 = 9.80665
Counts = Sequence[int]  # three of acceleration, then three of rotation

_RESET_S = 0.1
_SETTLE_S = 0.1  # the first samples after waking are rubbish
_GAP_S = 0.25


class FifoImu(ABC):
    senses = (Sense.MOTION,)
    interval_s = 0.05
    period_s: ClassVar[float]
    m_s2_per_count: ClassVar[float]
    rad_s_per_count: ClassVar[float]

    def __init__(self, chip: I2cChip, name: str) -> None:
        self.chip = chip
        self.name = name
        self.overflows = 0

    def open(self, now: float) -> None:
        self.reset()
        # A driver may not sleep, so polls take the remaining steps as they fall due.
        self._steps = [(_RESET_S, self.configure), (_SETTLE_S, self._restart)]
        self._stepped_at = now
        self._last_t = float("-inf")
        self._doubtful = 0
        self._silence = Silence(now, 1.0)

    def poll(self, now: float) -> Sequence[Motion]:
        if self._steps:
            if now - self._stepped_at >= self._steps[0][0]:
                self._steps.pop(0)[1]()
                self._stepped_at = now
                self._silence.too_long(now, heard=True)
            return ()
        frames = self.drain()
        # Asked after the data, as a wire that comes loose mid-read gives 0xFF bytes: a perfect free fall.
        if not self.configured() or self._silence.too_long(now, heard=frames != []):
            raise self.chip.garbled(self.name)
        if frames is None:
            self.overflows += 1
            self._restart()
            return ()
        frames, self._doubtful = frames[self._doubtful :], max(0, self._doubtful - len(frames))
        # Noise and bias never leave all six axes at 0 or -1, even in free fall.
        if any(set(frame) <= {0, -1} for frame in frames):
            raise self.chip.garbled(self.name)
        a, w = self.m_s2_per_count, self.rad_s_per_count
        return [
            Motion(t, (ax * a, ay * a, az * a), (gx * w, gy * w, gz * w))
            for t, (ax, ay, az, gx, gy, gz) in zip(self._times(now, len(frames)), frames, strict=True)
        ]

    def close(self) -> None:
        self.chip.close()

    def _restart(self) -> None:
        self.restart_fifo()
        self._doubtful = 2  # a FIFO that starts in the middle of a measurement may store half of it

    def _times(self, now: float, count: int) -> list[float]:
        """Evenly spaced whatever the polls' jitter, and slewed to follow the chip's own oscillator."""
        step_s = self.period_s
        lag_s = now - (self._last_t + count * step_s)
        if lag_s > _GAP_S:
            self._last_t = now - (count + 1) * step_s
        elif not 0 <= lag_s <= 2 * step_s:
            step_s *= 1.1 if lag_s > 0 else 0.9
        start, self._last_t = self._last_t, self._last_t + count * step_s
        return [start + (n + 1) * step_s for n in range(count)]

    @abstractmethod
    def reset(self) -> None: ...

    @abstractmethod
    def configure(self) -> None:
        """About 100 Hz, ±16 g and ±2000 °/s: a drop's impact goes beyond any smaller range."""

    @abstractmethod
    def configured(self) -> bool: ...

    @abstractmethod
    def restart_fifo(self) -> None: ...

    @abstractmethod
    def drain(self) -> list[Counts] | None:
        """The whole samples in the FIFO, or None if it overflowed."""
