"""`potato narrative`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from potato.companion.narrative.forms import CHAPTERS
from potato.companion.narrative.passages import Passage
from potato.core.errors import BadInput
from potato.runtime.operations import picture
from potato.runtime.operations.memory import Id
from potato.runtime.operations.picture import History
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


def _show(result: Result) -> str:
    entries, shown = result["entries"], []
    for entry in entries + result["gone"]:
        shown += picture.lines(entry, entry["chapter"], history=result["history"])
    if any(entry["state"] == "held" for entry in entries):
        shown.append("The guard had a doubt about what is held. To allow it: potato narrative approve ID")
    return "\n".join(shown) or "No self-narrative yet. It grows from what Potato senses, hears and says."


async def _chosen(robot: Robot, id: int) -> Passage:
    for passage in (*await robot.narrative.passages(), *await robot.narrative.passages(gone=True)):
        if passage.id == id:
            return passage
    raise BadInput(f"The self-narrative has no entry {id}.", "`potato narrative --history` lists them.")


@operation(show=_show, reads=True)
async def run(robot: Robot, *, history: History = False) -> Result:
    """List what Potato holds true of itself, by chapter, with its confidence."""
    in_prompt = {passage.id for passage in await robot.narrative.in_the_prompt("")}

    def described(passage: Passage) -> Result:
        changes = sorted((step for e in passage.entries for step in e.history), key=lambda step: step.by.id)
        return {
            "id": passage.id,
            "chapter": passage.form.chapter,
            "text": passage.text,
            "confidence": passage.confidence,
            "state": "held" if passage.held else picture.state(passage.entries),
            "in_prompt": passage.id in in_prompt,
            "history": [picture.step(robot, change) for change in changes],
        }

    async def listed(*, gone: bool) -> list[Result]:
        passages = await robot.narrative.passages(gone=gone)
        passages.sort(key=lambda each: (CHAPTERS.index(each.form.chapter), -each.confidence))
        return [*map(described, passages)]

    gone = await listed(gone=True) if history else []
    return {"entries": await listed(gone=False), "gone": gone, "history": history}


@operation(show=lambda result: f"Approved: {result['text']}")
async def approve(robot: Robot, id: Id) -> Result:
    """Allow an entry that the guard held."""
    if not (passage := await _chosen(robot, id)).held:
        raise BadInput(
            f"Entry {id} is not waiting for a yes.", "`potato narrative` marks those that are held."
        )
    await robot.narrative.approve(passage)
    return {"approved": id, "text": passage.text}


@operation(show=lambda result: f"Reverted, and it will not come back: {result['text']}")
async def revert(robot: Robot, id: Id) -> Result:
    """Remove an entry, and bar it and its like from the narrative, the soul and the snapshot."""
    passage = await _chosen(robot, id)
    await robot.narrative.revert(passage)
    return {"reverted": id, "text": passage.text}


@operation(show=picture.show_erased, confirm="Erase entry {id} and its history?")
async def forget(robot: Robot, id: Id) -> Result:
    """Erase one entry. Unlike a reverted one, it may be learnt again."""
    return {"erased": await robot.narrative.erase([await _chosen(robot, id)])}


@operation(show=picture.show_erased, confirm="Erase the whole self-narrative and its history?")
async def erase(robot: Robot) -> Result:
    """Erase every entry."""
    narrative = robot.narrative
    return {
        "erased": await narrative.erase([*await narrative.passages(), *await narrative.passages(gone=True)])
    }
