"""Potato's pretend surroundings, and the way in which the robot learns of them at each level."""

import math

from hw.emulated.board import FIRST_BUILD, EmulatedBoard
from hw.emulated.world import World, drop_samples
from potato.core.clock import Clock
from potato.rig import handling
from potato.rig.direct import DirectSenses
from potato.rig.recordings import Recordings
from potato.rig.scenario import Level
from potato.rig.steps import Step
from potato.runtime.robot import Robot

METRES_PER_DEGREE = 111_195.0
_FITTED = [part for part in FIRST_BUILD if part not in ("button", "led")]  # no step reaches these two

# Step key: the world's attribute, and the device that measures it.
_MEASURED = {
    "lux": ("lux", "light"),
    "recognising": ("recognising", "camera"),
    "battery": ("battery_percent", "battery"),
    "charging": ("charging", "battery"),
    "temperature": ("celsius", "thermal"),
}


class Stage:
    """It outlasts the robot's restarts, as the world does."""

    def __init__(self, clock: Clock, level: Level, home: tuple[float, float] | None = None) -> None:
        """`home` is where to live if the robot has no home of its own."""
        self.world = World(clock.monotonic, clock.wall)
        self.board = EmulatedBoard(self.world, _FITTED) if level == "wire" else None
        self.direct = DirectSenses(self.world) if level == "readings" else None
        self.recordings = Recordings()
        if home:
            self.world.move(*home)
        self._home: tuple[float, float] | None = None
        self._owner = "owner"

    async def admit(self, robot: Robot) -> None:
        """Returns once a robot that has just started knows where it is."""
        self._owner = robot.config.persona.owner or "owner"
        own = robot.feeling.home
        if self._home is None:
            self._home = (own.lat, own.lon) if own else (self.world.lat, self.world.lon)
            self.world.move(*self._home)
        if own is None:
            robot.feeling.pretend_home(*self._home)
        if self.direct:
            self.direct.connect(robot)
        else:
            await robot.devices.settled()

    def close(self) -> None:
        if self.direct:
            self.direct.close()

    def change(self, step: Step) -> None:
        senses = self.board or self.direct
        assert senses is not None
        for device in step.unplug:
            senses.unplug(device)
        changed = [*self._measure(step), *self._place(step), *self._show(step)]
        self._move(step)
        for device in step.plug:
            senses.plug(device)
        if self.direct:
            self.direct.report(dict.fromkeys(changed))

    def _measure(self, step: Step) -> list[str]:
        changed = []
        for key, (attribute, device) in _MEASURED.items():
            if (value := getattr(step, key)) is not None:
                setattr(self.world, attribute, value)
                changed.append(device)
        if step.free_disk_mb is not None:
            self.world.free_bytes = round(step.free_disk_mb * 1e6)
            changed.append("disk")
        return changed

    def _place(self, step: Step) -> list[str]:
        world = self.world
        if step.nmea:
            log = self.recordings.nmea(step.nmea)
            world.play_nmea(log.data)
            if self.direct:
                self.direct.play_log(log.fixes)
        if step.metres_from_home is None and step.speed is None:
            return []
        lat, lon = world.lat, world.lon
        if step.metres_from_home is not None and self._home:
            # Toward the equator, so that no distance crosses a pole.
            lat, lon = self._home
            lat -= math.copysign(step.metres_from_home / METRES_PER_DEGREE, lat)
        world.move(lat, lon, world.speed_m_s if step.speed is None else step.speed)
        if self.direct:
            self.direct.stop_log()
        return ["gps"]

    def _show(self, step: Step) -> list[str]:
        if step.faces is None and step.image is None:
            return [] if step.lux is None else ["camera"]
        photo = self.recordings.image(step.image) if step.image else None
        names = {"owner": self._owner, "friend": "friend", "stranger": None}
        self.world.faces = tuple(names[face] for face in step.faces or ())
        self.world.image = photo.frame if photo else None
        if self.direct:
            self.direct.seen = photo.seen if photo else None
        return ["camera"]

    def _move(self, step: Step) -> None:
        if step.drop:
            samples = drop_samples(step.drop)
        elif step.handling:
            samples = handling.samples(step.handling)
        elif step.imu:
            samples = self.recordings.imu(step.imu)
        else:
            return
        self.world.play_motion(samples)
        if self.direct:
            self.direct.play_motion(samples[-1].t - samples[0].t)
