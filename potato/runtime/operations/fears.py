"""`potato fears`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from potato.memory import fears, trauma
from potato.memory.trauma import Fear
from potato.runtime.operations.memory import described, when
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

EPISODES_SHOWN = 3


async def described_fear(robot: Robot, fear: Fear) -> Result:
    episodes = await robot.store.read(partial(fears.episodes, fear_id=fear.id, count=EPISODES_SHOWN))
    return {
        "id": fear.id,
        "threat": fear.threat.value,
        "trauma": fear.trauma,
        "weight": fear.weight,
        "floor": fear.floor,
        "exposures": trauma.lapsed(fear, robot.time.lived(), robot.config.trauma).exposures,
        "peak": fear.peak,
        "fear_at_encoding": fear.fear_at_encoding,
        "episodes": [described(robot, memory) for memory in episodes],
    }


def _show(result: Result) -> str:
    lines = []
    for fear in result["fears"]:
        kind = f"a trauma with a floor of {fear['floor']:.3f}" if fear["trauma"] else "not a trauma"
        lines.append(
            f"{fear['id']}  {fear['threat']}: weight {fear['weight']:.3f}, {kind}"
            f" (peak {fear['peak']:.2f}, exposures {fear['exposures']})"
        )
        lines += [f"     {when(episode)}  {episode['text']}" for episode in fear["episodes"]]
    return "\n".join(lines) or "Potato has no fear memories."


@operation(show=_show, reads=True)
async def run(robot: Robot) -> Result:
    """List fear memories, heaviest first, each with its floor and latest episodes."""
    return {"fears": [await described_fear(robot, fear) for fear in await robot.fears.every()]}
