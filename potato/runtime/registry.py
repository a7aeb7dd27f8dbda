"""The operations that the CLI and HTTP share. Each is one typed function, imported when it is asked for.

`potato memory search` is `search` in `operations/memory.py`, and `potato status` is `run` in
`operations/status.py`. Parameters before the `*` are the command's arguments and the rest its options.
"""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, get_args, get_type_hints

from pydantic import BaseModel, create_model

from potato.core.config.section import Section
from potato.core.validation import checked
from potato.runtime.operations import COMMANDS

Result = dict[str, Any]

# The service is sandboxed away from its owner's files, so the CLI carries these to it and back.
InFile = Annotated[Path, "read"]
OutFile = Annotated[Path, "written"]
# One text, which on the command line needs no quotes.
Words = Annotated[str, "words"]


@dataclass(frozen=True)
class Operation:
    function: Callable[..., Awaitable[Result]]
    show: Callable[[Result], str]
    reads: bool
    confirm: str
    failed: Callable[[Result], bool] | None

    @property
    def name(self) -> str:
        command, own = self.function.__module__.rpartition(".")[2], self.function.__name__.rstrip("_")
        command = command.replace("_", "-")
        return command if own == "run" else f"{command} {own}"

    @cached_property
    def parameters(self) -> list[inspect.Parameter]:
        """Those after `robot`, with their annotations resolved."""
        hints = get_type_hints(self.function, localns={"Robot": object}, include_extras=True)
        _, *own = inspect.signature(self.function).parameters.values()
        return [parameter.replace(annotation=hints[parameter.name]) for parameter in own]

    @cached_property
    def _arguments(self) -> type[BaseModel]:
        fields: dict[str, Any] = {
            p.name: (p.annotation, ... if p.default is p.empty else p.default) for p in self.parameters
        }
        return create_model("Arguments", __base__=Section, **fields)

    def marked(self, mark: object) -> list[str]:
        """The parameters whose annotation holds `mark`: Path, "read", "written" or "words"."""
        return [p.name for p in self.parameters if mark in flattened(p.annotation)]

    async def __call__(self, robot: object, arguments: Mapping[str, Any]) -> Result:
        return await self.function(robot, **dict(checked(self._arguments, arguments, self.name)))


def operation(
    show: Callable[[Result], str],
    *,
    reads: bool = False,
    confirm: str = "",
    failed: Callable[[Result], bool] | None = None,
) -> Callable[[Callable[..., Awaitable[Result]]], Operation]:
    """Declare an operation.

    `show` words its result for people. `reads` says that it changes nothing, which allows GET. `confirm` is
    the question before a destructive one, formatted with its arguments. `failed` makes a result exit 1.
    """
    return lambda function: Operation(function, show, reads, confirm, failed)


def operations_of(command: str) -> dict[str, Operation]:
    if command not in COMMANDS:
        return {}
    module = import_module(f"potato.runtime.operations.{command.replace('-', '_')}")
    return {found.name: found for found in vars(module).values() if isinstance(found, Operation)}


def find(name: str) -> Operation | None:
    return operations_of(name.partition(" ")[0]).get(name)


async def perform(robot: object, name: str, arguments: Mapping[str, Any] | None = None) -> Result:
    """For the project's own code, which names only operations that exist."""
    found = find(name)
    assert found is not None, name
    return await found(robot, arguments or {})


def flattened(annotation: Any) -> list[Any]:
    """An annotation and everything nested in it."""
    return [annotation, *(part for inner in get_args(annotation) for part in flattened(inner))]
