"""What the benchmarks that live a long life share."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from potato.cli import context


def resumable(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --home, and hands the command the `paths` to live in."""

    @click.option(
        "--home",
        metavar="DIR",
        type=click.Path(file_okay=False, path_type=Path),
        help="Live in this folder, and go on from its last whole day. Without it, nothing is kept.",
    )
    @wraps(command)
    def at_home(home: Path | None, **options: Any) -> None:
        from potato.rig.simulation import temporary_home

        own = context.paths()
        with nullcontext(replace(own, home=home.absolute())) if home else temporary_home(own) as paths:
            command(paths=paths, **options)

    return at_home
