"""The judge on this robot: which calibration fits its model, and measuring one at idle where none does."""

from __future__ import annotations

import math
from dataclasses import asdict
from typing import TYPE_CHECKING

from potato.inference import shelf
from potato.inference.catalogue import Role, own_file
from potato.inference.judging import task as tasks
from potato.inference.judging.task import PASS_MARK, Calibration, Task
from potato.memory.transaction import Transaction
from potato.runtime.jobs import Job
from potato.runtime.part import Check

if TYPE_CHECKING:
    from potato.inference.judging.judge import Judge, Judgement
    from potato.runtime.robot import Robot

SETTLE_S = 600.0  # measuring takes minutes of every core, so it leaves a fresh boot alone


class Judges:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._judges: dict[str, Judge] = {}

    def start(self) -> None:
        clock = self._robot.clock
        due_s = clock.monotonic() + SETTLE_S

        def wait_s(_: float | None) -> float:
            return due_s - clock.monotonic() if self._unmeasured() else math.inf

        if self._robot.llm and self._unmeasured():
            self._robot.jobs.add(Job("judge", self._measure, wait_s))

    async def ask(self, name: str, text: str) -> Judgement:
        judge = self.of(name)
        calibration = self.calibration(judge.task)
        if self._robot.llm and calibration and calibration.trusted:
            self._robot.store.count("judge", "by the model")
            return await judge.with_model(text, await self._robot.models.llm(), calibration)
        why = (
            "no model"
            if not self._robot.llm
            else "model not trusted"
            if calibration
            else "model not measured"
        )
        self._robot.store.count("judge", f"by the embedder: {why}")
        return await judge.without_model(text)

    def trusts(self, name: str) -> bool:
        """Whether this run has a model that has passed the task's test."""
        calibration = self.calibration(tasks.load(name))
        return self._robot.llm and calibration is not None and calibration.trusted

    def of(self, name: str) -> Judge:
        from potato.inference.judging.judge import Judge

        if name not in self._judges:
            self._judges[name] = Judge(tasks.load(name), self._robot.models.embed)
        return self._judges[name]

    def calibration(self, task: Task) -> Calibration | None:
        """One made for another model, or before the task was edited, does not count."""
        model, saved = self._model(), self._robot.store.saved(f"judge.{task.name}", {})
        found = Calibration.from_json(saved[model]) if model in saved else None
        return next((c for c in (task.shipped.get(model), found) if c and c.digest == task.digest), None)

    def checks(self) -> list[Check]:
        return [self._check(tasks.load(name)) for name in tasks.names()]

    def _check(self, task: Task) -> Check:
        name, calibration = f"judge: {task.name}", self.calibration(task)
        instead = "The embedder and cue words judge instead."
        if calibration is None:
            return Check(
                name, "warn", f"This model is not measured yet. {instead}", "Leave Potato idle a while."
            )
        if calibration.trusted:
            return Check(name, "ok", f"The model is trusted: balanced accuracy {calibration.accuracy:.2f}.")
        reached = min(calibration.model_accuracy, calibration.accuracy)
        detail = f"The model is not trusted: it reaches {reached:.2f}, short of {PASS_MARK:.2f}. {instead}"
        return Check(name, "warn", detail, "The standard profile's model passes, on a board with 4 GB.")

    def _model(self) -> str:
        config = self._robot.config.models
        name = shelf.name_of(Role.LLM, config)
        if own_file(Role.LLM, config):  # another file may take the same name
            return f"{name} {shelf.stock(Role.LLM, config, self._robot.paths.models).bytes}"
        return name

    def _unmeasured(self) -> list[Task]:
        if not own_file(Role.LLM, self._robot.config.models):
            return []  # the catalogue's are shipped
        return [task for task in map(tasks.load, tasks.names()) if self.calibration(task) is None]

    async def _measure(self) -> None:
        task, model = self._unmeasured()[0], self._model()
        measured = await self.of(task.name).calibrate(await self._robot.models.llm())

        def keep(tx: Transaction) -> None:
            tx.save(f"judge.{task.name}", {model: asdict(measured)})
            effect = "trusted" if measured.trusted else "not_trusted"
            accuracies = {"alone": measured.model_accuracy, "accuracy": measured.accuracy}
            tx.record("judge", effect, task=task.name, model=model, **accuracies)

        await self._robot.store.write(keep)
