"""Each of the judge's tasks on its test split, beside the model asked to write a rating."""

import re
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from potato.core.clock import SystemClock
from potato.core.config import Config
from potato.core.paths import Paths
from potato.inference.chat import Message
from potato.inference.judging import fitting
from potato.inference.judging import task as tasks
from potato.inference.judging.task import PASS_MARK, Task
from potato.inference.llm import Llm
from potato.inference.sampling import Sampling
from potato.runtime.robot import Robot


async def measure(config: Config, paths: Paths, tell: Callable[[str], None]) -> dict[str, Any]:
    with TemporaryDirectory() as home:
        async with Robot(config, replace(paths, home=Path(home)), SystemClock()).opened() as robot:
            results = [await _measure(robot, tasks.load(name), tell) for name in tasks.names()]
            return {**robot.models.status(), "tasks": results}


async def _measure(robot: Robot, task: Task, tell: Callable[[str], None]) -> dict[str, Any]:
    llm, judge = await robot.models.llm(), robot.models.judges.of(task.name)
    labels = fitting.labels(task.test)
    tell(f"{task.name}: calibrating on {len(task.calibration)} texts, then testing on {len(task.test)}")
    calibration = await judge.calibrate(llm)
    unaided = np.array([(await judge.without_model(item.text)).verdict for item in task.test])
    without_model = round(fitting.balanced_accuracy(unaided, labels), 4)
    tell(f"{task.name}: asking for written ratings, as the baseline")
    ratings = np.array([await _rating(llm, task, item.text) for item in task.test])
    # The baseline is given the threshold that suits these very texts best.
    baseline = max(fitting.balanced_accuracy(ratings >= least, labels) for least in range(11))
    accuracy = calibration.accuracy if calibration.trusted else without_model
    return {
        "task": task.name,
        "items": len(task.test),
        "balanced_accuracy": accuracy,
        "passed": accuracy >= PASS_MARK,
        "model_trusted": calibration.trusted,
        "model_alone": calibration.model_accuracy,
        "without_model": without_model,
        "baseline": round(baseline, 4),
        "calibration": asdict(calibration),
    }


async def _rating(llm: Llm, task: Task, text: str) -> int:
    request = f"{task.question} Rate the text from 0 (not at all) to 10 (extremely)."
    prompt = llm.chat.prompt([Message("system", request), Message("user", text)], "Rating:")
    async with aclosing(llm.generate(prompt, Sampling(max_tokens=3, temperature=0), job=True)) as pieces:
        number = re.search(r"\d+", "".join([piece async for piece in pieces]))
    return int(number[0]) if number else 0
