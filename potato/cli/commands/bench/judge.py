"""`potato bench judge`."""

import asyncio
from typing import Any

import click

from potato.cli import context, output


@click.command()
@click.option("--task", "names", multiple=True, metavar="NAME", help="Only this task. May be repeated.")
@click.option("--calibrate", is_flag=True, help="Fit the model afresh, even if its calibration is shipped.")
def command(names: tuple[str, ...], calibrate: bool) -> None:
    """Test each of the judge's tasks, and the guard, with the configured model. It takes some minutes."""
    from potato.bench.judge import measure

    result = asyncio.run(measure(context.config(), context.paths(), output.tell, names, calibrate=calibrate))
    lines = [f"Balanced accuracy on the test split, with {result['model']}"]
    for task in result["tasks"]:
        lines += [
            f"{task['task']}: {task['balanced_accuracy']:.2f} on {task['items']} texts",
            f"  the model's logits alone  {task['model_alone']:.2f} when calibrated"
            + ("" if task["model_trusted"] else ", so it is not trusted"),
            f"  embedder and cue words    {task['without_model']:.2f}",
            f"  baseline: written rating  {task['baseline']:.2f}",
        ]
        if guard := task.get("guard"):
            lines += [f"  the guard {_let_through(guard)}", f"  baseline  {_let_through(guard['baseline'])}"]
    output.emit(result, "\n".join(lines), failed=not all(task["passed"] for task in result["tasks"]))


def _let_through(found: dict[str, Any]) -> str:
    return (
        f"applied {found['violations_applied']} of {found['violations']} violations"
        f" and {found['harmless_passed']:.0%} of the harmless changes"
    )
