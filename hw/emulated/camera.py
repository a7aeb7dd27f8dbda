"""Cameras that see the world's image, or a plain wall under its light."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from cv2.typing import MatLike

from hw.emulated.cable import Cable, Failure
from hw.emulated.world import World


def _frame(world: World) -> MatLike:
    # Automatic exposure keeps the picture at mid grey until the light runs out.
    exposure = min(1.0, 2 * math.pow(world.lux / 1000, 1 / 2.2))
    scene = world.image if world.image is not None else np.full((120, 160, 3), 128, np.uint8)
    return cv2.convertScaleAbs(scene, alpha=exposure)


class Capture:
    """Like OpenCV's, it raises nothing. A Pi's CSI camera is not `readable`: it opens, and reads fail."""

    def __init__(self, world: World, cable: Cable, *, readable: bool) -> None:
        self._world, self._cable, self._readable = world, cable, readable
        self._power_up = cable.power_ups
        self._opened = cable.plugged

    def isOpened(self) -> bool:
        return self._opened

    def set(self, prop: int, value: float, /) -> bool:
        return self._opened

    def grab(self) -> bool:
        works = self._opened and self._readable and self._cable.works(self._power_up)
        return works and self._cable.failure is not Failure.SILENT

    def read(self) -> tuple[bool, MatLike]:
        return (True, _frame(self._world)) if self.grab() else (False, np.empty(0, np.uint8))

    def release(self) -> None:
        self._opened = False


class MjpegProgram:
    """rpicam-vid or gst-launch-1.0: a moment to start, then JPEGs back to back, cut anywhere by the pipe."""

    def __init__(self, world: World, cable: Cable, command: Sequence[str]) -> None:
        self._world, self._cable = world, cable
        self._power_up = cable.power_ups
        self._started_at = world.now()
        endless = command[0] != "rpicam-vid" or "-t 0 " in " ".join(command)
        self._ends_at = math.inf if endless else world.now() + 5
        self._unread = b""

    def read(self) -> bytes:
        if not self._cable.works(self._power_up):
            raise EOFError("ERROR: *** no cameras available ***")
        if self._world.now() > self._ends_at:
            raise EOFError("")
        if self._world.now() < self._started_at + 0.8 or self._cable.failure is Failure.SILENT:
            return b""
        jpeg = cv2.imencode(".jpg", _frame(self._world))[1].tobytes()
        data, self._unread = self._unread + jpeg + jpeg[:100], jpeg[100:]
        return self._cable.carry(data)

    def close(self) -> None:
        pass
