"""`potato status`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from potato.runtime.registry import Result, operation
from potato.runtime.serving.client import is_running
from potato.runtime.status_words import show

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


@operation(show=show, reads=True)
async def run(robot: Robot) -> Result:
    """Show how Potato feels and why, its devices, its idle jobs and whatever is wrong."""
    return robot.status() | {"others_running": [] if robot.live else _others_running(robot)}


def _others_running(robot: Robot) -> list[str]:
    """A newcomer's `potato run` is the identity `demo`, which a plain `potato status` would not show."""
    sockets = sorted(robot.paths.state.parent.glob(f"*/{robot.paths.socket.name}"))
    return [socket.parent.name for socket in sockets if is_running(socket)]
