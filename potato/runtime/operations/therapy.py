"""`potato therapy`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from potato.core.errors import BadInput
from potato.runtime.operations.fears import described_fear
from potato.runtime.parts.fears import Outcome
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

_WHY_NOT = {
    Outcome.UNSAFE: "Potato is distressed, or still within half an hour of a fright. Try when it is calm.",
    Outcome.ENOUGH: "That is all that helps in one day. Try again tomorrow.",
}


def _show(result: Result) -> str:
    [fear] = result["fears"]
    lines = [f'Potato recalls: "{episode["text"]}"' for episode in fear["episodes"][:1]]
    if not result["counted"]:
        lines.append(f"Nothing changed. {_WHY_NOT[result['outcome']]}")
    elif fear["weight"] == result["weight_before"]:
        lines.append(f"At {fear['weight']:.4f}, this fear is as light as it can be.")
    else:
        floor = f" Its floor is {fear['floor']:.4f}." if fear["trauma"] else ""
        lines.append(f"Its weight eased from {result['weight_before']:.4f} to {fear['weight']:.4f}.{floor}")
    return "\n".join(lines)


@operation(show=_show)
async def run(robot: Robot, id: str) -> Result:
    """Recall one fear with Potato, which eases it if Potato feels safe. ID is its number or its threat."""
    known = await robot.fears.every()
    before = next((fear for fear in known if id.lower() in (str(fear.id), fear.threat)), None)
    if before is None:
        names = ", ".join(f"{fear.id} ({fear.threat})" for fear in known)
        raise BadInput(f"There is no fear {id!r:.40}.", f"Potato's fears are: {names or 'none so far'}.")
    outcome = await robot.fears.recall_with_owner(before.threat)
    [after] = [fear for fear in await robot.fears.every() if fear.id == before.id]
    return {
        "counted": outcome is Outcome.EASED,
        "outcome": outcome,
        "weight_before": before.weight,
        "fears": [await described_fear(robot, after)],
    }
