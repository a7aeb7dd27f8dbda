"""What every command shares: --json, --agent, and the paths and config that follow from them."""

from __future__ import annotations

import logging
import os
from typing import TYPE_CHECKING

import click

from potato.core.paths import Paths

if TYPE_CHECKING:
    from potato.core.config import Config


def add_common_options(command: click.Command) -> click.Command:
    """Both options are accepted anywhere on the line."""

    def keep(ctx: click.Context, option: click.Parameter, value: object) -> None:
        if value:
            ctx.meta[f"potato.{option.name}"] = value

    if not any(parameter.name == "json" for parameter in command.params):
        click.option("--json", is_flag=True, expose_value=False, callback=keep, help="Print JSON.")(command)
        click.option(
            "--agent", metavar="NAME", expose_value=False, callback=keep, help="Use a separate identity."
        )(command)
    if isinstance(command, click.Group):
        for inner in command.commands.values():
            add_common_options(inner)
    return command


def wants_json() -> bool:
    return "potato.json" in click.get_current_context().meta


def agent() -> str | None:
    """The identity that was asked for, if one was."""
    return click.get_current_context().meta.get("potato.agent") or os.environ.get("POTATO_AGENT")


def paths() -> Paths:
    return Paths.find(agent())


def config() -> Config:
    from potato.core.config.loading import load_config

    loaded = load_config(paths().config)
    if loaded.log.level == "debug":
        log_at("debug")
    return loaded


def log_at(level: str) -> None:
    for package in ("potato", "hw", "firmware_bridge"):
        logging.getLogger(package).setLevel(level.upper())
