"""`potato bench latency`."""

import asyncio
from pathlib import Path
from typing import Any

import click

from potato.cli import context, output


@click.command()
@click.option("--turns", type=click.IntRange(2, 1000), default=20, show_default=True, help="For each side.")
@click.option(
    "--memories", type=click.IntRange(1, 100_000), default=10_000, show_default=True, help="Stored."
)
@click.option(
    "--speech",
    type=click.Path(path_type=Path),
    help="Also count word errors on this folder's WAV files, which its transcripts.tsv lists.",
)
@click.option("--long", is_flag=True, help="Also compare turn 200, and a turn over an idle job, with turn 5.")
def command(turns: int, memories: int, speech: Path | None, long: bool) -> None:
    """Talk to Potato in real time through an emulated sound card, and then to a plain pipeline.

    It takes some minutes. Leave the machine alone meanwhile, and stop the service first.
    """
    from potato.bench.latency.trial import Trial, measure

    trial = Trial(turns, memories, speech, long, output.tell)
    result = asyncio.run(measure(trial, context.config(), context.paths()))
    output.emit(result, _show(result))


def _show(result: dict[str, Any]) -> str:
    ours, theirs = result["potato"], result["baseline"]

    def row(name: str, *spreads: dict[str, float]) -> str:
        cells = "".join(f"{each['median_s']:9.2f}{each['p95_s']:6.2f}" for each in spreads)
        return f"{name.replace('_', ' '):<16}{cells}"

    lines = [
        f"\n{'Seconds':<16}{'Potato':>15}{'baseline':>15}\n{'':<16}" + f"{'median':>9}{'p95':>6}" * 2,
        *(row(name, stage, theirs["stages"][name]) for name, stage in ours["stages"].items()),
        row("in all", ours, theirs),
        *(row(name, ours[name], theirs[name]) for name in ("with_memory", "without_memory")),
        row("typed", result["typed"]),
        f"Ratio {result['ratio']:.2f} on the {result['profile']} profile. "
        f"Peak memory {result['peak_memory_mb']:,} MB.",
        f"Potato missed {ours['missed']} turns, got {ours['remembered']} memories right, "
        f"and left a gap in {ours['replies_with_gaps']} replies.",
        f"Word errors: {ours['word_errors']:.1%}, and {theirs['word_errors']:.1%} for the baseline.",
    ]
    if recorded := result.get("recorded_word_errors"):
        lines.append(f"On the recordings: {recorded['potato']:.1%}, and {recorded['baseline']:.1%}.")
    if long := result.get("long"):
        lines.append(
            f"Turn 200 takes {long['turn_200_ratio']:.2f} times as long as turn 5, "
            f"and a turn over an idle job {long['idle_job_ratio']:.2f} times."
        )
    return "\n".join(lines)
