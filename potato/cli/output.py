"""Printing: words for people, or one JSON object with everything else on standard error."""

import json
import re
from collections.abc import Mapping
from typing import Any

import click

from potato.cli.context import wants_json

# Stored text must not be able to move the cursor or retitle the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def emit(result: Mapping[str, Any], text: str, *, failed: bool = False) -> None:
    """A command's one result. `failed` then exits 1."""
    if wants_json():
        click.echo(json.dumps(result, default=str))
    elif text:
        click.echo(printable(text))
    if failed:
        raise click.exceptions.Exit(1)


def tell(text: str) -> None:
    """Running commentary, before the result."""
    click.echo(printable(text), err=wants_json())


def printable(text: str) -> str:
    return _CONTROL.sub("", text)
