"""`potato mute`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


@operation(show=lambda result: "Muted. `potato mute off` undoes it." if result["muted"] else "Not muted.")
async def run(robot: Robot, state: Literal["on", "off"] = "on") -> Result:
    """Silence the speaker until `mute off`. Potato still listens, and still answers in text."""
    await robot.mouth.loudness.set(muted=state == "on")
    return {"volume": robot.mouth.loudness.volume, "muted": robot.mouth.loudness.muted}
