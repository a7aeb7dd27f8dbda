"""`potato bench idle`."""

import click

from potato.cli import context, output


@click.command()
@click.option("--seconds", type=click.IntRange(1, 300), default=20, show_default=True, help="Of each rest.")
@click.option("--drops", type=click.IntRange(1, 1000), default=12, show_default=True, help="Of each kind.")
def command(seconds: int, drops: int) -> None:
    """Rest in real time on emulated parts, whose own cost is counted too, and then be dropped.

    Then live an ordinary day in virtual time, and report how long each idle job held the model.
    """
    from potato.bench import idle, idle_day

    config, paths = context.config(), context.paths()
    result = idle.measure(config, paths, seconds, drops, output.tell)
    output.tell("Living an ordinary day with the model, after a week without it.")
    result["day"] = day = idle_day.measure(config, paths, *idle_day.script(), output.tell)
    base, (at_rest, thinking) = result["baseline"], result["yelp_ms"].values()
    lines = [
        f"CPU at rest: {result['cpu_percent']:.1f}% of a core ({base['cpu_percent']:.1f}% with no senses)",
        f"Written at rest: {result['written_bytes']} bytes ({base['written_bytes']} with no senses)",
        f"Written in a quiet day, with its sleep and backup: {result['written_bytes_per_day'] / 1e6:.1f} MB",
        f"Impact to yelp at rest: {at_rest['median']:.0f} ms (worst {at_rest['worst']:.0f})",
        f"Impact to yelp while generating: {thinking['median']:.0f} ms (worst {thinking['worst']:.0f})",
        f"Ratio: {result['ratio']:.2f}",
        f"Model time for a day's {day['exchanges']} exchanges: {day['conversation_model_s'] / 60:.1f} min",
        f"For its idle jobs: {day['model_s'] / 60:.1f} min, where the limit is {day['most_s'] // 60}",
        *(f"  {job['name']:<14}{job['model_s']:>7.1f} s{job['share']:>6.0%}" for job in day["jobs"]),
    ]
    output.emit(result, "\n".join(lines))
