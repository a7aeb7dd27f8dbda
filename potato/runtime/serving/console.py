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


class Console:
    def __init__(self, robot: Robot, show: Show) -> None:
        self._robot, self._show = robot, show
        self._mood = Mood.CALM
        self._echoed = ""  # the line being answered, where a terminal has shown it already

    def narrate(self, *, words: bool) -> None:
        """Show changes of mood, and with `words` the conversation too."""
        watchers, show, name = self._robot.watchers, self._show, self._robot.config.persona.name
        watchers.on(Felt, self._on_felt)
        if words:
            watchers.on(Addressed, lambda e: show(f"You: {e.text}") if e.text != self._echoed else None)
            watchers.on(Replied, lambda e: show(f"{name}: {e.reply}") if e.reply else None)
            watchers.on(Announced, lambda e: show(f"{name}: {e.text}"))

    async def converse(self) -> None:
        """Answer each line of standard input, until it ends."""
        keyboard = Worker("keyboard", self._robot.clock, patience_s=math.inf)
        try:
            while line := await keyboard.run(_read_line):
                if text := codecs.decode(line, "utf-8-sig", "replace").strip():
                    await self._answer(text)
        finally:
            keyboard.close()

    async def _answer(self, text: str) -> None:
        self._echoed = text if os.isatty(0) else ""
        try:
            await self._robot.talk.turn(text, source="typed")
        except Exception as error:  # one bad line does not end the conversation
            known = explained(error)
            self._show(f"{known} {known.hint}")
        self._echoed = ""

    def _on_felt(self, felt: Felt) -> None:
        now, name = felt.feelings, self._robot.config.persona.name
        if now.mood != self._mood:
            self._mood = now.mood
            why = f": {now.causes[0].words}" if now.causes and now.mood != Mood.CALM else ""
            self._show(f"({name} is {now.mood}, distress {now.distress:.2f}{why})")


def has_input() -> bool:
    """False under nohup or in the background, where the input is /dev/null and its end means nothing."""
    try:
        return not os.path.samestat(os.fstat(0), Path(os.devnull).stat())
    except OSError:
        return False


def _read_line() -> bytes:
    # Unbuffered, because a thread left waiting in a buffered read aborts the interpreter at exit.
    with open(0, "rb", buffering=0, closefd=False) as stdin:
        line = rest = stdin.readline(MAX_LINE_BYTES)
        while rest and not rest.endswith(b"\n"):
            rest = stdin.readline(MAX_LINE_BYTES)
    return line
