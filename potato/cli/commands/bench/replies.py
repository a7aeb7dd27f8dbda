"""`potato bench replies`."""

import click

from potato.cli import context, output

_LIVES = ("tuning", "held_out")
_ROWS = ("grounded", "abstained", "mood_true", "answered", "drift", "questions")


@click.command()
@click.option("--life", type=click.Choice(_LIVES), help="Ask only this owner's questions.")
@click.option("--every", type=click.IntRange(1), default=1, help="Ask only every Nth question.")
@click.option("--no-baseline", is_flag=True, help="Leave out the baseline, which takes most of the time.")
@click.option("--no-model", is_flag=True, help="Score only what code says. It takes seconds.")
def command(life: str | None, every: int, no_baseline: bool, no_model: bool) -> None:
    """Ask model-labelled questions through the real turn, among 1,000 other memories in a temporary store."""
    from potato.bench.replies import Trial, measure

    trial = Trial(every, not no_model, not (no_model or no_baseline), output.tell)
    result = measure([life] if life else _LIVES, trial, context.config(), context.paths())
    columns = {
        **result["lives"],
        "Potato": result,
        **({"baseline": result["baseline"]} if trial.baseline else {}),
    }
    lines = ["", " " * 10 + "".join(f"{name:>10}" for name in columns)]
    lines += [f"{row:<10}" + "".join(f"{scores[row]:>10g}" for scores in columns.values()) for row in _ROWS]
    output.emit(result, "\n".join(lines), failed=not result["passed"])
