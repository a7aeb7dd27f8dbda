"""`potato chat`."""

import sys
from collections.abc import Iterator
from contextlib import suppress

import click

from potato.character.beliefs import showing
from potato.cli import context, output
from potato.cli.awake import awake
from potato.cli.calling import call
from potato.core.errors import BadInput, PotatoError
from potato.runtime import registry
from potato.runtime.registry import Result

HELP = """/status         feelings, devices and jobs
/memories TEXT  search its memories; with no text, the latest
/forget         erase what was last said or recalled
/fears          fear memories
/dreams         the dream diary
/timers         timers and reminders
/beliefs        its opinions, and how strongly it holds them
/staged         steps that are not yet committed
/insights       what the next reflection will fold in
/shifts         how its opinions have moved
/snapshot       its account of what it thinks
/diff           what the last version of that changed
/health         signs that its opinions are forming badly
/sponge         all of those, and how each stance was weighed
/quit           leave (so does Ctrl-D)"""


@click.command()
def command() -> None:
    """Talk by typing. /help lists the slash commands.

    If Potato is not running, it wakes for as long as the chat lasts, without its senses.
    """
    turns: list[Result] = []
    with awake():
        name, mood = context.config().persona.name, _show_mood("")
        for line in _lines():
            try:
                if line.lower() in ("/quit", "/exit"):
                    break
                if line.startswith("/") and line.lower() != "/forget":
                    output.tell(_slash(line))
                    continue
                turns.append({"text": line} | call("say", text="Forget that." if line[0] == "/" else line))
                output.tell(f"{name}: {turns[-1]['reply']}")
                mood = _show_mood(mood)
            except PotatoError as error:
                click.echo(f"{error} {error.hint}".strip(), err=True)
    output.emit({"turns": turns}, "")


def _lines() -> Iterator[str]:
    typing = sys.stdin.isatty() and not context.wants_json()
    if typing:
        with suppress(ImportError):
            import readline  # noqa: F401  gives `input` its editing keys

        output.tell("Type to talk. /help lists commands, and Ctrl-D leaves.")
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            if line := input("You: " if typing else "").removeprefix("\ufeff").strip():
                yield line


def _show_mood(last: str) -> str:
    """Shown at the start, and whenever it changes."""
    status = call("status")
    why = f": {status['causes'][0]['words']}" if status["causes"] and status["mood"] != "calm" else ""
    if (mood := f"{status['mood']}{why}") != last:
        output.tell(f"({mood}; fear {status['fear']:.2f}, valence {status['valence']:+.2f})")
    return mood


def _slash(line: str) -> str:
    word, _, text = line[1:].partition(" ")
    word = word.lower()
    if word == "help":
        return HELP
    if show := showing.SLASH_COMMANDS.get(word):
        state = call("beliefs")
        return f"{show(state)}\n{showing.waiting(state)}".strip()
    if word not in ("status", "memories", "fears", "dreams", "timers"):
        raise BadInput(f"There is no /{word:.20}.", "/help lists the commands.")
    name = word if word != "memories" else "memory search" if text else "memory list"
    operation = registry.find(name)
    assert operation is not None
    return operation.show(call(name, query=text) if name == "memory search" else call(name))
