"""`potato bench replies`."""

import click

from potato.bench.life import HELD_OUT, TUNING
from potato.cli import context, output

_ROWS = ("grounded", "abstained", "mood_true", "answered", "drift", "questions")


@click.command()
@click.option(
    "--life",
    type=click.Choice([HELD_OUT, *TUNING]),
    multiple=True,
    default=[HELD_OUT],
    show_default=True,
    help="Whose questions to ask. Repeat it for more. All but held_out were used for tuning.",
)
@click.option("--every", type=click.IntRange(1), default=1, help="Ask only every Nth question.")
@click.option("--no-baseline", is_flag=True, help="Leave out the baseline, which takes most of the time.")
@click.option("--no-model", is_flag=True, help="Score only what code says. It takes seconds.")
def command(life: tuple[str, ...], every: int, no_baseline: bool, no_model: bool) -> None:
    """Ask model-labelled questions through the real turn, among 1,000 other memories in a temporary store."""
    from potato.bench.replies import Trial, measure

    trial = Trial(every, not no_model, not (no_model or no_baseline), output.tell)
    result = measure(life, trial, context.config(), context.paths())
    columns = {"Potato": result} | ({"baseline": result["baseline"]} if trial.baseline else {})
    lines = ["", " " * 10 + "".join(f"{name:>10}" for name in columns)]
    for row in filter(result.__contains__, _ROWS):
        lines.append(f"{row:<10}" + "".join(f"{scores[row]:>10g}" for scores in columns.values()))
    output.emit(result, "\n".join(lines), failed=not result["passed"])
