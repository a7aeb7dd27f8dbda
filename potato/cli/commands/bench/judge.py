"""`potato bench judge`."""

import asyncio

import click

from potato.cli import context, output


@click.command()
def command() -> None:
    """Calibrate and test each of the judge's tasks with the configured model. It takes some minutes."""
    from potato.bench.judge import measure

    result = asyncio.run(measure(context.config(), context.paths(), output.tell))
    lines = [f"Balanced accuracy on the test split, with {result['model']}"]
    for task in result["tasks"]:
        lines += [
            f"{task['task']}: {task['balanced_accuracy']:.2f} on {task['items']} texts",
            f"  the model's logits alone  {task['model_alone']:.2f}"
            + ("" if task["model_trusted"] else ", so it is not trusted"),
            f"  embedder and cue words    {task['without_model']:.2f}",
            f"  baseline: written rating  {task['baseline']:.2f}",
        ]
    output.emit(result, "\n".join(lines), failed=not all(task["passed"] for task in result["tasks"]))
