"""Keeps the body's state and mood history on disk, with few writes: SD cards wear out."""

from __future__ import annotations

import asyncio
import math
from collections import deque
from contextlib import suppress
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter

from potato.body import history
from potato.body.body import BodyState
from potato.core.errors import PotatoError
from potato.core.feelings import Feelings
from potato.memory.transaction import Transaction

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

SAVED_KEY = "body"
DRIFT_SAVED_EVERY_S = 600.0  # well inside the half hour after which a restart would split an episode in two
MOST_UNSAVED = 200


class BodyJournal:
    def __init__(self, robot: Robot) -> None:
        saved = robot.store.saved(SAVED_KEY)
        self.state = BodyState() if saved is None else TypeAdapter(BodyState).validate_python(saved)
        self._robot = robot
        self._due = asyncio.Event()
        self._moments: deque[history.Moment] = deque(maxlen=MOST_UNSAVED)
        self._effects: deque[tuple[str, str, dict[str, Any]]] = deque(maxlen=MOST_UNSAVED)
        self._last_row = Feelings(mood=self.state.mood, distress=self.state.fear)
        self._saved_outline, self._saved_s = self._outline(), -math.inf

    def record(self, mechanism: str, effect: str, **detail: Any) -> None:
        """A ledger row, written when the state next is."""
        self._effects.append((mechanism, effect, detail))

    def follow(self, feelings: Feelings) -> None:
        """A turn for the worse is saved at once. Fading needs no write, for it follows from the time."""
        if history.worth_a_row(feelings, self._last_row):
            moment = history.Moment.of(feelings, self.state.lived_s, self._robot.time.wall())
            self._moments.append(moment)
            if feelings.mood is not self._last_row.mood and feelings.distress > self._last_row.distress:
                self.record("feeling", feelings.mood, distress=feelings.distress, cause=moment.cause)
                self.save_soon()
            self._last_row = feelings
        if (
            self.state.lived_s >= self._saved_s + DRIFT_SAVED_EVERY_S
            and self._outline() != self._saved_outline
        ):
            self.save_soon()

    async def moments_since(self, lived_s: float) -> list[history.Moment]:
        """Those on disk, and those that still wait for a write."""
        unsaved = list(self._moments)
        saved = await self._robot.store.read(lambda db: history.since(db, lived_s))
        return sorted({*saved, *unsaved}, key=lambda moment: moment.lived_s)

    def save_soon(self) -> None:
        self._due.set()

    async def keep(self) -> None:
        while True:
            await self._due.wait()
            with suppress(
                PotatoError
            ):  # the disk is full, which is reported already; the next save tries again
                await self.save()

    async def save(self) -> None:
        self._due.clear()
        self._saved_outline, self._saved_s = self._outline(), self.state.lived_s
        state, moments, effects = asdict(self.state), list(self._moments), list(self._effects)
        self._moments.clear()
        self._effects.clear()

        def write(tx: Transaction) -> None:
            tx.save(SAVED_KEY, state)
            history.add(tx.db, moments)
            for mechanism, effect, detail in effects:
                tx.record(mechanism, effect, **detail)

        await self._robot.store.write(write)

    def _outline(self) -> tuple[object, ...]:
        """What would be missed after a power cut. A GPS's drift and a fading fear are not in it."""
        senses, episodes = self.state.senses, self.state.episodes.open
        return (
            (senses.place.stay, senses.presence.friend_s, *senses.used_to_since_s.items()),
            tuple(episode.active_s for episode in episodes.values()),
        )
