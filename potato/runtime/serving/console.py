"""The terminal of `potato run`: lines typed in are the owner talking, and what Potato says is printed."""

import codecs
import math
import os
from collections.abc import Callable
from pathlib import Path

from potato.core.errors import explained
from potato.core.events import Addressed, Announced, Felt, Replied
from potato.core.feelings import Mood
from potato.core.protocols import MAX_MESSAGE_CHARS
from potato.core.workers import Worker
from potato.runtime.robot import Robot

Show = Callable[[str], None]
MAX_LINE_BYTES = 4 * MAX_MESSAGE_CHARS + 8  # so that a line cut here is too long in any script


def narrate(robot: Robot, show: Show, *, words: bool) -> None:
    """Show changes of mood, and with `words` the conversation too."""
    name, mood = robot.config.persona.name, Mood.CALM

    def on_felt(felt: Felt) -> None:
        nonlocal mood
        if felt.feelings.mood != mood:
            mood, causes = felt.feelings.mood, felt.feelings.causes
            why = f": {causes[0].words}" if causes and mood != Mood.CALM else ""
            show(f"({name} is {mood}, distress {felt.feelings.distress:.2f}{why})")

    def on_addressed(addressed: Addressed) -> None:
        if addressed.source != "typed" or not os.isatty(0):  # a terminal has echoed it already
            show(f"You: {addressed.text}")

    robot.watchers.on(Felt, on_felt)
    if words:
        robot.watchers.on(Addressed, on_addressed)
        robot.watchers.on(Replied, lambda e: show(f"{name}: {e.reply}") if e.reply else None)
        robot.watchers.on(Announced, lambda e: show(f"{name}: {e.text}"))


def has_input() -> bool:
    """False under nohup or in the background, where the input is /dev/null and its end means nothing."""
    try:
        return not os.path.samestat(os.fstat(0), Path(os.devnull).stat())
    except OSError:
        return False


async def converse(robot: Robot, show: Show) -> None:
    """Answer each line of standard input, until it ends."""
    keyboard = Worker("keyboard", robot.clock, patience_s=math.inf)
    try:
        while line := await keyboard.run(_read_line):
            if text := codecs.decode(line, "utf-8-sig", "replace").strip():
                try:
                    await robot.talk.turn(text, source="typed")
                except Exception as error:  # one bad line does not end the conversation
                    known = explained(error)
                    show(f"{known} {known.hint}")
    finally:
        keyboard.close()


def _read_line() -> bytes:
    # Unbuffered, because a thread left waiting in a buffered read aborts the interpreter at exit.
    with open(0, "rb", buffering=0, closefd=False) as stdin:
        line = rest = stdin.readline(MAX_LINE_BYTES)
        while rest and not rest.endswith(b"\n"):
            rest = stdin.readline(MAX_LINE_BYTES)
    return line
