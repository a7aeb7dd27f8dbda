"""`potato bench traits`."""

from typing import Any

import click

from potato.cli import context, output
from potato.cli.commands.bench.options import resumable
from potato.core.paths import Paths


@click.command()
@click.option(
    "--life",
    default="held_out",
    show_default=True,
    help="held_out; tuning or second, on which the reader was fitted; or a TOML file of your own.",
)
@click.option("--replies", is_flag=True, help="Have Potato answer each remark too, which takes far longer.")
@resumable
def command(life: str, replies: bool, paths: Paths) -> None:
    """Live thirty days of model-labelled remarks, and see which planted traits settle in the picture."""
    from potato.bench.traits.living import measure
    from potato.bench.traits.script import Script

    result = measure(Script.load(life), context.config(), paths, replies=replies, tell=output.tell)
    output.emit(result, "\n".join(_report(result)), failed=not result["passed"])


def _report(result: dict[str, Any]) -> list[str]:
    lines = ["", f"{'trait':<26}{'told':>6}{'against':>9}{'peak':>7}{'end':>7}"]
    for each in result["traits"]:
        figures = f"{each['told']:>6}{each['contradicted']:>9}{each['peak']:>7.2f}{each['confidence']:>7.2f}"
        lines.append(f"{each['trait']:<26}{figures}")
    rules = result["rules"]
    lines += ["", " " * 14 + "".join(f"{name:>15}" for name in rules)]
    for row in next(iter(rules.values())):
        lines.append(f"{row.replace('_', ' '):<14}" + "".join(f"{each[row]:>15}" for each in rules.values()))
    untrue = ", ".join([f"{result['untrue']:.0%}", *result["untrue_entries"]])
    return [
        *lines,
        "",
        f"Traits that settled: {result['settled']:.0%}. Settled entries that are untrue: {untrue}.",
        f"What was contradicted {'fell' if result['contradicted_fell'] else 'did not fall'}.",
        f"Reading {result['remarks']} remarks took {result['model_s'].get('picture', 0):.0f} s of the model.",
        f'Asked what the owner is like: "{result["aloud"]}"',
    ]
