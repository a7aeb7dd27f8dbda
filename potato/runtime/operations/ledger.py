"""`potato ledger`."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from potato.core.errors import BadInput
from potato.memory import ledger
from potato.runtime.operations.memory import dated, when
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

_EXPORTED = ("beliefs", "reflection")


def _show(result: Result) -> str:
    if "events" in result:
        return "\n".join(map(json.dumps, result["events"]))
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


async def _events(robot: Robot, mechanism: str | None) -> list[Result]:
    """How beliefs were formed, oldest first. `ess` is one message's evidence strength."""
    if mechanism not in (None, *_EXPORTED):
        raise BadInput(f"{mechanism!r:.40} has no events to export.", f"These have: {', '.join(_EXPORTED)}.")
    names = [mechanism] if mechanism else _EXPORTED
    entries = await robot.store.read(
        lambda db: [one for name in names for one in ledger.latest(db, -1, name)]
    )
    return [
        {"event": each.effect if each.effect in ("ess", "health") else "reflection", "id": each.id}
        | dated(robot, each.lived_s, each.wall_s)
        | {"effect": each.effect, **each.detail}
        for each in sorted(entries, key=lambda each: each.id)
        if each.mechanism == "reflection" or each.effect == "ess"
    ]


@operation(show=_show, reads=True)
async def run(
    robot: Robot,
    mechanism: str | None = None,
    *,
    limit: Annotated[int, Field(ge=1, le=10_000, description="How many of the latest entries.")] = 20,
    jsonl: Annotated[
        bool, Field(description="Export every ess, reflection and health event instead.")
    ] = False,
) -> Result:
    """Show how often each mechanism, or one MECHANISM, ran or did not, and the latest things it changed."""
    if jsonl:
        return {"events": await _events(robot, mechanism)}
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
