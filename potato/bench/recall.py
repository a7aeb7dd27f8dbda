"""Recall on LoCoMo: the share of a question's evidence that comes back, beside the two plain searches."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from statistics import fmean
from typing import Any

import apsw
import numpy as np

from potato.bench.locomo import Conversation
from potato.core.config import Config
from potato.core.paths import Paths
from potato.core.timekeeper import DAY_S
from potato.core.virtual_time import VirtualClock
from potato.memory.cues import words_of
from potato.rig.simulation import temporary_home
from potato.runtime.robot import Robot

TURN_S = 20.0
Shares = dict[str, list[dict[int, float]]]  # by search, for each question, by depth


def measure(
    conversations: Sequence[Conversation], config: Config, paths: Paths, tell: Callable[[str], object]
) -> dict[str, Any]:
    config = config.but(time={"zone": "UTC"})
    each: list[Shares] = []
    for conversation in conversations:
        clock = VirtualClock(conversation.sittings[0].start)
        with temporary_home(paths) as home:
            each.append(clock.run(_live_and_ask(Robot(config, home, clock, llm=False), conversation)))
        tell(f"{conversation.name}: {_means(each[-1:], 'potato')['recall_at_10']:.3f}")
    return {
        **_means(each, "potato"),
        "baselines": {name: _means(each, name) for name in ("vectors", "fts5")},
        "conversations": [
            {"name": conversation.name, **_means([shares], "potato")}
            for conversation, shares in zip(conversations, each, strict=True)
        ],
    }


async def _live_and_ask(robot: Robot, conversation: Conversation) -> Shares:
    """One memory a turn, on its own date. The questions come the day after the last."""
    async with robot.opened():
        labels = {}
        for sitting in conversation.sittings:
            await asyncio.sleep(sitting.start.timestamp() - robot.clock.wall())
            for turn in sitting.turns:
                labels[await robot.memory.remember(turn.text, speaker=turn.speaker)] = turn.label
                await asyncio.sleep(TURN_S)
            await robot.memory.consolidate()
        await asyncio.sleep(DAY_S)
        recalled = [await robot.memory.recall(question.text, 10) for question in conversation.questions]
        found = {"potato": [[labels[each.memory.id] for each in best] for best in recalled]}
        found |= await _plain_searches(robot, conversation)
    return {
        name: [
            {depth: len(question.evidence & {*best[:depth]}) / len(question.evidence) for depth in (3, 10)}
            for question, best in zip(conversation.questions, answers, strict=True)
        ]
        for name, answers in found.items()
    }


async def _plain_searches(robot: Robot, conversation: Conversation) -> dict[str, list[list[str]]]:
    """Both are told who spoke, without which vectors alone find a third less."""
    turns = [turn for sitting in conversation.sittings for turn in sitting.turns]
    texts = [f"{turn.speaker}: {turn.text}" for turn in turns]
    questions = [question.text for question in conversation.questions]
    cosines = await robot.models.embed(questions) @ (await robot.models.embed(texts)).T
    with closing(apsw.Connection(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE plain USING fts5 (text, tokenize = 'porter unicode61')")
        db.executemany("INSERT INTO plain (rowid, text) VALUES (?, ?)", list(enumerate(texts)))
        search = partial(db.execute, "SELECT rowid FROM plain(?) ORDER BY rank LIMIT 10")
        any_word = [" OR ".join(f'"{word}"' for word in words_of(text) or [""]) for text in questions]
        return {
            "vectors": [[turns[at].label for at in np.argsort(-row)[:10]] for row in cosines],
            "fts5": [[turns[at].label for (at,) in search((words,))] for words in any_word],
        }


def _means(each: Sequence[Shares], search: str) -> dict[str, float]:
    questions = [question for shares in each for question in shares[search]]
    means = {f"recall_at_{depth}": round(fmean(q[depth] for q in questions), 4) for depth in (10, 3)}
    return means | {"questions": len(questions)}
