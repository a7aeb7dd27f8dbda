"""The mouth's volume and mute, which last across restarts, and the spoken commands that change them."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import TYPE_CHECKING

from potato.core.protocols import Answer
from potato.memory.transaction import Transaction
from potato.runtime.part import Check
from potato.voice.commands import Order, parse

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

_KEY = "loudness"
_REPLIES = {
    Order.STOP: ("All right.", "Hushing.", "Not another word."),
    Order.MUTE: ('Muted. Say "unmute" when you miss me.',),
    Order.UNMUTE: ("I have my voice back.", "Ah, that's better."),
    Order.LOUDER: ("Louder it is. Volume {volume}.", "Speaking up. Volume {volume}."),
    Order.QUIETER: ("Quieter it is. Volume {volume}.", "Keeping it down. Volume {volume}."),
    Order.LEVEL: ("Volume {volume}.",),
}


class Loudness:
    def __init__(self, robot: Robot, hush: Callable[[], None]) -> None:
        self._robot = robot
        self._hush = hush
        saved = robot.store.saved(_KEY) or {}
        self._chosen: int | None = saved.get("volume")
        self.muted: bool = saved.get("muted", False)

    @property
    def volume(self) -> int:
        return self._robot.config.voice.volume if self._chosen is None else self._chosen

    async def set(self, *, volume: int | None = None, muted: bool | None = None) -> None:
        """It takes effect even if it cannot be saved: a full disk must not keep Potato loud."""
        self._chosen = self._chosen if volume is None else volume
        self.muted = self.muted if muted is None else muted
        if self.muted:
            self._hush()
        state = {"volume": self._chosen, "muted": self.muted}

        def save(tx: Transaction) -> None:
            tx.save(_KEY, state)
            tx.record("loudness", "set", **state)

        await self._robot.store.write(save)

    async def obey(self, text: str) -> Answer | None:
        command = parse(text, (self._robot.config.persona.name,))
        if command is None:
            return None
        if command.order in (Order.MUTE, Order.UNMUTE):
            await self.set(muted=command.order is Order.MUTE)
        elif command.order is not Order.STOP:  # the mouth stopped as soon as it was addressed
            volume = command.volume_after(self.volume)
            if volume == self.volume and command.order is not Order.LEVEL and not self.muted:
                limit = "loud" if command.order is Order.LOUDER else "quiet"
                return Answer(f"This is as {limit} as I go.", remember=False)
            await self.set(volume=volume, muted=self.muted and command.order is Order.QUIETER)
        return Answer(random.choice(_REPLIES[command.order]).format(volume=self.volume), remember=False)

    def check(self) -> Check:
        if self.muted:
            return Check("volume", "warn", "Potato is muted.", "Run `potato mute off`.")
        if self.volume == 0:
            return Check("volume", "warn", "The volume is 0.", "Run `potato volume 70`.")
        return Check("volume", "ok", str(self.volume))
