"""`potato judge`."""

from __future__ import annotations

from dataclasses import asdict
from textwrap import shorten
from typing import TYPE_CHECKING

from potato.core.errors import BadInput
from potato.memory.memories import checked
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

MOST_TEXTS = 500


def _show(result: Result) -> str:
    lines = [
        f"{'yes' if each['verdict'] else 'no ':3} {each['score']:.2f}  {shorten(each['text'], 90)}"
        for each in result["results"]
    ]
    if any(each["by"] != "model" for each in result["results"]):
        lines.append("Judged by the embedder and cue words, not the model: `potato doctor` says why.")
    return "\n".join(lines)


@operation(show=_show)
async def run(robot: Robot, task: str, text: list[str]) -> Result:
    """Score each TEXT from 0 to 1 on a TASK, as in `judge frightening "The floor gave way"`."""
    if not 0 < len(text) <= MOST_TEXTS:
        raise BadInput(f"The judge takes 1 to {MOST_TEXTS} texts, not {len(text)}.", "Quote each text.")
    task, texts = task.lower(), [checked(each) for each in text]
    results = [{"text": each, **asdict(await robot.models.judges.ask(task, each))} for each in texts]
    return {"task": task, "results": results}
