"""`potato ledger`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from potato.core.errors import BadInput
from potato.memory import ledger
from potato.runtime.operations.memory import dated, when
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


def _show(result: Result) -> str:
    totals = [
        f"{mechanism:<14} {', '.join(f'{what} {count:,}' for what, count in counts.items())}"
        for mechanism, counts in result["totals"].items()
    ]
    entries = [
        f"{when(entry)}  {entry['mechanism']} {entry['effect']}  "
        + " ".join(f"{key}={value}" for key, value in entry["detail"].items())
        for entry in reversed(result["entries"])
    ]
    return "\n".join([*totals, "", *entries]).strip() or "Nothing has happened yet."


@operation(show=_show, reads=True)
async def run(
    robot: Robot,
    mechanism: str | None = None,
    *,
    limit: Annotated[int, Field(ge=1, le=10_000, description="How many of the latest entries.")] = 20,
) -> Result:
    """Show how often each mechanism, or one MECHANISM, ran or did not, and the latest things it changed."""
    await robot.store.flush()
    totals = await robot.store.read(ledger.totals)
    if mechanism is not None:
        if mechanism not in totals:
            raise BadInput(f"The ledger has nothing of {mechanism!r:.40}.", f"It has: {', '.join(totals)}.")
        totals = {mechanism: totals[mechanism]}
    entries = await robot.store.read(lambda db: ledger.latest(db, limit, mechanism))
    return {
        "totals": totals,
        "entries": [
            {"id": entry.id, "mechanism": entry.mechanism, "effect": entry.effect, "detail": entry.detail}
            | dated(robot, entry.lived_s, entry.wall_s)
            for entry in entries
        ],
    }
