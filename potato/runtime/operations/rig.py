"""What `potato rig record` and `potato rig check` ask of a robot, which may live in another process."""

from __future__ import annotations

import asyncio
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from potato.core.errors import Busy
from potato.runtime.registry import Result, operation
from potato.runtime.wiring.tap import Tap

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

MOST_TAPS = 4
LAMP_S = 1.5

Brightness = Annotated[int, Field(ge=0, le=255)]
_taps: dict[str, Tap] = {}


@operation(show=str)
async def listen(robot: Robot, tap: str, *, rehearsing: bool = False) -> Result:
    """What was sensed since the last call with this name, and how the robot is now."""
    if opened := tap not in _taps:
        if len(_taps) >= MOST_TAPS:
            raise Busy("Too many rig commands are listening.", "End one of them.")
        _taps[tap] = Tap(robot, rehearsing, lambda: _taps.pop(tap))
    feelings, home = robot.feeling.now(), robot.feeling.home
    return {
        "opened": opened,
        "t": robot.clock.monotonic(),
        "wall_s": robot.time.wall(),
        "events": _taps[tap].collect(),
        "felt": {"sensed_fear": feelings.sensed_fear, "stress": feelings.stress},
        "home": home and asdict(home),
        **robot.devices.status(),
    }


@operation(show=str)
async def leave(robot: Robot, tap: str) -> Result:
    """Stop listening."""
    if tap in _taps:
        _taps[tap].close()
    return {}


@operation(show=str)
async def lamp(robot: Robot, red: Brightness, green: Brightness, blue: Brightness) -> Result:
    """Hold the mood LED at one colour for a moment."""
    with robot.devices.lamp_test((red, green, blue)):
        await asyncio.sleep(LAMP_S)
    return {}


@operation(show=str)
async def audio(robot: Robot) -> Result:
    """Play a sound through the speaker, and listen for it on the microphone."""
    return asdict(await robot.ears.loop_check())
