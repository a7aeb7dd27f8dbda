"""Carries the files named on a command line to the robot's user, and what the command wrote back again.

That user cannot enter the owner's home or their USB stick. Each side touches only its own files.
"""

import json
import os
import selectors
import signal
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import click

from deploy.layout import Layout
from potato.cli.main import potato
from potato.core.errors import BadInput


@dataclass(frozen=True)
class Named:
    position: int | None  # past the end for a default, and None for a file that goes with a named one
    prefix: str  # the `--out=` of `--out=FILE`
    path: Path


def named_files(arguments: list[str], layout: Layout) -> list[Named]:
    """All but those that are the robot's own, such as its backups."""
    own = (layout.home, layout.root / "media/potato")
    try:
        found = list(_paths(potato, list(arguments), arguments))
    except click.UsageError:
        return []  # the command itself will say so
    return [file for file in found if not any(map(file.path.is_relative_to, own))]


def _paths(command: click.Command, unparsed: list[str], line: list[str]) -> Iterator[Named]:
    context = click.Context(command)
    given, rest, used = command.make_parser(context).parse_args(unparsed)
    for parameter in dict.fromkeys(used):
        if isinstance(parameter.type, click.Path):
            values = given[parameter.name or ""]
            for value in values if isinstance(values, list | tuple) else [values]:
                for file in _places(parameter, value, line):
                    yield file
                    if command.name == "record":
                        from potato.rig.recorded_file import movements_folder

                        yield Named(None, "", movements_folder(file.path))
    if isinstance(command, click.Group) and rest:
        _, inner, rest = command.resolve_command(context, rest)
        if inner is not None:
            yield from _paths(inner, rest, line)


def _places(parameter: click.Parameter, value: object, line: list[str]) -> Iterator[Named]:
    if "--rig" in parameter.opts and not os.path.lexists(str(value)):
        return  # the name of a shipped scenario
    if (
        isinstance(parameter, click.Argument)
        and not isinstance(value, str)
        and isinstance(parameter.default, str)
    ):
        yield Named(len(line), "", Path(os.path.realpath(parameter.default)))
    implied = getattr(parameter, "flag_value", None)  # the file of a bare `--bundle`
    for position, word in enumerate(line):
        if word is value:  # the very word, since an equal one may be a name or a text
            yield Named(position, "", Path(os.path.realpath(word)))
        for option in parameter.opts:
            if word == f"{option}={value}":
                yield Named(position, f"{option}=", Path(os.path.realpath(str(value))))
            elif word == option and not isinstance(value, str) and isinstance(implied, str):
                yield Named(position, f"{option}=", Path(os.path.realpath(implied)))


def run(arguments: list[str], named: list[Named], layout: Layout) -> int:
    if subprocess.run([*layout.as_user(), "true"]).returncode:
        return 1  # sudo has said why
    carried = list(arguments)
    try:
        for file in named:
            _carry_in(layout, file.path)
            if file.position is not None:
                carried[file.position : file.position + 1] = [f"{file.prefix}{_copy_of(layout, file.path)}"]
        code = _run_translated(layout, carried)
        for file in named:
            _carry_out(layout, file.path)
        return code
    except (OSError, subprocess.CalledProcessError) as error:
        problem = f"{error.filename}: {error.strerror}." if isinstance(error, OSError) else "A copy failed."
        hint = "Check the path, that it is yours to use, and that there is room."
        if "--json" in arguments:
            print(json.dumps({"error": problem, "hint": hint}))
        print(problem, hint, sep="\n", file=sys.stderr)
        return BadInput.exit_code
    finally:
        _as_user(layout, "rm", "-rf", *(_copy_of(layout, file.path) for file in named))


def _copy_of(layout: Layout, path: Path) -> Path:
    """It ends in the true path, since Potato notes where its backups went and `memory forget` names them."""
    return layout.private / "copied-to" / path.relative_to("/")


def _carry_in(layout: Layout, path: Path) -> None:
    copy = _copy_of(layout, path)
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise OSError(0, "Only a plain file or a folder will do", str(path))
    path.parent.stat()  # better to hear of a mistyped folder before the command than after
    _as_user(layout, "rm", "-rf", copy)
    _as_user(layout, "mkdir", "-p", copy if path.is_dir() else copy.parent)
    if path.is_file():
        with path.open("rb") as file:
            _as_user(layout, "dd", f"of={copy}", "bs=1M", "status=none", stdin=file)
        _as_user(layout, "touch", "--date=@0", copy)  # so that it is not taken for something written


def _carry_out(layout: Layout, named: Path) -> None:
    base = _copy_of(layout, Path("/"))
    written = _as_user(layout, "find", base, "-type", "f", "-newermt", "@1", "-printf", r"/%P\0")
    for path in (Path(os.fsdecode(name)) for name in written.split(b"\0")):
        if path.is_relative_to(named):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(f".{path.name}.new")
            try:
                with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
                    _as_user(layout, "cat", _copy_of(layout, path), stdout=file)
                    os.fsync(file.fileno())
                draft.replace(path)
            except OSError as error:
                raise OSError(error.errno, error.strerror, str(path)) from None
            finally:
                draft.unlink(missing_ok=True)


def _run_translated(layout: Layout, arguments: list[str]) -> int:
    """Its output names the caller's files, not their copies."""
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C ends the command, whose files are still wanted
    with (
        subprocess.Popen(
            [*layout.as_user(), layout.potato, *arguments],
            env=layout.user_environment(),
            cwd=layout.home,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        ) as command,
        selectors.DefaultSelector() as streams,
    ):
        assert command.stdout and command.stderr
        streams.register(command.stdout, selectors.EVENT_READ, sys.stdout.buffer)
        streams.register(command.stderr, selectors.EVENT_READ, sys.stderr.buffer)
        while streams.get_map():
            for stream, _ in streams.select():
                if not (text := os.read(stream.fd, 1 << 16)):
                    streams.unregister(stream.fileobj)
                stream.data.write(text.replace(bytes(_copy_of(layout, Path("/"))), b""))
                stream.data.flush()
    return command.returncode


def _as_user(
    layout: Layout,
    *command: str | Path,
    stdin: IO[bytes] | int = subprocess.DEVNULL,
    stdout: IO[bytes] | int = subprocess.PIPE,
) -> bytes:
    line, env = [*layout.as_user(), *command], layout.user_environment()
    return subprocess.run(line, env=env, cwd=layout.home, stdin=stdin, stdout=stdout, check=True).stdout
