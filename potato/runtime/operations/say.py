"""`potato say`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from potato.runtime.registry import Result, Words, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


@operation(show=lambda result: result["reply"])
async def run(robot: Robot, text: Words) -> Result:
    """Say something to Potato, and hear its answer."""
    await robot.beliefs.ready_for(text)
    turn = await robot.talk.turn(text)
    recalled = [{"id": each.id, "text": each.text} for each in turn.recalled]
    return {"reply": turn.reply, "recalled": recalled, "speaker": turn.speaker}
