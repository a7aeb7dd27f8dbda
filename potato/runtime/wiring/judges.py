"""The judge on this robot: which calibration fits its model, and measuring one at idle where none does."""

from __future__ import annotations

import math
from dataclasses import asdict
from functools import cached_property
from typing import TYPE_CHECKING

from potato.core.workers import Worker
from potato.inference import shelf
from potato.inference.catalogue import Role
from potato.inference.judging import task as tasks
from potato.inference.judging.task import PASS_MARK, Calibration, Task
from potato.memory.transaction import Transaction
from potato.runtime.jobs import Job
from potato.runtime.part import Check
from potato.runtime.wiring.llm_slot import LlmSlot

if TYPE_CHECKING:
    from potato.inference.judging.judge import Judge, Judgement
    from potato.runtime.robot import Robot

SETTLE_S = 600.0  # measuring takes minutes of every core, so it leaves a fresh boot alone
_INSTEAD = {"breaks_core": "Every change to who Potato is waits for the owner's yes."}


class Judges:
    def __init__(self, robot: Robot, slot: LlmSlot) -> None:
        self.slot = slot
        self._robot = robot
        self._judges: dict[str, Judge] = {}

    def start(self) -> None:
        clock = self._robot.clock
        due_s = clock.monotonic() + SETTLE_S

        def wait_s(_: float | None) -> float:
            return due_s - clock.monotonic() if self._unmeasured() else math.inf

        if self._robot.llm and self.slot.config.llm and self._unmeasured():  # the catalogue's are shipped
            self._robot.jobs.add(Job("judge", lambda: self.measure(self._unmeasured()[0]), wait_s))

    async def ask(self, name: str, text: str) -> Judgement:
        judge, store = self.of(name), self._robot.store
        store.count("judge", "chance")
        calibration = self.calibration(judge.task)
        if self._robot.llm and calibration and calibration.trusted:
            judgement = await judge.with_model(text, await self.slot.llm(), calibration)
            store.count("judge", "by the model")
        else:
            judgement = await judge.without_model(text)
            why = "model not trusted" if calibration else "model not measured"
            store.count("judge", f"by the embedder: {why if self._robot.llm else 'no model'}")
        return judgement

    def trusts(self, name: str) -> bool:
        """Whether this run has a model that has passed the task's test."""
        calibration = self.calibration(tasks.load(name)) if self._robot.llm else None
        return calibration is not None and calibration.trusted

    def of(self, name: str) -> Judge:
        from potato.inference.judging.judge import Judge

        if name not in self._judges:
            models = self._robot.models
            folder = self._robot.paths.models / models.embedder_name / "probes"
            self._judges[name] = Judge(tasks.load(name), models.embed, self._fitting, folder)
        return self._judges[name]

    def calibration(self, task: Task) -> Calibration | None:
        """One made for another model, or before the task was edited, does not count."""
        model, saved = self._model(), self._robot.store.saved(f"judge.{task.name}", {})
        found = Calibration.from_json(saved[model]) if model in saved else None
        return next((c for c in (found, task.shipped.get(model)) if c and c.digest == task.digest), None)

    async def measure(self, task: Task) -> Calibration:
        model, measured = self._model(), await self.of(task.name).calibrate(await self.slot.llm())

        def keep(tx: Transaction) -> None:
            tx.save(f"judge.{task.name}", {model: asdict(measured)})
            effect = "trusted" if measured.trusted else "not_trusted"
            accuracies = {"alone": measured.model_accuracy, "accuracy": measured.accuracy}
            tx.record("judge", effect, task=task.name, model=model, **accuracies)

        await self._robot.store.write(keep)
        return measured

    def checks(self) -> list[Check]:
        return [self._check(tasks.load(name)) for name in tasks.names()]

    def _check(self, task: Task) -> Check:
        name, calibration = f"judge: {task.name}", self.calibration(task)
        instead = _INSTEAD.get(task.name, "The embedder and cue words judge instead.")
        if calibration is None:
            return Check(
                name, "warn", f"This model is not measured yet. {instead}", "Leave Potato idle a while."
            )
        if calibration.trusted:
            return Check(name, "ok", f"The model is trusted: balanced accuracy {calibration.accuracy:.2f}.")
        reached = min(calibration.model_accuracy, calibration.accuracy)
        detail = f"The model is not trusted: it reaches {reached:.2f}, short of {PASS_MARK:.2f}. {instead}"
        return Check(name, "warn", detail, 'On a board with 4 GB, set models.judge to "standard".')

    @cached_property
    def _fitting(self) -> Worker:
        return self._robot.worker("judge")

    def _unmeasured(self) -> list[Task]:
        return [task for task in map(tasks.load, tasks.names()) if self.calibration(task) is None]

    def _model(self) -> str:
        if self.slot.config.llm:  # another file may take the same name
            return (
                f"{self.slot.name} {shelf.stock(Role.LLM, self.slot.config, self._robot.paths.models).bytes}"
            )
        return self.slot.name
