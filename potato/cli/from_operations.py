"""Click commands made from the operations' signatures."""

import inspect
import sys
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import click
from pydantic.fields import FieldInfo

from potato.cli import output
from potato.cli.calling import call
from potato.core.errors import BadInput
from potato.runtime.operations import COMMANDS
from potato.runtime.registry import Operation, flattened, operations_of


def operation_command(name: str) -> click.Command:
    commands = {full.partition(" ")[2]: _command(found) for full, found in operations_of(name).items()}
    bare = commands.pop("", None)
    if bare is None:
        return click.Group(name, commands, help=COMMANDS[name])
    if not commands:
        return bare

    def unless_followed(**arguments: Any) -> None:
        ctx = click.get_current_context()
        if ctx.invoked_subcommand is None and bare.callback is not None:
            bare.callback(**arguments)

    return click.Group(name, commands, True, callback=unless_followed, params=bare.params, help=bare.help)


def _command(operation: Operation) -> click.Command:
    def run(yes: bool = False, **given: Any) -> None:
        arguments = {key: value for key, value in given.items() if value not in (None, ())}
        arguments |= {key: " ".join(given[key]) for key in operation.marked("words") if key in arguments}
        if operation.confirm and not yes:
            _confirm(operation.confirm.format(**given))
        result = call(operation.name, **arguments)
        output.emit(
            result, operation.show(result), failed=bool(operation.failed and operation.failed(result))
        )

    parameters = [_parameter(parameter) for parameter in operation.parameters]
    if operation.confirm:
        parameters.append(click.Option(["--yes"], is_flag=True, help="Do not ask first."))
    name = operation.name.rpartition(" ")[2]
    return click.Command(name, callback=run, params=parameters, help=inspect.getdoc(operation.function))


def _confirm(question: str) -> None:
    if not sys.stdin.isatty():
        raise BadInput(f"This needs confirming: {question}", "Add --yes.")
    click.confirm(question, abort=True, err=True)


def _parameter(parameter: inspect.Parameter) -> click.Parameter:
    parts = flattened(parameter.annotation)
    required = parameter.default is parameter.empty
    many = "words" in parts or any(get_origin(part) in (list, tuple) for part in parts)
    if parameter.kind is not parameter.KEYWORD_ONLY:
        return click.Argument([parameter.name], required=required, type=_type(parts), nargs=-1 if many else 1)
    flag = "--" + parameter.name.replace("_", "-")
    about = next((part.description for part in parts if isinstance(part, FieldInfo) and part.description), "")
    if bool in parts:
        return click.Option([flag], is_flag=True, help=about)
    default = "" if required or parameter.default in (None, "", ()) else f" [default: {parameter.default}]"
    return click.Option([flag], required=required, type=_type(parts), multiple=many, help=about + default)


def _type(parts: list[Any]) -> Any:
    if choices := next((get_args(part) for part in parts if get_origin(part) is Literal), None):
        return click.Choice(choices, case_sensitive=False)
    if Path in parts:
        return click.Path(path_type=Path, resolve_path=True)
    return next((kind for kind in (str, float, int) if kind in parts), str)
