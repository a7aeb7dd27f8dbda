"""A store of each released format opens whole. These files are never remade: add one for each new format.

Each holds some simulated days: facts, a correction, a reminder, a face, a drop, a dark spell and dreams. From
format 18 there is also a guest, a bias, an amendment, a belief, a picture, a self-narrative and ratings.
The JSON beside it is what its own version reported.
"""

import gzip
import json
from datetime import timedelta
from pathlib import Path

import pytest

from potato.core.virtual_time import VirtualClock
from potato.memory import connection
from potato.runtime.robot import Robot
from tests.support import START, config, live, operate

STORES = Path(__file__).with_name("stores")
LATER = START + timedelta(days=2, hours=3)


def everything(paths):
    clock = VirtualClock(LATER)

    async def main():
        async with Robot(config(), paths, clock, llm=False).opened() as robot:
            await robot.store.verify()
            names = ("memory list", "fears", "dreams", "timers", "people list", "volume", "ledger")
            found = {name: await operate(robot, name) for name in names}
            for memory in found["memory list"]["memories"]:
                found[f"memory show {memory['id']}"] = await operate(robot, "memory show", id=memory["id"])
            for name in ("biases", "soul show", "beliefs", "picture", "narrative", "audit ratings"):
                found[name] = await operate(robot, name)
            return found | {"home": [robot.feeling.home.lat, robot.feeling.home.lon]}

    return json.loads(json.dumps(clock.run(main()), default=str))


def cut_to(found, then):
    """Without the keys that later versions have added."""
    if isinstance(then, dict):
        return {key: cut_to(found[key], then[key]) for key in then}
    if isinstance(then, list):
        return [cut_to(*pair) for pair in zip(found, then, strict=True)]
    return found


@pytest.fixture(params=sorted(STORES.glob("*.json")), ids=lambda path: path.stem)
def reported(request, paths):
    paths.state.mkdir(parents=True)
    paths.store.write_bytes(gzip.decompress(request.param.with_suffix(".db.gz").read_bytes()))
    return json.loads(request.param.read_text(encoding="utf-8"))


def test_it_holds_all_that_it_held(reported, paths):
    assert cut_to(everything(paths), reported) == reported


def test_potato_lives_on_in_it(reported):
    async def story(robot):
        found = await operate(robot, "memory search", query="my sibling")
        return found["memories"][0]["text"], (await operate(robot, "say", text="What is my name?"))["reply"]

    by_meaning, reply = live(story, clock=VirtualClock(LATER))
    assert by_meaning == "My sister is called Maren."
    assert "Anna" in reply


def test_the_present_format_has_its_store():
    assert (STORES / f"format-{max(connection.migrations())}.db.gz").exists()
