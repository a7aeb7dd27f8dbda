import asyncio
import threading
import time
from datetime import UTC, datetime

import pytest

from potato.core.config.time import TimeConfig
from potato.core.errors import Busy
from potato.core.timekeeper import DAY_S, Checkpoint, Timekeeper
from potato.core.virtual_time import VirtualClock
from potato.core.workers import Worker
from tests.support import START


def boot(saved, days_later, *, synced=True):
    clock = VirtualClock(START, synced=synced)
    clock.step_wall(days_later * DAY_S)
    keeper = Timekeeper(clock, TimeConfig(zone="UTC"))
    keeper.resume(saved)
    return clock, keeper


def after_an_hour():
    clock, keeper = boot(Checkpoint(), 0)
    clock.skip(3600)
    return keeper.checkpoint()


def test_lived_time_ignores_steps_of_the_wall_clock():
    clock, keeper = boot(Checkpoint(), 0)
    keeper.checkpoint()
    for step_s in (-3600, 3 * DAY_S):
        before = keeper.lived()
        clock.step_wall(step_s)
        clock.skip(10)
        assert keeper.lived() == before + 10


def test_downtime_counts_only_once_the_date_is_trusted():
    clock, keeper = boot(after_an_hour(), 3, synced=False)
    clock.skip(60)
    assert (keeper.lived(), keeper.now()) == (3660, None)
    clock.is_synced = True
    assert keeper.lived() == 3 * DAY_S + 60


def test_a_boot_without_the_date_is_not_counted_twice():
    clock, keeper = boot(after_an_hour(), 1, synced=False)
    clock.skip(600)
    assert boot(keeper.checkpoint(), 2)[1].lived() == 2 * DAY_S


def test_a_date_in_the_past_does_not_turn_lived_time_back():
    assert boot(after_an_hour(), -30)[1].lived() == 3600


@pytest.mark.parametrize(("day", "quiet"), [(27, True), (28, False)])
def test_quiet_hours_follow_local_time_when_the_clocks_change(day, quiet):
    clock = VirtualClock(datetime(2027, 3, day, 5, 30, tzinfo=UTC))
    assert Timekeeper(clock, TimeConfig(zone="Europe/Oslo")).quiet_hours() is quiet


def test_virtual_timers_still_fire_after_years():
    clock = VirtualClock(START)

    async def story():
        for _ in range(1000):
            await asyncio.sleep(DAY_S + 0.1)

    clock.run(story())
    assert clock.monotonic() == pytest.approx(1000 * (DAY_S + 0.1))


def test_virtual_time_stands_still_while_a_worker_is_busy():
    clock = VirtualClock(START)

    async def story():
        worker = Worker("slow", clock)
        timer = asyncio.create_task(asyncio.sleep(1))
        await worker.run(time.sleep, 0.05)
        assert (clock.monotonic(), timer.done()) == (0, False)
        worker.close()

    clock.run(story())


def test_a_worker_refuses_more_than_its_queue_holds_and_passes_errors_on():
    clock, gate = VirtualClock(START), threading.Event()

    async def story():
        worker = Worker("slow", clock, depth=2)
        with pytest.raises(Busy, match="slow"):
            for _ in range(4):
                last = worker.run(gate.wait)
        gate.set()
        await last
        with pytest.raises(ZeroDivisionError):
            await worker.run(divmod, 1, 0)
        worker.close()

    clock.run(story())
