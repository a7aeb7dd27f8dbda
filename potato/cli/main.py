"""The entry point: finds the command, and turns whatever goes wrong into a line or two and an exit code."""

import gc
import json
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

import click

from potato.cli import context
from potato.cli.lazy import LazyGroup, own_process_command
from potato.cli.output import printable
from potato.core.errors import BadInput, PotatoError, explained
from potato.runtime.operations import COMMANDS

OWN_PROCESS = {
    "audit": COMMANDS["audit"],
    "bench": "Measure Potato on this machine.",
    "chat": "Talk with Potato in the terminal.",
    "doctor": COMMANDS["doctor"],
    "experiment": "Run the nightmare, ratchet or therapy experiment.",
    "models": "Download and list the models.",
    "page": "Print the address of the web page.",
    "rig": "Play, record and check scenarios and hardware.",
    "run": "Be the robot.",
    "sense": "Show what Potato makes of a recording.",
    "setup": "Answer the first-run questions.",
    "status": COMMANDS["status"],
    "teach": "Play a curriculum, and report what moved.",
    "watch": "Follow the status live.",
}
log = logging.getLogger(__name__)


def _load(name: str) -> click.Command:
    if name in OWN_PROCESS:
        return own_process_command(name)
    from potato.cli.from_operations import operation_command

    return operation_command(name)


potato = LazyGroup(
    COMMANDS | OWN_PROCESS,
    _load,
    name="potato",
    help="Potato, a small companion robot that feels, remembers and talks, offline.",
    context_settings={"help_option_names": ["-h", "--help"]},
)
click.version_option(package_name="potato-robot")(context.add_common_options(potato))


def run(arguments: Sequence[str]) -> int:
    try:
        return potato.main(arguments, "potato", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as bare:
        click.echo(bare.format_message(), err=True)
        return BadInput.exit_code
    except click.UsageError as wrong:
        command = wrong.ctx.command_path if wrong.ctx else "potato"
        error: PotatoError = BadInput(wrong.format_message(), f"See `{command} --help`.")
    except click.Abort:
        error = PotatoError("Stopped.")
    except Exception as failure:
        log.debug("The command failed", exc_info=True)
        error = explained(failure)
    if "--json" in arguments:
        click.echo(json.dumps({"error": str(error), "hint": error.hint}))
    click.echo(printable(f"{error}\n{error.hint}".strip()), err=True)
    return error.exit_code


def main() -> None:
    # Importing makes many objects and no garbage, and `potato status` has half a second in all.
    gc.set_threshold(50_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # sounddevice points descriptor 2 at /dev/null while PortAudio starts, so keep a copy of it.
    sys.stderr = os.fdopen(os.dup(2), "w", buffering=1, errors="backslashreplace")
    logging.basicConfig(format="%(message)s")
    code = run(sys.argv[1:])
    # Everything is saved by now. An orderly exit is slow, and a thread still inside a model can crash it.
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(code)
