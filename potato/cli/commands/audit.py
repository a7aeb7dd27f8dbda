"""`potato audit`: its operations, with the questions that `rate` asks and the HTML file."""

import sys
from pathlib import Path

import click

from potato.audit import layout
from potato.cli import context, output
from potato.cli.calling import call
from potato.core.errors import BadInput
from potato.runtime.operations import audit
from potato.runtime.registry import Operation, Result


def _emit(operation: Operation, result: Result, text: str = "") -> None:
    failed = bool(operation.failed and operation.failed(result))
    output.emit(result, text or operation.show(result), failed=failed)


@click.group(invoke_without_command=True)
@click.option("--replay", is_flag=True, help="Also run the logged writes again under other merge rules.")
@click.option(
    "--html",
    metavar="FILE",
    type=click.Path(dir_okay=False, resolve_path=True, path_type=Path),
    help="Write the report as one web page.",
)
@click.pass_context
def command(ctx: click.Context, replay: bool, html: Path | None) -> None:
    """Check what Potato says of itself against its ledger. It changes nothing.

    Exits 1 where a mechanism had chances and no effect, or you believe a claim that is contradicted.
    """
    if ctx.invoked_subcommand:
        return
    if html and html.is_relative_to(context.paths().state.resolve()):
        raise BadInput(f"{html} is among Potato's own files.", "Write the report somewhere else.")
    if html and not html.parent.is_dir():
        raise BadInput(f"There is no folder {html.parent}.", "Name a file in a folder that exists.")
    report = call("audit", replay=replay)
    if html is None:
        return _emit(audit.run, report)
    html.touch(0o600)  # it quotes memories
    html.write_text(layout.html(report), encoding="utf-8")
    _emit(audit.run, report | {"file": str(html)}, f"{report['summary']}\nWrote {html}.")


@command.command(context_settings={"ignore_unknown_options": True})  # so that -1 is refused as a rating
@click.argument("ratings", nargs=-1, type=int)
@click.option("--claim", metavar="NAME", help="Rate only this one, named as `audit ratings` does.")
def rate(ratings: tuple[int, ...], claim: str | None) -> None:
    """Say how far you agree with seven claims about Potato, from 1 (not at all) to 5 (fully).

    With no RATINGS it asks for each.
    """
    _emit(audit.rate, call("audit rate", ratings=list(ratings) or _ask(claim), claim=claim))


@command.command()
def ratings() -> None:
    """List the seven claims that can be rated, each with its latest rating."""
    _emit(audit.ratings, call("audit ratings"))


def _ask(claim: str | None) -> list[int]:
    asked = [
        each for each in call("audit ratings")["questions"] if (claim or each["key"]).lower() == each["key"]
    ]
    if not asked:
        return []  # the operation names the claims that there are
    if sys.stdin.isatty():
        click.echo("How far do you agree, from 1 (not at all) to 5 (fully)?", err=True)
        return [click.prompt(each["text"].rstrip("."), type=click.IntRange(1, 5), err=True) for each in asked]
    # A script cannot be asked again, and each later answer would go to the wrong claim.
    return [click.INT(word) for word in sys.stdin.read(1000).split()]
