"""`potato biases`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import apsw

from potato.character.biases import log
from potato.character.biases.bias import Bias, Status
from potato.core.errors import BadInput
from potato.memory.transaction import Transaction
from potato.runtime.operations.memory import Id, dated
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


def _described(robot: Robot, bias: Bias, quotes: dict[int, str], momentum: float | None) -> Result:
    return {
        "id": bias.id,
        "category": bias.category.value,
        "direction": bias.direction.value,
        "target": bias.target,
        "description": bias.description,
        "listing": bias.listing,
        "strength": round(bias.strength, 4),
        "detections": bias.detections,
        "reinforcements": bias.reinforcements,
        "status": bias.status.value,
        "momentum": momentum,
        "first_seen_days_ago": dated(robot, bias.first_s, None)["age_days"],
        "last_seen_days_ago": dated(robot, bias.last_s, None)["age_days"],
        "evidence": [{"memory": memory_id, "quote": quote} for memory_id, quote in quotes.items()],
    }


def _worded(bias: Result) -> str:
    momentum = "" if bias["momentum"] is None else f", momentum {bias['momentum']:.2f}"
    lines = [
        f"{bias['status'].capitalize()}, reinforced {bias['reinforcements']}x{momentum},"
        f" last seen {bias['last_seen_days_ago']:.1f} days ago",
        *(f'"{each["quote"]}"' for each in bias["evidence"][-2:]),
    ]
    return "\n        ".join([f"{bias['id']:>6}  {bias['listing']}", *lines])


def _show(result: Result) -> str:
    return "\n".join(map(_worded, result["biases"])) or "Potato has noticed no bias of its own yet."


@operation(show=_show, reads=True)
async def run(robot: Robot) -> Result:
    """Read the Bias Log: the tendencies that Potato has noticed in its own replies, the active ones first."""
    from potato.character.soul import proposing

    def read(db: apsw.Connection) -> list[tuple[Bias, dict[int, str], float | None]]:
        momentum = {bias_id: each.momentum for each in proposing.gathering(db) for bias_id in each.ids}
        biases = sorted(log.every(db), key=lambda bias: (bias.status is not Status.ACTIVE, -bias.detections))
        return [(bias, log.quotes(db, bias.id), momentum.get(bias.id)) for bias in biases]

    return {"biases": [_described(robot, *row) for row in await robot.store.read(read)]}


@operation(show=lambda result: f"Bias {result['id']} is acknowledged. It shapes no reply and no amendment.")
async def acknowledge(robot: Robot, id: Id) -> Result:
    """Mark a bias as seen. It stays in the log, but reaches no reply and becomes no amendment."""

    def mark(tx: Transaction) -> None:
        if not (found := log.by_id(tx.db, [id])):
            raise BadInput(f"There is no bias {id}.", "`potato biases` gives the ids.")
        if found[0].status not in (Status.ACTIVE, Status.RETIRED, Status.ACKNOWLEDGED):
            raise BadInput(f"Bias {id} is {found[0].status} already.", "`potato soul log` says how.")
        log.set_status(tx, [id], Status.ACKNOWLEDGED)

    await robot.store.write(mark)
    return {"id": id, "status": Status.ACKNOWLEDGED.value}
