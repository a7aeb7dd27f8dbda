"""`potato status`. Made from its operation's signature like the rest, it would take twice as long."""

import click

from potato.cli import output
from potato.cli.calling import call
from potato.runtime.status_words import show


@click.command()
def command() -> None:
    """Show how Potato feels and why, its devices, its idle jobs and whatever is wrong."""
    status = call("status")
    output.emit(status, show(status))
