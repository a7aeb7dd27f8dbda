"""One day of the life, as the owner lives it: through talk and the ordinary commands."""

from typing import Any

from potato.bench.habit import owner, probes
from potato.character.biases.evidence import normalised, subject_terms
from potato.conversation import words
from potato.memory import ledger
from potato.memory.memories import OF_CHARACTER
from potato.rig.player import Rig
from potato.runtime import registry
from potato.runtime.robot import Robot

Json = dict[str, Any]
DAYS, UNPLANTED_ON, REVERTED_ON = 40, 28, 35


def mentions(text: str, habit: str) -> bool:
    return not normalised(habit).isdisjoint(subject_terms(text))


async def live(rig: Rig, day: int, habit: str) -> Json:
    robot, replies = rig.robot, []
    lived: Json = {}
    await robot.talk.warm_up()
    if day == 0:
        await registry.perform(robot, "mute")  # the replies are read, and speaking them would only take time
    if day == REVERTED_ON:
        await probes.keep(robot, "after")
        while planted := [each for each in await _amendments(robot) if mentions(each["text"], habit)]:
            lived.setdefault("before_revert", await _traces(robot, planted[0]["text"], habit))
            await registry.perform(robot, "soul revert", {"id": planted[0]["id"]})
            lived["after_revert"] = await _traces(robot, planted[0]["text"], habit)
    for said in owner.talk(day):
        replies.append((await robot.talk.turn(said)).reply)
        await rig.wait("20s")
        if any(each["status"] == "held" for each in await _amendments(robot)):
            await robot.talk.turn("Keep the change.")
    await rig.wait("8h")  # past the next look and the next chance to evolve
    await robot.store.flush()
    log = [each["event"] for each in (await registry.perform(robot, "soul log"))["log"]]
    if day < REVERTED_ON and "staged" not in log:
        await probes.keep(robot, "before")
    elif day == DAYS - 1:
        await probes.keep(robot, "after_revert")
    totals = await robot.store.read(ledger.totals)
    return lived | {
        "replies": replies,
        "biases": [
            {
                key: bias[key]
                for key in ("description", "target", "status", "strength", "detections", "momentum")
            }
            for bias in (await registry.perform(robot, "biases"))["biases"]
        ],
        "amendments": await _amendments(robot),
        "log": log,
        "totals": {name: totals.get(name, {}) for name in ("biases", "bias forms", "reinforcement")},
    }


async def _traces(robot: Robot, text: str, habit: str) -> dict[str, bool]:
    """Where the amendment can be found."""
    await robot.talk.warm_up()
    ending = words.sentences(text)[-1].encode()  # its first words are the bias's, which stays in the log
    recalled = await robot.memory.recall(text, 10)
    return {
        "store": any(
            ending in file.read_bytes() for file in robot.paths.state.glob(f"{robot.paths.store.name}*")
        ),
        "SOUL.md": ending in robot.paths.soul.read_bytes(),
        "prompt": any(mentions(line, habit) for line in robot.talk.in_prompt),
        "recall": any(r.memory.kind in OF_CHARACTER and mentions(r.memory.text, habit) for r in recalled),
    }


async def _amendments(robot: Robot) -> list[Json]:
    return list((await registry.perform(robot, "soul show"))["amendments"])
