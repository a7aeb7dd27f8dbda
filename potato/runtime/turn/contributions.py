"""Asking every part for its share of a turn. One that fails is reported, and the person is still answered."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from potato.core.errors import PotatoError
from potato.core.protocols import Answer, Heard, Influence
from potato.memory.transaction import Transaction
from potato.runtime.part import Part

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

T = TypeVar("T")


class Contributions:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot

    async def answer(self, said: str) -> Answer | None:
        """An intent's own error, such as a full disk, is the person's to hear: they asked for the act."""
        for part in self._robot.parts():
            for intent in part.intents():
                if answer := await self._ask(part, "answering", partial(intent, said), spare=PotatoError):
                    return answer
        return None

    async def influences(self, heard: Heard) -> list[Influence]:
        parts = self._robot.parts()
        offered = [
            await self._ask(part, "shaping a reply", partial(part.influences, heard)) for part in parts
        ]
        return [influence for each in offered for influence in each or ()]

    async def standing(self, speaker: str) -> list[Sequence[str]]:
        """By part, in order of precedence."""
        parts = self._robot.parts()
        return [
            await self._ask(part, "in the prompt", partial(part.standing, speaker)) or () for part in parts
        ]

    async def asides(self, say: Callable[[str], None], wanted: Callable[[], bool]) -> None:
        for part in self._robot.parts():
            for aside in part.asides():
                if wanted():
                    remark: str | None = await self._ask(part, "adding an aside", aside)
                    say(remark or "")

    async def keep(
        self, own: Callable[[Transaction], None], memory_id: int, reached: Sequence[Influence]
    ) -> None:
        """One transaction for the turn, and within it a savepoint for each part."""
        parts = self._robot.parts()

        def keep(tx: Transaction) -> list[Exception | None]:
            own(tx)
            return [_undone_if_failed(tx, partial(part.replied, tx, memory_id, reached)) for part in parts]

        for part, error in zip(parts, await self._robot.store.write(keep), strict=True):
            self._report(part, "noting a reply", error)

    async def _ask(
        self, part: Part, doing: str, ask: Callable[[], Awaitable[T]], spare: type[Exception] | None = None
    ) -> T | None:
        try:
            found = await ask()
        except Exception as error:
            if spare and isinstance(error, spare):
                raise
            self._report(part, doing, error)
            return None
        self._report(part, doing, None)
        return found

    def _report(self, part: Part, doing: str, error: Exception | None) -> None:
        name = f"{type(part).__name__.lower()}, {doing}"
        if error:
            self._robot.faults.report_error(name, error)
        else:
            self._robot.faults.clear(name)


def _undone_if_failed(tx: Transaction, change: Callable[[], None]) -> Exception | None:
    saved = dict(tx.changed)
    try:
        with tx.db:
            change()
    except Exception as error:
        if not tx.db.in_transaction:  # SQLite gave the whole of it up, as on a full disk
            raise
        tx.changed.clear()
        tx.changed.update(saved)
        return error
    return None
