"""`potato status`. It asks a running robot directly, since loading the registry doubles its time."""

import click

from potato.cli import context, output
from potato.runtime import client
from potato.runtime.status_words import show


@click.command()
def command() -> None:
    """Show how Potato feels and why, its devices, its idle jobs and whatever is wrong."""
    try:
        status = client.request(context.paths().socket, "status", {})
    except client.NotRunning:
        from potato.cli.calling import call

        status = call("status")
    output.emit(status, show(status))
