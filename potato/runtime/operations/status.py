"""`potato status`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


def _show(status: Result) -> str:
    return "\n".join(f"{key}: {value}" for key, value in status.items())


@operation(show=_show, reads=True)
async def run(robot: Robot) -> Result:
    """Show how Potato feels and why, its devices, its idle jobs and whatever is wrong."""
    return robot.status()
