"""`potato models`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from potato.cli import context, output
from potato.core.config.models import ModelsConfig
from potato.core.errors import PotatoError
from potato.inference import shelf
from potato.inference.catalogue import LLMS, Role, chosen, own_file

_profile = click.option(
    "--profile", type=click.Choice(list(LLMS), case_sensitive=False), help="Instead of the configured one."
)


@click.group()
def command() -> None:
    """Download and list the models."""


@command.command()
@_profile
@click.option("--verify", is_flag=True, help="Read every file again, and replace any whose checksum differs.")
def pull(profile: str | None, verify: bool) -> None:
    """Download what is missing or damaged. It resumes, and uses no network when all is there."""
    from potato.inference.pulling.pull import pull as pull_one

    config, folder = _config(profile), context.paths().models
    done: dict[Role, str] = {}
    for role in Role:
        if own_file(role, config):
            shelf.locate(role, config, folder)
        elif not (model := chosen(role, config)).optional:
            done[role] = pull_one(model, folder, output.tell, verify=verify)
    fetched = any(outcome != "kept" for outcome in done.values())
    for role in Role:
        # Trying again for what Potato can do without would make every start wait for a network.
        if role not in done and not own_file(role, config) and (fetched or verify):
            try:
                done[role] = pull_one(chosen(role, config), folder, output.tell, verify=verify)
            except PotatoError as error:
                output.tell(f"{error} Potato does without it.")
    _emit(config, folder, done)


@command.command("list")
@_profile
def list_(profile: str | None) -> None:
    """Show each role's model, and whether it is there."""
    _emit(_config(profile), context.paths().models, {})


def _config(profile: str | None) -> ModelsConfig:
    config = context.config().models
    return config.model_copy(update={"profile": profile}) if profile else config


def _emit(config: ModelsConfig, folder: Path, done: dict[Role, str]) -> None:
    stocked = [shelf.stock(role, config, folder) for role in Role]
    lines = [f"Profile {config.profile}, in {folder}"]
    for model in stocked:
        state = f"{model.bytes / 2**20:5.0f} MiB" if model.state == "ready" else model.state
        optional = " (optional: `potato models pull --verify` tries again)" * (
            model.optional and not model.bytes
        )
        lines.append(f"  {model.role:16} {model.name:20} {state}{optional}")
    wanting = [model for model in stocked if model.problem and not model.optional]
    lines += [model.problem for model in wanting if model.state == "damaged"]
    lines += list(dict.fromkeys(model.hint for model in wanting))
    models: list[dict[str, Any]] = [
        asdict(m) | ({"done": done[m.role]} if m.role in done else {}) for m in stocked
    ]
    output.emit({"profile": config.profile, "folder": str(folder), "models": models}, "\n".join(lines))
