"""The physical truth that emulated parts measure. Set it from the loop; parts read it when polled."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hw.nmea import summarise
from hw.readings import Motion, Vector

if TYPE_CHECKING:
    from cv2.typing import MatLike

GRAVITY_M_S2 = 9.80665
UPRIGHT: Vector = (0.0, 0.0, GRAVITY_M_S2)
STILL: Vector = (0.0, 0.0, 0.0)
_FIFO_MEMORY_S = 10.0  # no chip looks further back than this


def drop_samples(seconds: float) -> list[Motion]:
    """Free fall, an impact with a bounce, and a second of lying on one side. At 100 Hz from t = 0."""
    falling = [0.02] * round(seconds * 100)
    landing = [6.0, 9.0, 4.0, 1.5, 0.7, 0.6, 0.7, 2.0, 1.4, 0.9] + [1.0] * 100
    accel = [(0.0, 0.0, g * GRAVITY_M_S2) for g in falling] + [(g * GRAVITY_M_S2, 0.0, 0.0) for g in landing]
    return [Motion(n / 100, a, (0.0, 2.0, 0.0) if n < len(falling) else STILL) for n, a in enumerate(accel)]


@dataclass(frozen=True)
class _Clip:
    """Samples played from `start`, and then rest under `gravity`."""

    start: float
    samples: Sequence[Motion]
    gravity: Vector


class World:
    def __init__(self, monotonic: Callable[[], float], wall: Callable[[], float]) -> None:
        self.now = monotonic
        self._epoch = wall() - monotonic()
        self.lux = 300.0
        self.faces: tuple[str | None, ...] = ()  # as in Sight, with no detector run
        self.recognising = True  # what Sight says beside those faces
        self.image: MatLike | None = None  # shown to the real detector, in place of `faces`
        self.battery_percent = 90.0
        self.charging = False
        self.celsius = 45.0
        self.free_bytes = 20_000_000_000
        self.button = False
        self.has_fix = True
        self.lat, self.lon, self.speed_m_s = 51.4779, -0.0015, 0.0
        self.nmea: tuple[float, bytes] | None = None  # a log being played, and since when
        self._clips: tuple[_Clip, ...] = (_Clip(-math.inf, (), UPRIGHT),)

    def utc_s(self, t: float) -> float:
        """The satellites' time, which does not step when the robot's clock does."""
        return self._epoch + t

    def move(self, lat: float, lon: float, speed_m_s: float = 0.0) -> None:
        self.lat, self.lon, self.speed_m_s = lat, lon, speed_m_s
        self.has_fix = True
        self.nmea = None

    def play_nmea(self, log: bytes) -> None:
        """Have the receiver send this log, one fix time a second, and then stay at its last fix."""
        if last := summarise(log).last_fix:
            self.move(last.lat, last.lon)
        self.has_fix = last is not None
        self.nmea = self.now(), log

    def drop(self, seconds: float) -> None:
        self.play_motion(drop_samples(seconds))

    def play_motion(self, samples: Sequence[Motion]) -> None:
        """Move like this from now, and then rest as the last sample lies."""
        x, y, z = samples[-1].accel_m_s2
        size = math.hypot(x, y, z) / GRAVITY_M_S2
        start = self.now() + 1e-5  # a chip may have sampled this very instant already
        self._add(_Clip(start, samples, (x / size, y / size, z / size) if size else UPRIGHT))

    def rest(self, gravity_m_s2: Vector) -> None:
        """Lie still, turned so that the accelerometer reads this."""
        self._add(_Clip(self.now(), (), gravity_m_s2))

    def motion_at(self, t: float) -> tuple[Vector, Vector]:
        """Acceleration and rotation. Each sample holds until the next."""
        t += 1e-6  # an instant that falls on a sample gets that sample, despite rounding
        clips = self._clips
        clip = next((clip for clip in reversed(clips) if clip.start <= t), clips[0])
        if not clip.samples or (t_in_clip := t - clip.start + clip.samples[0].t) > clip.samples[-1].t:
            return clip.gravity, STILL
        sample = clip.samples[max(0, bisect_right(clip.samples, t_in_clip, key=lambda s: s.t) - 1)]
        return sample.accel_m_s2, sample.gyro_rad_s or STILL

    def _add(self, clip: _Clip) -> None:
        oldest = bisect_right(self._clips, clip.start - _FIFO_MEMORY_S, key=lambda c: c.start) - 1
        self._clips = (*self._clips[max(0, oldest) :], clip)
