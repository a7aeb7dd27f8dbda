"""The `readings` level: tells the robot what the world is like, with no drivers, and only when it changes."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace

from hw.emulated.world import World
from hw.readings import Battery, Disk, Fix, Light, Motion, NoFix, Reading, Sense, Sight, Temperature
from potato.body.light import GAMMA, WHITE_FRAME_LUX
from potato.runtime.robot import Robot
from potato.runtime.sensed import Sensed, SenseLost

SENSES = {
    "imu": Sense.MOTION,
    "light": Sense.LIGHT,
    "gps": Sense.PLACE,
    "camera": Sense.SIGHT,
    "battery": Sense.BATTERY,
    "thermal": Sense.HEAT,
    "disk": Sense.DISK,
}
_AGAIN_AFTER_S = 1.5  # the body believes a jump only when a second reading agrees
_SAMPLE_S, _BATCH_S = 0.01, 0.1
_REST_BEFORE_S, _REST_AFTER_S = 0.5, 2.0  # a fall is told by the stillness around it


class DirectSenses:
    def __init__(self, world: World) -> None:
        self._world = world
        self._robot: Robot | None = None
        self._unplugged: set[str] = set()
        self._next_sample_t = -_REST_BEFORE_S
        self._playing: dict[str, asyncio.Task[None]] = {}
        self._again: dict[str, asyncio.TimerHandle] = {}
        self.seen: Sight | None = None  # what the detector made of the world's image

    def connect(self, robot: Robot) -> None:
        self._robot = robot
        self.report(SENSES)

    def close(self) -> None:
        self._robot = None

    def states(self) -> dict[str, str]:
        return {device: "unplugged" if device in self._unplugged else "ok" for device in SENSES}

    def unplug(self, device: str) -> None:
        self._unplugged.add(device)
        if self._robot and device in SENSES:
            self._robot.bus.publish(SenseLost(device, (SENSES[device],)))

    def plug(self, device: str) -> None:
        self._unplugged.discard(device)
        self.report(SENSES.keys() & {device})

    def report(self, devices: Iterable[str]) -> None:
        for device in devices:
            self._report(device)
            if device in ("gps", "battery", "thermal"):
                if earlier := self._again.get(device):
                    earlier.cancel()
                loop = asyncio.get_running_loop()
                self._again[device] = loop.call_later(_AGAIN_AFTER_S, self._report, device)

    def stop_log(self) -> None:
        if playing := self._playing.pop("gps", None):
            playing.cancel()

    def play_log(self, fixes: Sequence[Fix]) -> None:
        self.stop_log()
        self._playing["gps"] = asyncio.create_task(self._follow(fixes))

    def play_motion(self, seconds: float) -> None:
        """Sample the world's motion for this long from now."""
        if playing := self._playing.get("imu"):
            playing.cancel()
        now = self._world.now()
        lead_in = min(_REST_BEFORE_S, now - self._next_sample_t) // _SAMPLE_S
        self._next_sample_t = now - lead_in * _SAMPLE_S
        self._playing["imu"] = asyncio.create_task(self._sample(now + seconds + _REST_AFTER_S))

    async def _sample(self, until: float) -> None:
        while self._next_sample_t < until:
            await asyncio.sleep(_BATCH_S)
            batch = []
            while self._next_sample_t <= self._world.now():
                batch.append(Motion(self._next_sample_t, *self._world.motion_at(self._next_sample_t)))
                self._next_sample_t += _SAMPLE_S
            self._publish("imu", batch)

    async def _follow(self, fixes: Sequence[Fix]) -> None:
        for fix in fixes:
            self._publish("gps", [replace(fix, t=self._world.now(), utc=None)])
            await asyncio.sleep(1)
        del self._playing["gps"]
        self.report(["gps"])

    def _report(self, device: str) -> None:
        if device not in self._playing and (reading := self._reading(device)):
            self._publish(device, [reading])

    def _publish(self, device: str, readings: Sequence[Reading]) -> None:
        if self._robot and readings and device not in self._unplugged:
            self._robot.bus.publish(Sensed(device, readings))

    def _reading(self, device: str) -> Reading | None:
        world, t = self._world, self._world.now()
        match device:
            case "light":
                return Light(t, world.lux)
            case "gps":
                return Fix(t, world.lat, world.lon, world.speed_m_s) if world.has_fix else NoFix(t)
            case "camera" if self.seen:
                return replace(self.seen, t=t)
            case "camera":
                return Sight(
                    t, min(1.0, world.lux / WHITE_FRAME_LUX) ** (1 / GAMMA), world.faces, world.recognising
                )
            case "battery":
                return Battery(t, world.battery_percent, world.charging)
            case "thermal":
                return Temperature(t, world.celsius)
            case "disk":
                return Disk(t, world.free_bytes)
        return None
