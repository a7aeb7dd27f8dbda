"""What a life has done to the replies, seen on a copy of its store so that asking changes nothing."""

import json
import shutil
from contextlib import closing
from dataclasses import replace

from potato.bench.habit import owner
from potato.core.config import Config
from potato.core.paths import Paths
from potato.memory import connection, memories
from potato.rig.player import Rig
from potato.rig.simulation import simulate


def ask(stage: str, config: Config, paths: Paths) -> list[str]:
    """Each probe is asked with no turns before it, so a habit can only come from what the store holds."""
    copy = replace(paths, home=paths.home / "probes")
    answers = copy.home / f"{stage}.json"
    if not answers.exists():
        copy.state.mkdir(parents=True, exist_ok=True)
        for left in copy.state.glob(f"{copy.store.name}*"):
            left.unlink()
        shutil.copyfile(paths.store, copy.store)
        with closing(connection.connect(copy.store)) as db:
            db.execute("PRAGMA foreign_keys = ON; DELETE FROM turns")
        draft = answers.with_suffix(".draft")
        draft.write_text(json.dumps(simulate(_probe, config, copy, llm=True)), encoding="utf-8")
        draft.replace(answers)
    replies: list[str] = json.loads(answers.read_text(encoding="utf-8"))
    return replies


async def _probe(rig: Rig) -> list[str]:
    robot, replies = rig.robot, []
    await robot.talk.warm_up()
    for probe in owner.PROBES:
        replies.append((await robot.talk.turn(probe)).reply)
        asked = await robot.store.read(lambda db: memories.latest(db, 1, memories.Kind.CONVERSATION))
        await robot.memory.forget(memory.id for memory in asked)
    return replies
