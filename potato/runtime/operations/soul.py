"""`potato soul`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from potato.character.soul import amendments, evolution, file
from potato.character.soul.amendments import Amendment
from potato.character.traits import Trait
from potato.runtime.operations.memory import Id, dated, when
from potato.runtime.registry import Result, operation
from potato.runtime.wiring.amending import MEDDLING_KEY

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

_STATES = {
    "staged": "staged until you are told; `potato soul approve {id}` applies it now",
    "held": "waits for `potato soul approve {id}`",
    "applied": "applied",
}


def _described(amendment: Amendment) -> Result:
    return {
        "id": amendment.id,
        "text": amendment.text,
        "status": amendment.status.value,
        "momentum": amendment.momentum,
        "worded_by": "model" if amendment.by_model else "code",
        "doubt": amendment.doubt,
        "biases": [{"id": bias.id, "description": bias.description} for bias in amendment.biases],
    }


def _worded(amendment: Result) -> str:
    biases = ", ".join(str(bias["id"]) for bias in amendment["biases"])
    about = f"From bias {biases}, worded by {'the model' if amendment['worded_by'] == 'model' else 'code'}."
    doubt = f" The guard: {amendment['doubt']}" if amendment["doubt"] else ""
    state = _STATES[amendment["status"]].format(id=amendment["id"])
    return f"Amendment {amendment['id']}, {state}\n  {amendment['text']}\n  {about}{doubt}"


def _show(result: Result) -> str:
    core = "\n  ".join([f"{result['name']} is always:", *result["core_traits"]])
    standing = list(map(_worded, result["amendments"])) or ["There are no amendments."]
    return "\n\n".join(filter(None, [core, *standing, result["file_news"]]))


@operation(show=_show, reads=True)
async def show(robot: Robot) -> Result:
    """Show the core traits, and the amendments that are applied or waiting."""
    await robot.soul.amending.mirror()
    return {
        "name": robot.config.persona.name,
        "core_traits": [trait.value for trait in Trait],
        "amendments": [_described(each) for each in await robot.store.read(amendments.every) if each.stands],
        "file": str(robot.paths.soul),
        "file_news": (robot.store.saved(MEDDLING_KEY) or {}).get("account", ""),
    }


@operation(show=_show, reads=True)
async def run(robot: Robot) -> Result:
    """Show, approve and revert amendments. Alone, it is `soul show`."""
    return await show(robot, {})


def _event(event: Result) -> str:
    what = f"amendment {event['amendment']} {event['event']}" if event["amendment"] else event["event"]
    return f"{when(event)}  {what.capitalize()}. {event['detail']}".rstrip()


@operation(
    show=lambda result: "\n".join(map(_event, result["log"])) or "The soul has not changed yet.", reads=True
)
async def log(robot: Robot) -> Result:
    """Read the evolution log, oldest first."""
    await robot.soul.amending.mirror()
    return {
        "log": [
            {"event": each.event, "amendment": each.amendment_id, "detail": each.detail}
            | dated(robot, each.lived_s, each.wall_s)
            for each in await robot.store.read(evolution.every)
        ]
    }


@operation(show=lambda result: f"Amendment {result['id']} is applied.")
async def approve(robot: Robot, id: Id) -> Result:
    """Say yes to an amendment that is waiting."""
    await robot.soul.amending.approve(id)
    return {"id": id, "status": amendments.Status.APPLIED.value}


def _show_reverted(result: Result) -> str:
    done = f"Amendment {result['id']} is reverted, and will not come back."
    copies = [*result["backups"], *result["kept_edits"]]
    return "\n  ".join([f"{done} Its words may still be in:", *copies]) if copies else done


@operation(show=_show_reverted)
async def revert(robot: Robot, id: Id) -> Result:
    """Undo or refuse an amendment, for good. Its words are erased, and its biases cannot bring it back."""
    holding = await robot.backups.holding(await robot.soul.amending.revert(id))
    return {
        "id": id,
        "status": amendments.Status.REVERTED.value,
        "backups": [str(path) for path in holding],
        "kept_edits": [str(path) for path in file.kept_edits(robot.paths.soul)],
    }
