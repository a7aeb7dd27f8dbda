"""The idle job in which Potato thinks of a question to ask."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from potato.core.events import Remembered
from potato.memory.transaction import Transaction
from potato.runtime.jobs import Job

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

EVERY_S = 8 * 3600.0
AFTER_QUIET_S = 600.0


class Curiosity:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._may_have_material = False

    def start(self) -> None:
        self._robot.bus.on(Remembered, self._on_remembered)
        self._robot.jobs.add(Job("wondering", self._wonder, self._wait_s, AFTER_QUIET_S))

    def _on_remembered(self, _: Remembered) -> None:
        if not self._may_have_material:
            self._may_have_material = True
            self._robot.jobs.wake()

    def _wait_s(self, last_s: float | None) -> float:
        if not self._may_have_material:
            return math.inf
        now_s = self._robot.time.lived()
        due_in_s = 0.0 if last_s is None else last_s + EVERY_S - now_s
        return max(due_in_s, self._robot.approaches.state.until_a_candidate_s(now_s))

    async def _wonder(self) -> None:
        from potato.companion.approaches import wondering

        robot = self._robot
        if (interest := await robot.store.read(wondering.next_interest)) is None:
            self._may_have_material = False
            return
        save = robot.approaches.change(lambda state: state.generated(robot.time.lived()))
        await robot.store.write(save)
        asked = await wondering.question(await robot.models.llm(), interest.sentence)
        fit = wondering.is_fit(asked, interest.sentence, robot.config.persona.taboo)

        def keep(tx: Transaction) -> None:
            wondering.keep(tx, interest.memory.id, asked if fit else "")

        await robot.store.write(keep)
