"""A group that lists its commands without importing them, so that `--help` is quick."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

import click

from potato.cli.context import add_common_options


class LazyGroup(click.Group):
    def __init__(
        self, summaries: Mapping[str, str], load: Callable[[str], click.Command], **more: Any
    ) -> None:
        super().__init__(**more)
        self._summaries = summaries
        self._load = load
        # Stand-ins with only a summary, which is all that listing and suggesting need.
        for name, summary in summaries.items():
            self.add_command(click.Command(name, short_help=summary))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] in self._summaries:
            self.add_command(self.loaded(args[0]), args[0])
        return super().resolve_command(ctx, args)

    def loaded(self, name: str) -> click.Command:
        command = self._load(name)
        command.name, command.short_help = name, self._summaries[name]
        return add_common_options(command)


def own_process_command(module: str) -> click.Command:
    command: click.Command = import_module(f"potato.cli.commands.{module}").command
    return command
