"""What the supervisor asks of each part of the robot."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from potato.core.protocols import Aside, Claim, Heard, Influence, Intent

if TYPE_CHECKING:
    from potato.memory.transaction import Transaction
    from potato.runtime.robot import Robot


@dataclass(frozen=True)
class Check:
    """One line of `potato doctor`. It goes into bug reports, so it holds no conversation and no place."""

    name: str
    state: Literal["ok", "warn", "fail"]
    detail: str
    fix: str = ""


class Part:
    """Made on first use, also by a command on a stopped robot.

    So the constructor only reads saved state and subscribes to the bus, and the module imports no heavy
    library at its top.
    """

    def __init__(self, robot: Robot) -> None:
        self.robot = robot

    async def start(self) -> None:
        """Begin living. Returns at once: slow work goes to `robot.spawn`."""

    async def stop(self) -> None:
        """Save and let go, within a second. Called whether or not `start` was."""

    def status(self) -> dict[str, Any]:
        """This part's keys in `potato status`."""
        return {}

    async def checks(self) -> Sequence[Check]:
        return ()

    def intents(self) -> Sequence[Intent]:
        return ()

    def asides(self) -> Sequence[Aside]:
        return ()

    async def influences(self, heard: Heard) -> Sequence[Influence]:
        """A person waits for this, so it uses no language model."""
        return ()

    def replied(self, tx: Transaction, memory_id: int, reached: Sequence[Influence]) -> None:
        """Runs on the store's thread, in the transaction that keeps a real turn."""

    async def standing(self, speaker: str) -> Sequence[str]:
        """Short sentences for the start of every prompt, the weightiest first."""
        return ()

    async def claims(self) -> Sequence[Claim]:
        return ()
