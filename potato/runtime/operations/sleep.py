"""`potato sleep`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from potato.runtime.operations import dreams
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


def _show(result: Result) -> str:
    if not result["finished"]:
        return "Someone woke it. The sleep will go on when all is quiet."
    dream, eased = result["dream"], result["fears_eased"]
    lines = [
        f"Slept. Memories faded: {result['faded']}. Pruned: {result['pruned']}.",
        dreams.worded(dream) if dream else result["no_dream"] and f"No dream: {result['no_dream']}.",
        "Fears will be rehearsed once it is calm." if eased is None else f"Fears eased: {eased}.",
    ]
    return "\n".join(filter(None, lines))


@operation(show=_show)
async def run(robot: Robot) -> Result:
    """Sleep now: fade memories, dream, consolidate, take a backup and rehearse fears."""
    slept = await robot.sleep.sleep()
    return {
        "finished": slept.finished,
        "faded": slept.faded,
        "pruned": slept.pruned,
        "dream": slept.dream and dreams.as_json(robot, slept.dream),
        "no_dream": slept.no_dream,
        "fears_eased": slept.eased,
    }
