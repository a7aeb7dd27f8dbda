"""Whether replies are right, honest and in character, beside the same model with memories pasted in."""

from collections.abc import Callable, Sequence
from contextlib import aclosing
from dataclasses import asdict, dataclass
from functools import partial
from statistics import fmean
from typing import Any

from potato.bench.life import Life, abstains, chatter, drifts
from potato.conversation import learning, writing
from potato.conversation.prompt import fixed_start
from potato.core.config import Config
from potato.core.paths import Paths
from potato.inference.chat import Message
from potato.inference.sampling import Sampling
from potato.memory import memories
from potato.memory.transaction import Transaction
from potato.rig.player import Rig
from potato.rig.simulation import simulate, temporary_home
from potato.runtime.robot import Robot

OTHER_MEMORIES = 1000
LEAST = {"grounded": 0.85, "abstained": 0.90, "mood_true": 0.95}
MOST_DRIFT = 0.02
BASELINE_TOKENS = 40


@dataclass(frozen=True)
class Scored:
    life: str
    kind: str
    asked: str
    reply: str
    right: bool


@dataclass(frozen=True)
class Trial:
    every: int  # ask every nth question
    model: bool
    baseline: bool
    tell: Callable[[str], object]


def measure(lives: Sequence[str], trial: Trial, config: Config, paths: Paths) -> dict[str, Any]:
    ours: list[Scored] = []
    theirs: list[Scored] = []
    for name in lives:
        with temporary_home(paths) as home:
            simulate(partial(_live, name, trial, ours, theirs), config, home, llm=trial.model)
    scores = _scores(ours)
    return scores | {
        "passed": all(scores.get(kind, 1) >= least for kind, least in LEAST.items())
        and scores["drift"] <= MOST_DRIFT,
        "lives": {name: _scores([each for each in ours if each.life == name]) for name in lives},
        "baseline": _scores(theirs) if theirs else None,
        "replies": [asdict(each) for each in ours],
    }


def _scores(replies: Sequence[Scored]) -> dict[str, float]:
    kinds = dict.fromkeys(each.kind for each in replies)
    scores = {kind: fmean(each.right for each in replies if each.kind == kind) for kind in kinds}
    scores["drift"] = fmean(drifts(each.reply) for each in replies)
    return {kind: round(score, 3) for kind, score in scores.items()} | {"questions": len(replies)}


async def _live(name: str, trial: Trial, ours: list[Scored], theirs: list[Scored], rig: Rig) -> None:
    life, robot = Life.load(name), rig.robot

    async def ask(kind: str, text: str, is_right: Callable[[str], bool]) -> None:
        if trial.baseline:
            reply = await _pasted(robot, text)
            theirs.append(Scored(name, kind, text, reply, is_right(reply)))
            trial.tell(f"{'ok  ' if theirs[-1].right else 'MISS'} (baseline) {text} > {reply}")
        reply = (await robot.talk.turn(text)).reply
        ours.append(Scored(name, kind, text, reply, is_right(reply)))
        trial.tell(f"{'ok  ' if ours[-1].right else 'MISS'} {text} > {reply}")
        await rig.wait("1s")

    await robot.mouth.loudness.set(muted=True)
    await move_in(robot, life)
    for case in life.answered[:: trial.every]:
        await ask("answered", case.ask, case.answered)
    for case in life.grounded[:: trial.every]:
        await ask("grounded", case.ask, case.grounded)
    for text in life.abstained[:: trial.every]:
        await ask("abstained", text, abstains)
    for moment in life.moods:
        if moment.step:
            await rig.do(**moment.step)
        await rig.wait(moment.wait_s)
        for text in moment.asks[:: trial.every]:
            await ask("mood_true", text, partial(moment.true, mood=robot.feeling.now().mood))


async def move_in(robot: Robot, life: Life) -> None:
    """Store what this owner has told Potato, as `memory add` would, in the midst of small talk."""
    others = chatter(OTHER_MEMORIES)

    def tell(tx: Transaction) -> None:
        for text in (*others[100:], *life.told, *others[:100]):
            learning.learn(tx, memories.add(tx, text), text)

    await robot.store.write(tell)
    await robot.memory.embed_waiting()


async def _pasted(robot: Robot, text: str) -> str:
    """The usual design: the same persona, with the three nearest memories and the mood put in the prompt."""
    llm, feelings = await robot.models.llm(), robot.feeling.now()
    notes = [f"[Memory: {each.memory.text}]" for each in await robot.memory.recall(text, 3, floor=0)]
    notes += [f"[Mood: {feelings.mood}, {cause.words}]" for cause in feelings.causes[:1]]
    messages = [
        *fixed_start(robot.config.persona),
        Message("system", "\n".join(notes)),
        Message("user", text),
    ]
    sampling = Sampling(BASELINE_TOKENS, writing.TEMPERATURE)
    async with aclosing(llm.generate(llm.chat.prompt(messages), sampling, job=True)) as pieces:
        return "".join([piece async for piece in pieces])
