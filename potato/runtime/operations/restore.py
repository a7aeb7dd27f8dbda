"""`potato restore`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from potato.core.errors import BadInput, PotatoError
from potato.memory.backups import Reason
from potato.runtime.registry import InFile, Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

_HINT = "`potato backup --list` shows the backups."


@operation(
    show=lambda result: f"Restored {result['restored']}.\nTo undo this: potato restore {result['undo']}",
    confirm="Replace everything that Potato remembers with the backup?",
)
async def run(
    robot: Robot,
    file: InFile | None = None,
    *,
    number: Annotated[int | None, Field(description="The backup's number in `backup --list`.")] = None,
) -> Result:
    """Go back to the backup in FILE, or else the newest. What it replaces is backed up first."""
    if file is not None and number is not None:
        raise BadInput("Both a file and --number were given.", "Give one of them.")
    if file is None:
        listed = await robot.backups.listed()
        if number is None:
            listed = [backup for backup in listed if backup.reason is not Reason.UNDO]
        elif not (listed := [backup for backup in listed if backup.number == number]):
            raise BadInput(f"There is no backup number {number}.", _HINT)
        if not listed:
            raise PotatoError("There is no nightly or manual backup to restore.", _HINT)
        file = listed[0].path
    elif not file.is_file():
        raise BadInput(f"There is no file {file}.", _HINT)
    return {"restored": str(file), "undo": str(await robot.backups.restore(file))}
