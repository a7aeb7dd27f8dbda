"""`potato bench recall`."""

from pathlib import Path

import click

from potato.cli import context, output


@click.command()
@click.option("--data", required=True, type=click.Path(path_type=Path), help="A LoCoMo JSON file.")
def command(data: Path) -> None:
    """Live through each conversation in a temporary home, then ask its questions of the real recall."""
    from potato.bench import locomo, recall

    result = recall.measure(locomo.read(data), context.config(), context.paths(), output.tell)
    rows = {"Potato": result} | {f"baseline: {name}": row for name, row in result["baselines"].items()}
    lines = [f"{name:<18} {row['recall_at_10']:.3f}   {row['recall_at_3']:.3f}" for name, row in rows.items()]
    title = f"Share of the evidence found, over {result['questions']} questions\n{'':<18} top 10  top 3"
    output.emit(result, "\n".join([title, *lines]))
