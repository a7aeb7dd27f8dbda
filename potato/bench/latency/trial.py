"""One run of the benchmark, in real time and in a temporary home."""

import asyncio
import resource
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any

import onnxruntime

from potato.bench.filler import Filler
from potato.bench.latency import wear
from potato.bench.latency.baseline import PAUSE_S, Baseline
from potato.bench.latency.owner import Owner
from potato.bench.latency.script import LINES, PROBES, Line
from potato.bench.latency.timing import Timed, spread, summary
from potato.bench.latency.word_errors import error_rate, recordings
from potato.bench.room import Room
from potato.conversation import learning
from potato.core.clock import SystemClock
from potato.core.config import Config
from potato.core.paths import Paths
from potato.core.timekeeper import DAY_S
from potato.inference.catalogue import Role
from potato.memory import memories
from potato.memory.transaction import Transaction
from potato.rig.simulation import temporary_home
from potato.runtime.robot import Robot
from potato.voice.card import HEARING_RATE_HZ
from potato.voice.endpointing import utterances
from potato.voice.sounds import Samples


@dataclass(frozen=True)
class Trial:
    turns: int
    memories: int
    speech: Path | None
    long: bool
    tell: Callable[[str], None]


async def measure(trial: Trial, config: Config, paths: Paths) -> dict[str, Any]:
    recorded = recordings(trial.speech) if trial.speech else {}
    onnxruntime.set_seed(0)  # or Piper would say each line a little differently in every run
    clock = SystemClock()
    room = Room(clock)
    config = config.but(hearing={"enabled": True})
    with temporary_home(paths) as home:
        async with Robot(config, home, clock).opened() as robot:
            for role in (Role.LLM, Role.VOICE, Role.HEARING):
                robot.models.path(role)
            trial.tell(f"Storing {trial.memories:,} memories.")
            await _fill(robot, trial.memories)
        robot = Robot(config, home, clock)
        robot.mouth.outlets.card = room
        async with robot.running():
            await asyncio.gather(robot.talk.warm_up(), robot.mouth.load(), robot.ears.load())
            result = await _converse(robot, room, trial)
            if recorded:
                result["recorded_word_errors"] = await _transcribe(robot, recorded)
    return result | {"profile": config.models.profile}


async def _fill(robot: Robot, count: int) -> None:
    def tell_facts(tx: Transaction) -> None:
        for text in filter(None, (line.told for line in LINES)):
            learning.learn(tx, memories.add(tx, text, ago_s=30 * DAY_S), text)

    await robot.store.write(tell_facts)
    await (await Filler.make(robot, 500, Random(0))).add(robot, count, 29 * DAY_S)


async def _converse(robot: Robot, room: Room, trial: Trial) -> dict[str, Any]:
    name, owner = robot.config.persona.name, Owner(robot, room)
    lines = list(islice(cycle(LINES), trial.turns))
    spoken = {line: f"{name}, {line.text}" for line in (*lines, *(PROBES if trial.long else ()))}
    voices: dict[Line, Samples] = {
        line: (await robot.mouth.render(text)).at(HEARING_RATE_HZ) for line, text in spoken.items()
    }

    def shown(who: str, turn: Timed) -> Timed:
        trial.tell(f"{who} {turn.total_s:5.2f} s  {turn.heard}  >  {turn.reply}")
        return turn

    async def say(line: Line) -> Timed:
        return shown("Potato  ", await owner.says(line, voices[line]))

    result: dict[str, Any] = {"long": await wear.measure(robot, say, trial.tell)} if trial.long else {}
    ours = [await say(line) for line in lines]
    typed = [await owner.types(line) for line in (*PROBES[:3], *lines[:6:2])[: trial.turns]]
    # Read now, since the baseline shares the process and gives Piper sentences of any length.
    result["peak_memory_mb"] = round(1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6)
    baseline = Baseline(robot)
    theirs = [shown("baseline", await baseline.turn(line, voices[line])) for line in lines]
    potato, other = (
        summary(turns) | {"word_errors": error_rate([(spoken[turn.line], turn.heard) for turn in turns])}
        for turns in (ours, theirs)
    )
    potato["remembered"] = sum(bool(turn.line.told) and turn.line.answer in turn.reply for turn in ours)
    potato["replies_with_gaps"] = sum(turn.gaps > 0 for turn in ours)
    ratio = round(potato["median_s"] / other["median_s"], 3)
    return {"ratio": ratio, "potato": potato, "baseline": other, "typed": spread(typed)} | result


async def _transcribe(robot: Robot, recorded: dict[Path, str]) -> dict[str, float]:
    pairs: dict[str, list[tuple[str, str]]] = {"potato": [], "baseline": []}
    for wav, said in recorded.items():
        frames = await robot.ears.frames_of(wav, silence_s=1.0)
        for who, pause_s in (("potato", robot.config.hearing.pause_s), ("baseline", PAUSE_S)):
            found = utterances(frames, pause_s)
            heard = [
                await robot.ears.transcribe(each.frames, full_window=who == "baseline") for each in found
            ]
            pairs[who].append((said, " ".join(heard)))
    return {who: error_rate(each) for who, each in pairs.items()}
