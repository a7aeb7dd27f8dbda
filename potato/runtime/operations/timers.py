"""`potato timers`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from potato.companion.timers import Timer
from potato.core.errors import BadInput
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


def _rows(robot: Robot, timers: Sequence[Timer]) -> list[Result]:
    time = robot.time
    return [
        {
            "id": each.id,
            "name": each.name,
            "due": each.due(time),
            "left_s": round(each.left_s(time)),
            "speaker": each.speaker,
        }
        for each in timers
    ]


def _show(result: Result) -> str:
    lines = [
        f"{row['id']:>3}  {row['name']}, {row['due'] if row['left_s'] > 0 else 'overdue'}"
        + (f" ({row['speaker']})" if row["speaker"] else "")
        for row in result["timers"]
    ]
    return "\n".join(lines) or 'No timers. To set one: potato say "set a timer for ten minutes"'


@operation(show=_show, reads=True)
async def run(robot: Robot) -> Result:
    """List timers and reminders, the soonest first."""
    return {"timers": _rows(robot, await robot.timers.every())}


@operation(show=lambda result: "\n".join(f"Cancelled the {row['name']}." for row in result["cancelled"]))
async def cancel(robot: Robot, ids: list[int]) -> Result:
    """Cancel timers or reminders, by the numbers that `potato timers` shows."""
    every = {timer.id: timer for timer in await robot.timers.every()}
    if unknown := [each for each in ids if each not in every]:
        raise BadInput(f"There is no timer {unknown[0]}.", "`potato timers` lists them.")
    chosen = [every[each] for each in dict.fromkeys(ids)]
    await robot.timers.cancel(chosen)
    return {"cancelled": _rows(robot, chosen)}
