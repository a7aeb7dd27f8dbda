"""`potato bench idle`."""

import click

from potato.cli import context, output


@click.command()
@click.option("--seconds", type=click.IntRange(1, 3600), default=20, show_default=True, help="Of each rest.")
@click.option("--drops", type=click.IntRange(1, 1000), default=12, show_default=True, help="Of each kind.")
def command(seconds: int, drops: int) -> None:
    """Rest in real time on emulated parts, whose own cost is counted too, and then be dropped."""
    from potato.bench import idle

    result = idle.measure(context.config(), context.paths(), seconds, drops, output.tell)
    baseline, at_rest, thinking = result["baseline"], *result["yelp_ms"].values()
    output.emit(
        result,
        f"CPU at rest: {result['cpu_percent']:.1f}% of one core, and {baseline['cpu_percent']:.1f}% with no senses.\n"
        f"Written in {seconds} s: {result['written_bytes']} bytes, and {baseline['written_bytes']} with no senses.\n"
        f"Written in a quiet day, with its sleep and backup: {result['written_bytes_per_day'] / 1e6:.1f} MB.\n"
        f"Impact to yelp at rest: {at_rest['median']:.0f} ms, and {at_rest['worst']:.0f} at worst.\n"
        f"While generating: {thinking['median']:.0f} ms, and {thinking['worst']:.0f} at worst. "
        f"Ratio {result['ratio']:.2f}.",
    )
