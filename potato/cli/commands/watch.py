"""`potato watch`."""

import itertools
import time
from contextlib import suppress

import click
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from potato.cli import context, output
from potato.cli.calling import call
from potato.runtime.registry import Result
from potato.runtime.status_words import show

COLOURS = {"calm": "green", "uneasy": "yellow", "afraid": "dark_orange", "terrified": "red"}


@click.command()
@click.option("--interval", default=1.0, type=click.FloatRange(0.1, 3600), help="Seconds between looks.")
@click.option("--count", type=click.IntRange(1), help="Stop after this many looks.")
def command(interval: float, count: int | None) -> None:
    """Follow the status live, until Ctrl-C. With --json or in a pipe, print it each time that it is read."""
    console = Console()
    redraw = console.is_terminal and not context.wants_json()
    with suppress(KeyboardInterrupt), Live(console=console if redraw else Console(quiet=True)) as live:
        for look in itertools.islice(itertools.count(), count):
            time.sleep(interval if look else 0)
            status = call("status")
            if redraw:
                live.update(_view(status), refresh=True)
            else:
                output.emit(status, show(status))


def _view(status: Result) -> RenderableType:
    bars, colour = Table.grid(padding=(0, 2)), COLOURS[status["mood"]]
    for name in ("fear", "stress"):
        bars.add_row(
            name, ProgressBar(1, status[name], width=40, complete_style=colour, finished_style=colour)
        )
    return Group(Text(output.printable(show(status))), "", bars)
