"""Finds `relevance.WEIGHTS` from the tuning lives: `python -m potato.bench.relevance_fit`.

Run it after changing a sign. It also scores each life with weights fitted to the others.
"""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from potato.bench.life import TUNING, Case, Life
from potato.bench.replies import move_in
from potato.conversation import answers, questions, relevance
from potato.conversation.meanings import Meanings
from potato.core.clock import SystemClock
from potato.core.config import Config
from potato.core.paths import Paths
from potato.rig.simulation import temporary_home
from potato.runtime.robot import Robot

Array = NDArray[np.float64]
SHRINKAGE = 0.05
RUNNER_UP = 0.25  # a wrong sentence matters less where the right one is there to beat it


@dataclass(frozen=True)
class Example:
    answerable: bool
    signs: Array  # a row for each candidate
    right: Array


async def _examples(life: Life) -> list[Example]:
    found = []
    with temporary_home(Paths.find()) as home:
        async with Robot(Config(), home, SystemClock(), llm=False).opened() as robot:
            await move_in(robot, life)
            meanings = Meanings(robot.models.embed)
            for case in (*life.grounded, *(Case(ask=text) for text in life.abstained)):
                question = questions.question(case.ask)
                if question is None or not question.asked.words:
                    continue  # it never reaches the weights
                recalled = [
                    each.memory
                    for each in await robot.memory.recall(question.text, answers.RECALLED, floor=0)
                ]
                matches = (
                    await robot.store.read(
                        partial(answers.gather, question=question, recalled=recalled, speaker="")
                    )
                ).matches
                cosine = await meanings.of(text for match in matches for text in match.to_embed)
                signs = [[match.signs(cosine)[name] for name in relevance.WEIGHTS] for match in matches]
                right = [
                    bool(case.says and re.search(case.says, match.statement.text, re.I)) for match in matches
                ]
                found.append(
                    Example(
                        bool(case.says),
                        np.array(signs, float).reshape(-1, len(relevance.WEIGHTS)),
                        np.array(right, float),
                    )
                )
    return found


def _chances(signs: Array, weights: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-signs @ weights)))


def _fit(examples: Sequence[Example]) -> Array:
    """Logistic regression, by Newton's method."""
    signs, right = (
        np.concatenate([each.signs for each in examples]),
        np.concatenate([each.right for each in examples]),
    )
    counts = np.concatenate(
        [np.maximum(each.right, RUNNER_UP if each.right.any() else 1) for each in examples]
    )
    weights = np.zeros(signs.shape[1])
    for _ in range(25):
        chances = _chances(signs, weights)
        curvature = (signs.T * (counts * chances * (1 - chances))) @ signs + SHRINKAGE * np.eye(len(weights))
        weights = weights - np.linalg.solve(
            curvature, signs.T @ (counts * (chances - right)) + SHRINKAGE * weights
        )
    return weights


def _succeeds(example: Example, weights: Array) -> bool:
    chances = _chances(example.signs, weights)
    if chances.max(initial=0) < relevance.SURE:
        return not example.answerable
    return bool(example.right[chances.argmax()])


def main() -> None:
    lives = {name: asyncio.run(_examples(Life.load(name))) for name in TUNING}
    for name, own in lives.items():
        weights = _fit([each for other in lives if other != name for each in lives[other]])
        grounded, abstained = (
            np.mean([_succeeds(each, weights) for each in own if each.answerable is kind])
            for kind in (True, False)
        )
        print(f"{name:<10} grounded {grounded:.2f}, abstained {abstained:.2f}")
    fitted = _fit([each for own in lives.values() for each in own])
    print({name: round(float(weight), 2) for name, weight in zip(relevance.WEIGHTS, fitted, strict=True)})


if __name__ == "__main__":
    main()
