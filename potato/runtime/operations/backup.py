"""`potato backup`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from potato.memory.backups import Reason
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


def _show(result: Result) -> str:
    if "backups" not in result:
        return "\n".join(f"Backed up and verified: {path}" for path in [result["path"], *result["copies"]])
    lines = [f"{b['number']:>5}  {b['date']:<15}  {b['reason']:<7}  {b['path']}" for b in result["backups"]]
    return "\n".join(lines) or "There is no backup yet. Each sleep takes one, and so does `potato backup`."


@operation(show=_show)
async def run(
    robot: Robot,
    *,
    to: Annotated[
        Path | None, Field(description="Also copy it to this folder, such as a USB stick's.")
    ] = None,
    list: Annotated[bool, Field(description="List the backups, newest first, and take none.")] = False,
) -> Result:
    """Take a verified backup of everything in this identity's store."""
    if list:
        return {
            "backups": [
                {"number": each.number, "date": each.date, "reason": each.reason, "path": str(each.path)}
                for each in await robot.backups.listed()
            ]
        }
    path, *copies = map(str, await robot.backups.take(Reason.MANUAL, to))
    return {"path": path, "copies": copies}
