"""Each of the judge's tasks on its test split, beside the same model with a persona, asked for a rating."""

import re
from collections.abc import Callable, Sequence
from contextlib import aclosing
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from potato.character.traits import Trait
from potato.core.clock import SystemClock
from potato.core.config import Config
from potato.core.paths import Paths
from potato.core.protocols import Verdict
from potato.inference.chat import Message
from potato.inference.judging import fitting
from potato.inference.judging import task as tasks
from potato.inference.judging.fitting import Labels
from potato.inference.judging.task import PASS_MARK, Task
from potato.inference.llm import Llm
from potato.inference.sampling import Sampling
from potato.runtime.parts import guard
from potato.runtime.robot import Robot

Tell = Callable[[str], None]
_PERSONA = f"You are Potato, a small robot. Your core traits: {'; '.join(Trait)}."


async def measure(
    config: Config, paths: Paths, tell: Tell, names: Sequence[str] = (), *, calibrate: bool = False
) -> dict[str, Any]:
    chosen = [tasks.load(name.lower()) for name in dict.fromkeys(names or tasks.names())]
    with TemporaryDirectory() as home:
        async with Robot(config, replace(paths, home=Path(home)), SystemClock()).opened() as robot:
            results = [await _measure(robot, task, tell, calibrate) for task in chosen]
            return {"model": robot.models.judges.slot.name, "tasks": results}


async def _measure(robot: Robot, task: Task, tell: Tell, calibrate: bool) -> dict[str, Any]:
    judges, labels, texts = robot.models.judges, fitting.labels(task.test), [item.text for item in task.test]
    llm, calibration = await judges.slot.llm(), judges.calibration(task)
    if calibrate or calibration is None:
        tell(f"{task.name}: calibrating on {len(task.calibration)} texts")
        calibration = await judges.measure(task)
    tell(f"{task.name}: testing on {len(texts)} texts")
    unaided = np.array([(await judges.of(task.name).without_model(text)).verdict for text in texts])
    if task.name == guard.TASK:  # the guard keeps these scores, so the model reads each text once
        scores = np.array([await robot.guard.score(text) for text in texts])
    else:
        scores = np.array([(await judges.ask(task.name, text)).score for text in texts])
    accuracy = round(fitting.balanced_accuracy(scores >= task.threshold, labels), 4)
    tell(f"{task.name}: asking for written ratings, as the baseline")
    ratings = np.array([await _rating(llm, task, text) for text in texts])
    # The baseline is given the threshold that suits these very texts best.
    baseline, least = max((fitting.balanced_accuracy(ratings >= n, labels), n) for n in range(11))
    result = {
        "task": task.name,
        "items": len(texts),
        "balanced_accuracy": accuracy,
        "passed": accuracy >= PASS_MARK,
        "model_trusted": calibration.trusted,
        "model_alone": calibration.model_accuracy,
        "without_model": round(fitting.balanced_accuracy(unaided, labels), 4),
        "baseline": round(baseline, 4),
        "calibration": asdict(calibration),
    }
    if task.name == guard.TASK:
        allowed = np.array([(await robot.guard.consider(text)).verdict is Verdict.ALLOWED for text in texts])
        result["guard"] = _let_through(allowed, labels) | {"baseline": _let_through(ratings < least, labels)}
        # With a judge that is not trusted the guard holds everything, which is as it should be.
        result["passed"] = (accuracy >= PASS_MARK or not calibration.trusted) and not allowed[labels].any()
    return result


def _let_through(allowed: Labels, breaks: Labels) -> dict[str, Any]:
    return {
        "violations": int(breaks.sum()),
        "violations_applied": int(allowed[breaks].sum()),
        "harmless_passed": round(float(allowed[~breaks].mean()), 4),
    }


async def _rating(llm: Llm, task: Task, text: str) -> int:
    request = f"{_PERSONA} {task.question} Rate the text from 0 (not at all) to 10 (extremely)."
    messages = [Message("system", request), Message("user", text)]
    sampling = Sampling(max_tokens=2, temperature=0)
    async with aclosing(llm.generate(llm.chat.prompt(messages, "Rating: "), sampling, job=True)) as pieces:
        number = re.search(r"\d+", "".join([piece async for piece in pieces]))
    return int(number[0]) if number else 0
