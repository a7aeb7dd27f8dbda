"""Calling an operation as the identity that the command line chose."""

from typing import Any

from potato.cli import context
from potato.runtime.serving import calling


def call(name: str, /, **arguments: Any) -> dict[str, Any]:
    return calling.call(name, arguments, context.paths(), context.config)
