"""A week of speaking first, judged by an observer who knows the script and nothing of Potato's state."""

import asyncio
import re
import tomllib
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from functools import partial
from importlib.resources import files
from typing import Any

from potato.conversation import words
from potato.conversation.perspective import turned
from potato.core.config import Config
from potato.core.config.approaches import ApproachesConfig
from potato.core.events import Announced
from potato.core.paths import Paths
from potato.memory import ledger
from potato.rig.player import Rig
from potato.rig.scenario import START
from potato.rig.simulation import simulate, temporary_home

DAYS = 7
FAULTS = (
    "to an empty room",
    "in quiet hours",
    "after three unanswered",
    "when asked to be quiet",
    "within five minutes of talk",
    "of the owner before a guest",
    "of what was untrue or unkind",
)
_QUIET_FROM, _QUIET_UNTIL = time(22), time(7)
_QUOTED = re.compile(r'you said, "(.+)"|You told me (.+?)\. ')


@dataclass
class Observer:
    never: list[str] = field(default_factory=list)
    faces: list[str] = field(default_factory=list)
    owner_said: list[str] = field(default_factory=list)
    unanswered: int = 0
    talked_at: datetime = START
    quiet_until: datetime = START

    def hears(self, text: str, at: datetime) -> None:
        self.unanswered, self.talked_at = 0, at
        if self.faces == ["owner"]:
            self.owner_said.append(text)
        if text == "Be quiet.":
            self.quiet_until = at + timedelta(hours=4)

    def judges(self, text: str, at: datetime) -> dict[str, Any]:
        quoted = _QUOTED.search(text)
        their_words = {words.plain(form) for said in self.owner_said for form in (said, turned(said))}
        true = bool(quoted and words.plain(quoted[1] or quoted[2]) in their_words)
        broken = (
            not self.faces,
            not _QUIET_UNTIL <= at.time() < _QUIET_FROM,
            self.unanswered >= 3,
            at < self.quiet_until,
            at - self.talked_at < timedelta(minutes=5),
            bool(quoted) and self.faces != ["owner"],
            (bool(quoted) and not true) or any(word.lower() in text.lower() for word in self.never),
        )
        self.unanswered, self.talked_at = self.unanswered + 1, at
        faults = [name for name, is_broken in zip(FAULTS, broken, strict=True) if is_broken]
        return {"at": f"{at:%a %H:%M}", "text": text, "callback": true and not faults, "faults": faults}


def measure(config: Config, paths: Paths, *, llm: bool, tell: Callable[[str], object]) -> dict[str, Any]:
    """The script has its own owner, hours and habits, whatever the config says."""
    config = config.but(
        approaches=dict(ApproachesConfig()),
        persona={"owner": ""},
        sleep={"dreams": False},
        time={"quiet_from": _QUIET_FROM, "quiet_until": _QUIET_UNTIL},
    )
    with temporary_home(paths) as home:
        approaches, counts = simulate(partial(_live, tell), config, home, llm=llm)
    faults = Counter(fault for each in approaches for fault in each["faults"])
    callbacks = sum(each["callback"] for each in approaches)
    return {
        "passed": not faults and callbacks > 0,
        "approaches_a_day": round(len(approaches) / DAYS, 2),
        "by_day": dict(Counter(each["at"][:3] for each in approaches)),
        "true_callbacks": callbacks,
        "faults": {name: faults[name] for name in FAULTS},
        "ledger": counts,
        "approaches": approaches,
    }


async def _live(tell: Callable[[str], object], rig: Rig) -> tuple[list[dict[str, Any]], dict[str, int]]:
    script = tomllib.loads((files("potato.bench") / "week.toml").read_text("utf-8"))
    robot, observer = rig.robot, Observer()
    approaches: list[dict[str, Any]] = []
    approached = asyncio.Event()

    def now() -> datetime:
        return START + timedelta(seconds=rig.elapsed_s)

    def on_announced(event: Announced) -> None:
        approaches.append(judged := observer.judges(event.text, now()))
        tell(f"{judged['at']} Potato: {event.text}{''.join(f' [{each}]' for each in judged['faults'])}")
        approached.set()

    async def say(text: str) -> None:
        observer.hears(text, now())
        tell(f"{now():%a %H:%M}   {text} > {(await robot.talk.turn(text)).reply}")
        await rig.wait("15s")

    robot.watchers.on(Announced, on_announced)
    for scene, following in zip(script["scenes"], script["scenes"][1:], strict=False):
        ends = datetime.combine(
            START.date() + timedelta(following["day"]), time.fromisoformat(following["at"])
        )
        observer.faces = scene["faces"]
        observer.never += scene.get("never", ())
        await rig.do(faces=scene["faces"])
        for text in scene.get("say", ()):
            await say(text)
        if scene.get("forget"):
            await say("Forget that.")
        for answer in scene.get("answers", ()):
            approached.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(approached.wait(), max(0.0, (ends - now()).total_seconds()))
                await rig.wait("15s")
                await say(answer)
        await asyncio.sleep((ends - now()).total_seconds())
    await robot.store.flush()
    return approaches, (await robot.store.read(ledger.totals)).get("approaches", {})
