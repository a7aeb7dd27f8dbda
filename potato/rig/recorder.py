"""Turns a real robot's readings into a scenario. No frame, word or coordinate goes into it."""

import asyncio
import math
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from hw.readings import Battery, Disk, Fix, Light, Motion, NoFix, Sight, Temperature
from potato.body.light import Lighting
from potato.body.place import Spot, distance_m
from potato.core.errors import PotatoError
from potato.rig.direct import SENSES
from potato.rig.link import Addressed, Link, Look, Lost
from potato.rig.steps import Step

MAX_S = 3600.0
SOMEBODY_SPOKE = "Hello."  # stands for whatever was said: being spoken to is company

# A value is written again once it has moved by this much, or by this share of itself.
_NOTICED = {
    "lux": (0.2, 0.1),
    "metres_from_home": (20, 0),
    "speed": (0.5, 0),
    "battery": (0.25, 0),
    "temperature": (0.25, 0),
    "free_disk_mb": (10, 0.01),
}
_MOVING_M_S2 = 0.6
_BEFORE_S, _AFTER_S = 1.0, 3.0
_FELT_MARGIN, _STEADY_S = 0.05, 2.0


@dataclass
class Recording:
    wall_s: float | None = None
    seconds: float = 0.0
    steps: defaultdict[float, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))
    movements: dict[float, list[Motion]] = field(default_factory=dict)  # by when each begins


async def record(link: Link, seconds: float, stop: asyncio.Event) -> Recording:
    """A robot that stops or restarts meanwhile ends the recording early, and loses none of it."""
    first = await link.look()
    recorder = _Recorder(first)
    with suppress(PotatoError):
        while recorder.recording.seconds < seconds and not stop.is_set():
            recorder.add(await link.look())
    return recorder.recording


def _possible(key: str, value: object) -> bool:
    """A reading that no step may hold is one that the body ignored too."""
    try:
        Step.model_validate({"at": 0, key: value})
    except ValueError:
        return False
    return True


class _Recorder:
    def __init__(self, first: Look) -> None:
        self.recording = Recording(first.wall_s)
        self._began_t = first.t
        self._at_s = 0.0
        self._written: dict[str, Any] = {}
        self._lighting = Lighting()
        self._sources: defaultdict[str, set[str]] = defaultdict(set)  # the rig's device: the robot's
        self._still: deque[Motion] = deque()
        self._movement: list[Motion] = []
        self._moved_t = -math.inf
        self._felt: deque[tuple[float, dict[str, float]]] = deque()
        self._expected: dict[str, float] = {}
        # A working part is left plugged in, or the replay would begin with a moment of blindness.
        for device in SENSES:
            if first.devices.get(device, {}).get("state") == "ok":
                self._sources[device].add(device)
            else:
                self._connect(0.0, "unplug", device)

    def add(self, look: Look) -> None:
        self.recording.seconds = look.t - self._began_t
        for device, event in look.events:
            at_s = self._free_moment(event.t)
            if isinstance(event, Motion):
                self._plugged(at_s, "imu", device)
                self._move(event)
            elif isinstance(event, Lost):
                self._lose(at_s, device)
            elif isinstance(event, Addressed):
                self.recording.steps[at_s]["say"] = SOMEBODY_SPOKE
            else:
                self._read(at_s, device, event, look.home)
        self._expect(look)

    def _free_moment(self, t: float) -> float:
        """Each change gets a step of its own, in the order felt: a peak of fear can lie between two."""
        self._at_s = max(self._at_s, round(t - self._began_t, 1))
        while self._at_s in self.recording.steps:
            self._at_s = round(self._at_s + 0.001, 3)
        return self._at_s

    def _read(self, at_s: float, device: str, reading: object, home: Spot | None) -> None:
        match reading:
            case Light():
                self._lighting.sense(device, reading)
                self._set(at_s, "light", device, lux=self._lighting.lux)
            case Sight():
                self._lighting.sense(device, reading)
                faces = sorted("friend" if name else "stranger" for name in reading.faces)
                seen = {"faces": faces, "recognising": reading.recognising, "lux": self._lighting.lux}
                self._set(at_s, "camera", device, **seen)
            case Fix() if home:
                metres = min(distance_m(home, reading), 10_000_000)
                self._set(at_s, "gps", device, metres_from_home=metres, speed=reading.speed_m_s)
            case NoFix():
                self._set(at_s, "gps", device, speed=0)
            case Battery():
                self._set(at_s, "battery", device, battery=reading.percent, charging=reading.charging)
            case Temperature():
                self._set(at_s, "thermal", device, temperature=reading.celsius)
            case Disk():
                self._set(at_s, "disk", device, free_disk_mb=reading.free_bytes / 1e6)

    def _set(self, at_s: float, rig_device: str, device: str, **values: Any) -> None:
        self._plugged(at_s, rig_device, device)
        self._write(at_s, **values)

    def _write(self, at_s: float, **values: Any) -> None:
        for key, value in values.items():
            before = self._written.get(key)
            if value is None or value == before or not _possible(key, value):
                continue
            if key in _NOTICED:
                least, share = _NOTICED[key]
                if before is not None and abs(value - before) < max(least, share * before):
                    continue
                value = round(value, 2)
            self._written[key] = self.recording.steps[at_s][key] = value

    def _plugged(self, at_s: float, rig_device: str, device: str) -> None:
        if not self._sources[rig_device]:
            self._connect(at_s, "plug", rig_device)
        self._sources[rig_device].add(device)

    def _lose(self, at_s: float, device: str) -> None:
        self._lighting.lose(device)
        for rig_device, sources in self._sources.items():
            if sources == {device}:
                self._connect(at_s, "unplug", rig_device)
            sources.discard(device)
        self._write(at_s, lux=self._lighting.lux)  # now by the next best instrument

    def _connect(self, at_s: float, key: str, device: str) -> None:
        self.recording.steps[at_s].setdefault(key, []).append(device)

    def _move(self, sample: Motion) -> None:
        """Lying still is not kept, except for a moment on either side of a movement."""
        still = self._still
        still.append(sample)
        while still[0].t < sample.t - _BEFORE_S:
            still.popleft()
        if math.dist(sample.accel_m_s2, still[0].accel_m_s2) > _MOVING_M_S2:
            if sample.t > self._moved_t + _AFTER_S:
                self._movement = [each for each in still if self._moved_t + _AFTER_S < each.t < sample.t]
                began_t = (self._movement or [sample])[0].t
                self.recording.movements[max(0.0, round(began_t - self._began_t, 1))] = self._movement
            self._moved_t = sample.t
        if sample.t <= self._moved_t + _AFTER_S:
            self._movement.append(sample)

    def _expect(self, look: Look) -> None:
        """What it really felt becomes an expectation, in the middle of each new steady stretch."""
        self._felt.append((look.t, look.felt))
        if self._felt[0][0] > look.t - _STEADY_S:
            return
        for key, now in look.felt.items():
            steady = all(abs(felt[key] - now) < _FELT_MARGIN / 5 for _, felt in self._felt)
            if steady and abs(now - self._expected.get(key, math.inf)) > _FELT_MARGIN:
                self._expected[key] = now
                step = self.recording.steps[round(look.t - _STEADY_S / 2 - self._began_t, 1)]
                band = f">= {max(0.0, now - _FELT_MARGIN):.2f}, <= {now + _FELT_MARGIN:.2f}"
                step.setdefault("expect", {})[key] = band
        self._felt.popleft()
