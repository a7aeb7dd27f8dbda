"""`potato volume`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from potato.core.errors import BadInput
from potato.runtime.registry import Result, operation
from potato.voice.commands import Command, Order

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

_STEPS = {"up": Command(Order.LOUDER), "down": Command(Order.QUIETER)}


@operation(show=lambda result: f"Volume {result['volume']}" + (", but muted." if result["muted"] else "."))
async def run(robot: Robot, level: int | str | None = None) -> Result:
    """Show the volume, or set it to LEVEL: 0 to 100, `up` or `down`."""
    loudness = robot.mouth.loudness
    if level is not None:
        asked = str(level).strip().lower().removesuffix("%")
        if asked in _STEPS:
            await loudness.set(volume=_STEPS[asked].volume_after(loudness.volume))
        elif asked.isdecimal() and len(asked) <= 3 and int(asked) <= 100:
            await loudness.set(volume=int(asked))
        else:
            raise BadInput(
                f"{level!r:.40} is not a volume.", "Give a whole number from 0 to 100, up or down."
            )
    return {"volume": loudness.volume, "muted": loudness.muted}
