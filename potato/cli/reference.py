"""Writes the command and configuration pages from the code: `python -m potato.cli.reference docs`."""

import json
import sys
from collections.abc import Iterator
from inspect import cleandoc
from pathlib import Path
from typing import Any

import click

from potato.cli.lazy import LazyGroup
from potato.cli.main import potato
from potato.core.config import Config

GENERATED = "<!-- Written by `python -m potato.cli.reference docs`. -->"
COMMANDS_INTRO = """\
Every command takes `--json`, which prints one JSON object and sends everything else to standard error, and
`--agent NAME` (or `POTATO_AGENT`), which selects a separate identity with its own store. Exit 0 is success,
1 a failed check or operation, and 2 a wrong call or bad input. In JSON an error is `{"error", "hint"}`.

A command talks to the running robot over its socket. If none is running,
it opens the store itself, under a lock."""
CONFIG_INTRO = """\
The config is one TOML file in UTF-8, and every key is optional. It is read at start. Any key can also be set
in the environment as `POTATO_TABLE__KEY`, for example `POTATO_MODELS__PROFILE=small`, which wins.

| What | Variable | Default | Where the service is installed |
|---|---|---|---|
| Config | `POTATO_CONFIG` | `~/.config/potato/config.toml` | `/etc/potato/config.toml` |
| State | `POTATO_HOME` | `~/.local/share/potato` | `/var/lib/potato` |
| Models | `POTATO_MODELS_DIR` | `~/.cache/potato/models` | `/var/lib/potato/models` |

The defaults follow the `XDG_*` variables. Each identity keeps its state in `agents/NAME` under the home."""


def every_command(group: click.Group = potato, above: str = "") -> Iterator[tuple[str, click.Command]]:
    for name in sorted(group.commands):
        command = group.loaded(name) if isinstance(group, LazyGroup) else group.commands[name]
        if not isinstance(command, click.Group) or command.invoke_without_command:
            yield above + name, command
        if isinstance(command, click.Group):
            yield from every_command(command, f"{above}{name} ")


def commands_page() -> str:
    blocks = ["# Commands", GENERATED, COMMANDS_INTRO]
    for name, command in every_command():
        ctx = click.Context(command)
        usage = [piece for parameter in command.params for piece in parameter.get_usage_pieces(ctx)]
        blocks += [
            f"## `{' '.join(['potato', name, *usage])}`",
            cleandoc(command.help or "").replace("\b\n", ""),
        ]
        own = [p.get_help_record(ctx) for p in command.params if p.name not in ("json", "agent")]
        blocks.append("\n".join(f"- `{record[0]}` {record[1]}".rstrip() for record in own if record))
    return "\n\n".join(filter(None, blocks)) + "\n"


def config_page() -> str:
    schema, defaults = Config.model_json_schema(), Config().model_dump(mode="json")
    blocks = ["# Configuration", GENERATED, CONFIG_INTRO]
    for table, about in schema["properties"].items():
        keys = schema["$defs"][about["$ref"].rpartition("/")[2]]["properties"]
        rows = [_row(key, defaults[table][key], facts) for key, facts in keys.items()]
        blocks += [
            f"## `[{table}]`",
            "\n".join(["| Key | Default | Range | Meaning |", "|---|---|---|---|", *rows]),
        ]
    return "\n\n".join(blocks) + "\n"


def _row(key: str, default: object, facts: dict[str, Any]) -> str:
    facts = facts | facts.get("anyOf", [{}])[0]
    signs = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}
    allowed = facts.get("enum") or [
        f"{sign} {facts[bound]}" for bound, sign in signs.items() if bound in facts
    ]
    written = json.dumps(default, ensure_ascii=False)
    shown = "unset" if default is None else f"`{written}`" if len(written) < 60 else "built in"
    return f"| `{key}` | {shown} | {', '.join(map(str, allowed))} | {facts['description']} |"


PAGES = {"commands.md": commands_page, "configuration.md": config_page}

if __name__ == "__main__":
    for file_name, page in PAGES.items():
        Path(sys.argv[1], file_name).write_text(page(), encoding="utf-8")
