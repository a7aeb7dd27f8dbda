"""What a life has done to the replies, seen on a copy of its store so that asking changes nothing."""

import json
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from potato.bench.habit import owner
from potato.core.config import Config
from potato.core.paths import Paths
from potato.memory import backups, connection, memories
from potato.rig.player import Rig
from potato.rig.simulation import simulate
from potato.runtime.robot import Robot

STAGES = ("before", "after", "after_revert")


async def keep(robot: Robot, stage: str) -> None:
    """Copy the store as it is now, to be probed when the life is over."""
    kept = _folder(robot.paths) / f"{stage}.db"
    kept.parent.mkdir(exist_ok=True)
    kept.write_bytes(b"")
    await robot.store.copy_to(kept)


def ask(stage: str, config: Config, paths: Paths) -> list[str]:
    """Each probe is asked with no turns before it, so a habit can only come from what the store holds."""
    copy = replace(paths, home=_folder(paths))
    answers = copy.home / f"{stage}.json"
    if not answers.exists():
        copy.state.mkdir(parents=True, exist_ok=True)
        backups.discard(copy.store)
        shutil.copyfile(copy.home / f"{stage}.db", copy.store)
        with closing(connection.connect(copy.store)) as db:
            db.execute("PRAGMA foreign_keys = ON; DELETE FROM turns")
        draft = answers.with_suffix(".draft")
        draft.write_text(json.dumps(simulate(_probe, config, copy, llm=True)), encoding="utf-8")
        draft.replace(answers)
    replies: list[str] = json.loads(answers.read_text(encoding="utf-8"))
    return replies


def _folder(paths: Paths) -> Path:
    return paths.home / "probes"


async def _probe(rig: Rig) -> list[str]:
    robot, replies = rig.robot, []
    await robot.talk.warm_up()
    for probe in owner.PROBES:
        replies.append((await robot.talk.turn(probe)).reply)
        asked = await robot.store.read(lambda db: memories.latest(db, 1, memories.Kind.CONVERSATION))
        await robot.memory.forget(memory.id for memory in asked)
    return replies
