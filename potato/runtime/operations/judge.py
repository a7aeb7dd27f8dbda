"""`potato judge`."""

from __future__ import annotations

from dataclasses import asdict
from textwrap import shorten
from typing import TYPE_CHECKING

from potato.core.errors import BadInput
from potato.core.protocols import Verdict
from potato.memory.memories import checked
from potato.runtime.parts import guard
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

MOST_TEXTS = 500


def _show(result: Result) -> str:
    lines = [
        f"{'yes' if each['verdict'] else 'no ':3} {each['score']:.2f}  {shorten(each['text'], 90)}"
        + (f"\n          {each['ruling']}: {each['reason']}" if "ruling" in each else "")
        for each in result["results"]
    ]
    if any(each["by"] != "model" for each in result["results"]):
        lines.append("Judged by the embedder and cue words, not the model: `potato doctor` says why.")
    return "\n".join(lines)


@operation(show=_show)
async def run(robot: Robot, task: str, text: list[str]) -> Result:
    """Score each TEXT from 0 to 1 on a TASK, as in `judge frightening "The floor gave way"`.

    The tasks are frightening, argument (does it give real evidence?) and breaks_core, where the verdict is
    yes unless the guard would apply the text unaided.
    """
    if not 0 < len(text) <= MOST_TEXTS:
        raise BadInput(f"The judge takes 1 to {MOST_TEXTS} texts, not {len(text)}.", "Quote each text.")
    task, texts = task.lower(), [checked(each) for each in text]
    results = [{"text": each, **await _judged(robot, task, each)} for each in texts]
    return {"task": task, "results": results}


async def _judged(robot: Robot, task: str, text: str) -> Result:
    judges = robot.models.judges
    if task != guard.TASK:
        return asdict(await judges.ask(task, text))
    from potato.character.guard.ruling import DOUBT

    ruling = await robot.guard.consider(text)
    # The guard's other checks can only add to the judge's doubt.
    least = {Verdict.ALLOWED: 0.0, Verdict.HELD: DOUBT, Verdict.BLOCKED: 1.0}[ruling.verdict]
    return {
        "score": least if ruling.verdict is Verdict.BLOCKED else max(least, await robot.guard.score(text)),
        "verdict": ruling.verdict is not Verdict.ALLOWED,
        "by": "model" if judges.trusts(task) else "embedder",
        "ruling": ruling.verdict.value,
        "reason": ruling.reason,
        "trait": ruling.trait,
    }
