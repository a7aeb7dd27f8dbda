"""`potato bench soak`."""

import click

from potato.cli import context, output


@click.command()
@click.option("--minutes", type=click.FloatRange(0, 1440), default=30, show_default=True, help="Of talk.")
def command(minutes: float) -> None:
    """Talk without a pause to a real process in a temporary home, and exit 1 if it grows or passes 2.5 GB."""
    from potato.bench import soak
    from potato.rig.simulation import temporary_home

    with temporary_home(context.paths()) as paths:
        result = soak.measure(paths, 60 * minutes, output.tell)
    early, late = result["baseline"], result["last_quarter"]
    lines = [
        f"{result['turns']} turns in {result['minutes']:g} minutes, with a peak of {result['peak_mb']} MB.",
        f"{'':<12}{'2nd quarter':>12}{'last':>8}",
        *(f"{key.replace('_', ' '):<12}{early[key]:>12g}{late[key]:>8g}" for key in early),
        f"Ratio of memory: {result['ratio']:.3f}",
        *(f"Fault in {fault['part']}: {fault['problem']}" for fault in result["faults"]),
    ]
    output.emit(result, "\n".join(lines), failed=not result["passed"])
