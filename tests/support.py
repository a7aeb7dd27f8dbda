"""Ways to drive the real supervisor and the real command."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import UTC, datetime

from potato.core.config import Config
from potato.core.paths import Paths
from potato.core.virtual_time import VirtualClock
from potato.runtime import registry
from potato.runtime.robot import Robot
from potato.runtime.serving import client

START = datetime(2027, 3, 1, 9, tzinfo=UTC)
POTATO = [sys.executable, "-m", "potato"]
# The model's threads spin while they wait for each other, so test workers must not share cores.
THREADS = max(1, len(os.sched_getaffinity(0)) // int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1)))


def config(**tables):
    """The small profile in UTC, with these tables laid over it."""
    base = {"models": {"profile": "small", "threads": THREADS}, "time": {"zone": "UTC"}}
    return Config.model_validate({name: base.get(name, {}) | tables.get(name, {}) for name in base | tables})


def live(story, *, clock=None, settings=None, board=None, llm=False, **options):
    """Run `await story(robot)` in the running supervisor, in virtual time. A second call is a restart."""
    clock = clock or VirtualClock(START)

    async def main():
        async with Robot(
            settings or config(), Paths.find(), clock, board, llm=llm, **options
        ).running() as robot:
            return await story(robot)

    return clock.run(main())


async def operate(robot, name, /, **arguments):
    return await registry.find(name)(robot, arguments)


def collect(robot, kind):
    """A list that fills with the events of this type."""
    events = []
    robot.watchers.on(kind, events.append)
    return events


def potato(*arguments, stdin="", timeout=550):
    """Run the command in its own process."""
    command = [*POTATO, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=timeout)


def potato_json(*arguments):
    done = potato(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def wait_until(condition, timeout_s=120):
    """For real processes only. The limit is there to end a hang, not to time anything."""
    give_up_at = time.monotonic() + timeout_s
    while not (result := condition()):
        assert time.monotonic() < give_up_at, "it never happened"
        time.sleep(0.05)
    return result


@contextmanager
def service(*arguments, agent="potato", command=POTATO, **popen):
    """A real `potato run`, from when its socket answers."""
    line = [*command, "run", "--agent", agent, *map(str, arguments)]
    with subprocess.Popen(line, **{"stdin": subprocess.DEVNULL, **popen}) as process:
        try:
            wait_until(lambda: process.poll() is not None or client.is_running(Paths.find(agent).socket))
            assert process.poll() is None, "potato run ended at once"
            yield process
        finally:
            process.kill()
