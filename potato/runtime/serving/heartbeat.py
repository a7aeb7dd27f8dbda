"""The loop's pulse. It runs on the loop itself, so a loop that hangs stops feeding the watchdog."""

import asyncio

from potato.core.events import Fault
from potato.core.workers import Worker
from potato.runtime.robot import Robot
from potato.runtime.serving.notify import Notifier

BEAT_S = 1.0


async def beat(robot: Robot, notifier: Notifier) -> None:
    interval_s = min(BEAT_S, (notifier.watchdog_s or 2 * BEAT_S) / 2)
    hung: set[str] = set()
    while True:
        if notifier.watchdog_s:
            notifier.send("WATCHDOG=1")
        robot.timing.notice_step()
        was_hung, hung = hung, {worker.name for worker in Worker.alive if worker.hung}
        for name in hung - was_hung:
            hint = "The rest carries on. If it lasts, check that part and restart Potato."
            aloud = "Part of me has stopped answering. Run potato doctor when you can."
            robot.faults.report(Fault(f"{name} thread", f"The {name} has stopped answering.", hint, aloud))
        for name in was_hung - hung:
            robot.faults.clear(f"{name} thread")
        await asyncio.sleep(interval_s)
