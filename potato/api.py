"""Potato from your own Python program. These three names are public, and no others in the project are."""

import os
from collections.abc import Mapping
from typing import Any

from potato.core.config.loading import load_config
from potato.core.errors import BadInput, PotatoError
from potato.core.paths import Paths
from potato.runtime.serving import calling

__all__ = ["BadInput", "PotatoError", "call"]


def call(
    operation: str, arguments: Mapping[str, Any] | None = None, *, agent: str | None = None
) -> dict[str, Any]:
    """What the command of this name prints with --json, whether Potato is running or stopped.

    Name a file by an absolute `Path`. It blocks, so call it from a thread where there is an event loop.
    Nothing asks for confirmation. Raises `PotatoError`, which has a `hint`, or its subclass `BadInput`.
    """
    paths = Paths.find(agent or os.environ.get("POTATO_AGENT"))
    return calling.call(operation, arguments or {}, paths, lambda: load_config(paths.config))
