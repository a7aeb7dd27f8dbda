"""`potato beliefs`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from potato.character.beliefs import showing
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


@operation(show=showing.summary, reads=True)
async def run(
    robot: Robot,
    *,
    no_wait: Annotated[bool, Field(description="Do not first weigh the messages that are waiting.")] = False,
) -> Result:
    """Show Potato's opinions, the steps that are staged, its snapshot and any health warnings.

    Messages that it has had no idle time for are weighed first, which takes a few seconds each.
    """
    from potato.character.beliefs import report

    if not no_wait:
        await robot.beliefs.catch_up()
    return await robot.store.read(report.whole)


@operation(show=showing.version, reads=True)
async def snapshot(robot: Robot, version: Annotated[int | None, Field(ge=0, lt=2**31)] = None) -> Result:
    """Show the snapshot, or an earlier VERSION, with what it changed and the list of versions."""
    from potato.character.beliefs import report

    return await robot.store.read(lambda db: report.of_snapshot(db, version))


def _show_approved(result: Result) -> str:
    return (
        "\n  ".join(["Now in the snapshot:", *result["approved"]])
        if result["approved"]
        else "Nothing is waiting."
    )


@operation(show=_show_approved)
async def approve(robot: Robot) -> Result:
    """Say yes to the snapshot's sentences about which the guard had a doubt."""
    return {"approved": [line.text for line in await robot.beliefs.believing.approve()]}


def _show_rolled_back(result: Result) -> str:
    gone = ["\n  ".join(["Gone for good:", *result["undone"]])] if result["undone"] else []
    return "\n".join([showing.snapshot(result), *gone])


@operation(show=_show_rolled_back, confirm="Go back, and give up for good the beliefs formed since?")
async def rollback(robot: Robot, version: Annotated[int | None, Field(ge=0, lt=2**31)] = None) -> Result:
    """Go back to a VERSION of the snapshot, by default the one before this. Version 0 is empty.

    The evidence taken in since is dropped, and a belief that leaves the snapshot is never formed again.
    """
    from potato.character.beliefs import report

    undone = await robot.beliefs.believing.roll_back(version)
    return await robot.store.read(report.of_snapshot) | {"undone": [line.text for line in undone]}
