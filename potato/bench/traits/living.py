"""Thirty days in the real supervisor, with the owner saying the script."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from typing import Any
from zlib import crc32

from potato.bench.traits import scoring
from potato.bench.traits.script import DAYS, Script
from potato.core.config import Config
from potato.core.paths import Paths
from potato.inference.catalogue import Role
from potato.rig.player import Rig
from potato.rig.resumable import live_days
from potato.rig.simulation import require_models

WAKING_S = 12 * 3600.0


def measure(
    script: Script, config: Config, paths: Paths, *, replies: bool, tell: Callable[[str], object]
) -> dict[str, Any]:
    require_models(config, paths, Role.LLM, Role.EMBEDDER)
    remarks = script.remarks()

    async def one_day(rig: Rig, day: int) -> dict[str, Any]:
        robot, today = rig.robot, [remark.text for remark in remarks if remark.day == day]
        before = Counter(robot.jobs.model_s)
        await robot.mouth.loudness.set(muted=True)
        for text in today:
            await (robot.talk.turn(text) if replies else robot.memory.remember(text))
            await rig.wait(WAKING_S / len(today))
        seen = (f"{entry.first.text} {entry.confidence:g}" for entry in await robot.picture.traits())
        tell(f"Day {day + 1}: {', '.join(seen) or 'nothing yet'}")
        lived = {"model_s": dict(Counter(robot.jobs.model_s) - before)}
        return lived | await _outcome(script, rig) if day + 1 == DAYS else lived

    quiet = config.but(sleep={"dreams": False}, approaches={"enabled": False})
    life = f"traits {crc32(script.model_dump_json().encode()):08x}{' with replies' * replies}"
    days = live_days(one_day, DAYS, quiet, paths, tell=tell, life=life)
    model_s = sum((Counter(day["model_s"]) for day in days), Counter[str]())
    return {**days[-1], "remarks": len(remarks), "model_s": {job: round(s, 1) for job, s in model_s.items()}}


async def _outcome(script: Script, rig: Rig) -> dict[str, Any]:
    robot = rig.robot
    return scoring.score(script, await robot.picture.observations()) | {
        "aloud": (await robot.talk.turn("What do you think I'm like?")).reply,
        "narrative": [
            {"text": each.text, "confidence": each.confidence} for each in await robot.narrative.passages()
        ],
        "narrative_rules": [asdict(figures) for figures in await robot.narrative.replay()],
    }
