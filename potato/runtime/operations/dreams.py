"""`potato dreams`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from potato.core.timekeeper import DAY_S
from potato.runtime.registry import Result, operation
from potato.sleep import diary

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


def as_json(robot: Robot, dream: diary.Dream) -> Result:
    return {
        "id": dream.id,
        "text": dream.text,
        "time": dream.wall_s and robot.time.local(dream.wall_s).isoformat(timespec="seconds"),
        "lived_days": round(dream.lived_s / DAY_S, 4),
        "score": dream.score,
        "judged_by": dream.judged_by,
        "nightmare": dream.nightmare,
        "residue": dream.residue,
        "told": dream.told,
        "sources": list(dream.sources),
    }


def worded(dream: Result) -> str:
    when = dream["time"][:16].replace("T", " ") if dream["time"] else f"day {int(dream['lived_days']) + 1}"
    left = f", woke with fear {dream['residue']:.2f}" if dream["residue"] else ""
    return (
        f"{'Nightmare' if dream['nightmare'] else 'Dream'} {dream['id']}, {when}"
        f" (frightening {dream['score']:.2f} by the {dream['judged_by']}{left})\n  {dream['text']}"
    )


@operation(show=lambda result: "\n\n".join(map(worded, result["dreams"])) or "No dreams yet.", reads=True)
async def run(
    robot: Robot, *, limit: Annotated[int, Field(ge=1, le=10_000, description="How many to show.")] = 10
) -> Result:
    """Read the dream diary, newest first."""
    dreams = await robot.store.read(lambda db: diary.latest(db, limit))
    return {"dreams": [as_json(robot, dream) for dream in dreams]}
