"""`potato page`."""

import click

from potato.cli import context, output
from potato.core.errors import PotatoError
from potato.runtime.serving import client


@click.command()
def command() -> None:
    """Print the address of the running robot's web page. It holds the token, so keep it to yourself."""
    try:
        found = client.request(context.paths().socket, "page address", {})
    except client.NotRunning:
        hint = "Start it with `potato run`. If the demo is running, add `--agent demo`."
        raise PotatoError("Potato is not running.", hint) from None
    output.emit(found, found["address"])
