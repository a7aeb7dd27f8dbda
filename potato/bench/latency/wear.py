"""Whether a turn is any slower late in a long conversation, or when it interrupts an idle job."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from itertools import cycle, islice
from statistics import median
from typing import Any

from potato.bench.latency.script import LINES, PROBES, Line
from potato.bench.latency.timing import Timed
from potato.conversation.turns import KEPT
from potato.inference.chat import Message
from potato.inference.sampling import Sampling
from potato.runtime.robot import Robot

LATE_TURN = 200
_QUICK = ("What time is it?", "How do you feel?", "What is the date today?", "How is your battery?")
_REST_S = 1.5  # for the upkeep of the prompt, which a real pause between turns allows


async def measure(
    robot: Robot, say: Callable[[Line], Awaitable[Timed]], tell: Callable[[str], None]
) -> dict[str, Any]:
    """The same five questions as turns 3 to 7, as turns 198 to 202, and over an idle job."""

    async def probe(name: str) -> float:
        tell(f"Five turns {name}.")
        return round(median([(await say(line)).total_s for line in PROBES]), 3)

    await _chat(robot, 2, ordinary=2)
    early_s = await probe("at the start")
    await _chat(robot, LATE_TURN - 3 - 7, ordinary=12)
    late_s = await probe(f"around turn {LATE_TURN}")
    await _chat(robot, KEPT, ordinary=4)  # or it would still be avoiding its last answers to these
    written: list[str] = []
    job = robot.spawn(_idle_job(robot, written), "bench")

    async def interrupt(line: Line) -> float:
        written.clear()
        while not written and not job.done():  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        return (await say(line)).total_s

    tell("Five turns over an idle job.")
    busy_s = round(median([await interrupt(line) for line in PROBES]), 3)
    job.cancel()
    return {
        "turn_5_s": early_s,
        "turn_200_s": late_s,
        "over_idle_job_s": busy_s,
        "turn_200_ratio": round(late_s / early_s, 3),
        "idle_job_ratio": round(busy_s / early_s, 3),
    }


async def _chat(robot: Robot, turns: int, *, ordinary: int) -> None:
    """Typed and muted, for speed. Code answers the first ones, and the last are ordinary talk."""
    await robot.mouth.loudness.set(muted=True)
    for text in islice(cycle(_QUICK), turns - ordinary):
        await robot.talk.turn(text)
    await robot.talk.warm_up()
    for line in LINES[:ordinary]:
        await robot.talk.turn(line.text)
        await asyncio.sleep(_REST_S)
    await robot.mouth.loudness.set(muted=False)


async def _idle_job(robot: Robot, written: list[str]) -> None:
    llm = await robot.models.llm()
    prompt = llm.chat.prompt([Message("user", "Tell a long dream.")])
    while True:
        async with aclosing(llm.generate(prompt, Sampling(200, min_tokens=200), job=True)) as stream:
            async for text in stream:
                written.append(text)
