"""`potato bench scale`."""

import asyncio

import click

from potato.cli import context, output

_ROWS = {
    "memories": ("memories", ",.0f"),
    "recall_ms": ("a whole recall, ms", ".1f"),
    "scan_ms": ("baseline: sqlite-vec scan, ms", ".1f"),
    "ratio": ("recall / baseline", ".2f"),
    "found": ("found of an exact recall's top 10", ".1%"),
    "found_by_vectors": ("found of the 10 nearest vectors", ".1%"),
    "start_ms": ("start-up, ms", ".1f"),
    "write_ms": ("a write, ms", ".1f"),
    "sleep_ms": ("a sleep with no dream, ms", ",.0f"),
    "loop_gap_awake_ms": ("the loop's worst gap awake, ms", ".1f"),
    "loop_gap_asleep_ms": ("the loop's worst gap asleep, ms", ".1f"),
    "write_asleep_ms": ("the slowest write asleep, ms", ".1f"),
}


@click.command()
@click.option(
    "--memories",
    type=click.IntRange(100, 1_000_000),
    multiple=True,
    default=(10_000, 100_000),
    show_default=True,
    help="A size of store to measure. Repeat it for more.",
)
def command(memories: tuple[int, ...]) -> None:
    """Fill a temporary store, and time recall, start-up, a write and a sleep. It needs 1 GB in TMPDIR."""
    from potato.bench.scale import measure

    result = asyncio.run(measure(memories, context.config(), context.paths(), output.tell))
    lines = [
        f"{label:<34}" + "".join(f"{row[key]:>10{form}}" for row in result["sizes"])
        for key, (label, form) in _ROWS.items()
    ]
    output.emit(result, "\n".join(lines), failed=not result["passed"])
