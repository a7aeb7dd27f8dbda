"""Noticing Potato's own tendencies."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from potato.core.errors import PotatoError
from potato.core.events import Replied
from potato.core.protocols import Heard, Influence
from potato.memory.transaction import Transaction
from potato.runtime.jobs import Job
from potato.runtime.part import Part

if TYPE_CHECKING:
    from potato.character.biases.bias import Exchange, Tendency
    from potato.runtime.robot import Robot

NOTED_FROM = 0.35  # the cosine of a message and a bias's description


class Biases(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._noted = False  # whether this turn's reply carried a bias's note
        robot.bus.on(Replied, self._on_replied)

    async def start(self) -> None:
        self.robot.jobs.add(Job("biases", self._tend, self._wait_s))

    async def influences(self, heard: Heard) -> Sequence[Influence]:
        from potato.character.biases import log, schedule
        from potato.character.biases.bias import Status
        from potato.memory import vectors

        robot = self.robot
        any_active = robot.store.saved(schedule.STALEST_KEY) is not None
        if not (any_active and heard.model_speaks and robot.llm) or robot.company.guest_near:
            return ()
        active = {bias.id: bias for bias in await robot.store.read(partial(log.every, status=Status.ACTIVE))}
        [vector] = await robot.models.embed([heard.said])
        cosines = await robot.store.read(lambda db: vectors.cosines(db, vector, active))
        closest = sorted((each for each in cosines if cosines[each] >= NOTED_FROM), key=cosines.__getitem__)
        name = robot.config.persona.name
        return [Influence("biases", each, note=active[each].note(name)) for each in closest[-1:]]

    def replied(self, tx: Transaction, memory_id: int, reached: Sequence[Influence]) -> None:
        from potato.character.biases import exchanges, log

        if (noted := exchanges.note(tx, memory_id, reached)) is not None:
            self._noted = True
            log.reinforce(tx, noted, "reached a reply")

    def _on_replied(self, _: Replied) -> None:
        if self._noted:
            self._noted = False
            self._count_reinforcement()
        self.robot.jobs.wake()

    def _count_reinforcement(self) -> None:
        self.robot.store.count("reinforcement", "chance")
        self.robot.store.count("reinforcement", "ran")

    def _wait_s(self, _: float | None) -> float:
        from potato.character.biases import schedule

        stalest_s = self.robot.store.saved(schedule.STALEST_KEY, None)
        retiring_s = math.inf if stalest_s is None else stalest_s + schedule.RETIRED_AFTER_S
        return min(self._look_due_s(), retiring_s) - self.robot.time.lived()

    def _look_due_s(self) -> float:
        from potato.character.biases import schedule

        return schedule.next_beat_s(self.robot.store.saved(schedule.READY_KEY), schedule.DETECTION_BEATS)

    async def _tend(self) -> None:
        from potato.character.biases import log

        if self._look_due_s() <= self.robot.time.lived():
            self.robot.store.count("biases", "chance")
            await self._look()
        await self.robot.store.write(log.retire_unseen)
        self.robot.jobs.wake()

    async def _look(self) -> None:
        from potato.character.biases import exchanges, log, measuring, merging, recording
        from potato.character.biases.bias import Status

        robot = self.robot
        window = await robot.store.read(exchanges.window)
        found = [*measuring.measure(window), *await self._named_by_the_model(window)]
        active = await robot.store.read(partial(log.every, status=Status.ACTIVE))
        if any(merging.same_pull(b, each) and merging.reinforces(b, each) for b in active for each in found):
            self._count_reinforcement()
        vectors = []
        if found:
            await robot.memory.embed_waiting()
            vectors = list(await robot.models.embed([tendency.description for tendency in found]))
        else:
            robot.store.count("biases", "found nothing")

        def keep(tx: Transaction) -> None:
            recording.record(tx, list(zip(found, vectors, strict=True)))
            exchanges.mark_examined(tx, window)

        robot.store.count("biases", "ran")
        await robot.store.write(keep)
        robot.memory.embed_soon()

    async def _named_by_the_model(self, window: Sequence[Exchange]) -> list[Tendency]:
        """Without the model, what code can count is still found."""
        robot = self.robot
        try:
            llm = await robot.models.llm()
        except PotatoError:  # the models part reports its own faults
            robot.store.count("bias forms", "no model")
            return []
        from potato.character.biases import naming

        named = []
        for batch in naming.batches(window):
            outcome, tendency = naming.checked(await naming.fill_in(llm, batch), window)
            robot.store.count("bias forms", outcome.value)
            named += [tendency] if tendency else []
        return named
