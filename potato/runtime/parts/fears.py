"""Fear memories: written as the fear is felt, and eased by safe recall."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Any

from potato.core.errors import PotatoError
from potato.core.events import Frightened
from potato.core.feelings import Episode, Threat
from potato.memory import fears, trauma
from potato.runtime.part import Part

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

RETRY_S = 2.0


class Outcome(StrEnum):
    EASED = "eased"
    UNSAFE = "not safe"
    ENOUGH = "enough for today"


class Fears(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._unwritten: dict[tuple[Threat, float], Episode] = {}
        self._felt = asyncio.Event()
        self._writing = asyncio.Lock()
        robot.bus.on(Frightened, self._frightened)

    async def start(self) -> None:
        self.robot.spawn(self._write_as_felt(), "writing fear memories")

    async def stop(self) -> None:
        with suppress(PotatoError):
            await self._write()

    def weights(self) -> Mapping[Threat, float]:
        return {Threat(threat): weight for threat, (weight, _) in self._saved().items()}

    def traumas(self) -> Set[Threat]:
        return {Threat(threat) for threat, (_, is_trauma) in self._saved().items() if is_trauma}

    def safe(self) -> bool:
        """Whether recalling a fear now would ease it."""
        return trauma.is_safe(self.robot.feeling.now(), self.robot.config.trauma)

    async def every(self) -> list[trauma.Fear]:
        """Heaviest first, with all that has been felt so far."""
        with suppress(PotatoError):
            await self._write()
        return await self.robot.store.read(fears.every)

    async def recall_with_owner(self, threat: Threat) -> Outcome:
        robot = self.robot
        robot.store.count("therapy", "chance" if robot.config.trauma.helped_recalls else "turned off")
        if not self.safe():
            outcome = Outcome.UNSAFE
        elif await robot.store.write(lambda tx: fears.recall_with_owner(tx, threat, robot.config.trauma)):
            return Outcome.EASED
        else:
            outcome = Outcome.ENOUGH
        robot.store.count("therapy", outcome)
        return outcome

    async def talked_over(self, memory_ids: Sequence[int]) -> None:
        for fear in await self.robot.store.read(lambda db: fears.behind(db, memory_ids)):
            await self.recall_with_owner(fear.threat)

    def status(self) -> dict[str, Any]:
        return {"traumas": len(self.traumas())}

    def _saved(self) -> dict[str, tuple[float, bool]]:
        return dict(self.robot.store.saved(fears.SAVED_KEY, {}))

    def _frightened(self, event: Frightened) -> None:
        episode = event.episode
        if not episode.closed:
            self.robot.store.count("fear_memory", "chance")
        key = (episode.threat, episode.opened_lived_s)
        if key not in self._unwritten or episode.peak >= self._unwritten[key].peak:
            self._unwritten[key] = episode
        self._felt.set()

    async def _write(self) -> None:
        async with self._writing:
            for key, episode in list(self._unwritten.items()):
                await self.robot.store.write(
                    partial(fears.encode, episode=episode, rules=self.robot.config.trauma)
                )
                if self._unwritten[key] is episode:
                    del self._unwritten[key]

    async def _write_as_felt(self) -> None:
        """A fright that the disk has no room for is held, and written when there is."""
        while True:
            await self._felt.wait()
            self._felt.clear()
            try:
                await self._write()
            except PotatoError as error:
                self.robot.faults.report_error("fears", error, "I can't save my memories.")
                await asyncio.sleep(RETRY_S)
                self._felt.set()
            else:
                self.robot.faults.clear("fears")
