"""`potato doctor`, which must have something to say even where the config or the store will not open."""

import json
import platform
from collections.abc import Callable
from importlib.metadata import distributions
from pathlib import Path

import click

from potato.cli import context, output
from potato.cli.calling import call
from potato.core.errors import PotatoError, explained
from potato.runtime.operations.doctor import show, summed_up
from potato.runtime.part import Check
from potato.runtime.registry import Result

# A report is built from what is known to be harmless, so that a key added later stays out until listed here.
REPORTED_STATUS = ("running", "emulated", "mood", "fear", "stress", "devices", "jobs", "faults", "model")
REPORTED_TABLES = {"models", "devices", "voice", "memory", "trauma", "sleep", "log"}


@click.command()
@click.option(
    "--bundle",
    metavar="[FILE]",
    is_flag=False,
    flag_value="potato-report.json",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a bug report, with no conversations, names or places in it.",
)
def command(bundle: Path | None) -> None:
    """Check every part, and name the likely cause and the fix for what is wrong."""
    result = _examine()
    text = show(result)
    if bundle:
        bundle.write_text(json.dumps(_report(result), indent=2, default=str))
        result["bundle"] = str(bundle.absolute())
        text += f"\nWrote {result['bundle']}."
    output.emit(result, text, failed=not result["healthy"])


def _examine() -> Result:
    name = "config"
    try:
        context.config()
        name = "store"
        return call("doctor")
    except (PotatoError, OSError) as error:
        known = explained(error)
        return summed_up([Check(name, "fail", str(known), known.hint)])


def _report(result: Result) -> Result:
    return {
        "system": {"platform": platform.platform(), "python": platform.python_version()},
        "packages": dict(sorted((package.name, package.version) for package in distributions())),
        # The message about a bad config may quote a name or a place, so the report leaves it out.
        "checks": [c | {"detail": ""} if c["name"] == "config" else c for c in result["checks"]],
        "status": _if_known(lambda: {k: v for k, v in call("status").items() if k in REPORTED_STATUS}),
        "config": _if_known(lambda: context.config().model_dump(include=REPORTED_TABLES)),
    }


def _if_known(read: Callable[[], Result]) -> Result | None:
    try:
        return read()
    except (PotatoError, OSError):
        return None  # a failed check says why
