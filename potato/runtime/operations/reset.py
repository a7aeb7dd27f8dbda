"""`potato reset`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


@operation(
    show=lambda result: (
        f"Potato starts afresh. Its old life is still in {result['backups']}.\n"
        f"To undo this: potato restore {result['undo']}"
    ),
    confirm="Make Potato forget everything: memories, facts, fears and faces?",
)
async def run(robot: Robot) -> Result:
    """Empty this identity's store, after backing it up. The config, models and backups stay."""
    return {"undo": str(await robot.backups.reset()), "backups": str(robot.paths.backups)}
