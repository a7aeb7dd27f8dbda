"""`potato clock set`."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING

from potato.core.errors import BadInput
from potato.runtime.parts.timing import EARLIEST_S
from potato.runtime.registry import Result, Words, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

LATEST_YEAR = 2099


@operation(show=lambda result: f"The time is {result['time']}, trusted until power-off.")
async def set_(robot: Robot, time: Words = "") -> Result:
    """Give Potato the time, as in `clock set 2027-03-01 09:00`. It is local unless it has an offset.

    With no TIME, vouch for the system's clock as it stands.
    """
    hint = "Write it year first, as in 2027-03-01 09:00."
    try:
        told = datetime.fromisoformat(time) if time else robot.time.local(robot.clock.wall())
        wall_s = (told if told.tzinfo else told.replace(tzinfo=robot.time.zone)).timestamp()
    except ValueError:
        raise BadInput(f"{time!r:.60} is not a date and a time.", hint) from None
    if wall_s < EARLIEST_S or told.year > LATEST_YEAR:
        raise BadInput(f"It cannot be {told.year}.", hint)
    await robot.timing.tell(wall_s)
    return {"time": robot.time.local(wall_s).isoformat(timespec="seconds")}
