"""Keeps one device going: polls it on its own thread, publishes what it reads, and retries when it fails."""

from __future__ import annotations

import asyncio
import logging
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from hw.device import Device
from hw.driver import Absent, DeviceError
from hw.probe import Slot
from hw.readings import Reading
from hw.wiring import AUTO
from potato.core.errors import PotatoError
from potato.core.events import Fault
from potato.runtime.sensed import Sensed, SenseLost

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

Colour = tuple[tuple[int, int, int], bool]  # red, green and blue, and whether it pulses

FIRST_RETRY_S, LAST_RETRY_S = 0.5, 5.0
STALE_S = 5.0  # a glitch shorter than this is no fault
STEADY_S = 10.0  # working for this long resets the back-off
HUNG_S = 15.0
LEDGER_GAP_S = 600.0  # a loose wire must not wear out the SD card

_SPOKEN = {
    "imu": "motion sensor",
    "light": "light sensor",
    "battery": "battery gauge",
    "gps": "GPS",
    "camera": "camera",
    "bridge": "Arduino",
}
log = logging.getLogger(__name__)


class State(StrEnum):
    STARTING = "starting"
    OK = "ok"
    ABSENT = "absent"  # never found, and the config does not say that it is there
    STALE = "stale"
    FAILED = "failed"


class DeviceLoop:
    def __init__(self, robot: Robot, slot: Slot, colour: Callable[[], Colour]) -> None:
        self.name = slot.name
        self.state = State.STARTING
        self.error: DeviceError | None = None
        self.settled = asyncio.Event()
        self._robot = robot
        self._colour = colour
        self._device = Device(slot)
        # A hung device is this loop's to report. Restarting the whole robot would not free it.
        self._worker = robot.worker(f"{slot.name} driver", patience_s=math.inf)
        self._expected = slot.choice != AUTO
        self._has_worked = False
        self._changed_at = robot.clock.monotonic()
        self._recorded_at: dict[str, float] = {}

    @property
    def part(self) -> str:
        """Which part it is, in words for people."""
        emulated = self._robot.board is not None and self._robot.board.emulated
        return self._device.part + " (emulated)" * emulated

    def status(self) -> dict[str, Any]:
        status: dict[str, Any] = {"name": self.name, "state": str(self.state), "part": self._device.part}
        if self.error:
            status |= {"problem": str(self.error), "hint": self.error.hint}
        if self._device.overflows:
            status["overflows"] = self._device.overflows
        return status

    async def run(self) -> None:
        retry_s = FIRST_RETRY_S
        while True:
            try:
                self._worked(await self._poll())
            except Exception as error:  # whatever a driver or its library raises, the part is tried again
                if self.state is State.OK and self._unchanged_s() >= STEADY_S:
                    retry_s = FIRST_RETRY_S
                self._failed(error)
                await asyncio.sleep(retry_s)
                retry_s = min(2 * retry_s, LAST_RETRY_S)
            else:
                await asyncio.sleep(self._device.interval_s)

    def close(self) -> asyncio.Future[None]:
        return self._worker.run(self._device.close)

    async def _poll(self) -> Sequence[Reading]:
        alarm = asyncio.get_running_loop().call_later(HUNG_S, self._hung)
        clock, colour = self._robot.clock, self._colour()
        try:
            readings = await self._worker.run(lambda: self._device.poll(clock.monotonic(), colour))
        finally:
            alarm.cancel()
        if clock.monotonic() > alarm.when():  # those readings are old, so the part starts afresh
            await self.close()
            raise _stuck(self.name)
        return readings

    def _worked(self, readings: Sequence[Reading]) -> None:
        if self.state is not State.OK and (readings or not self._device.senses):
            self._record("recovered" if self._has_worked else "found")
            log.info("%s: %s", self.name, self.part)
            self._become(State.OK, None)
            self._has_worked = self._expected = True
            self._robot.faults.clear(self.name)
        if readings and self._robot.live:
            self._robot.bus.publish(Sensed(self.name, readings))

    def _hung(self) -> None:
        self._failed(_stuck(self.name))
        self._report()

    def _failed(self, cause: Exception) -> None:
        error = cause if isinstance(cause, DeviceError) else DeviceError(f"Its driver failed: {cause!r}.")
        if error is not cause and str(error) != str(self.error):
            log.error("The %s driver failed", self.name, exc_info=cause)
        if self.state is State.OK:
            self._record("lost")
            self._become(State.STALE, error)
            self._robot.bus.publish(SenseLost(self.name, self._device.senses))
        elif isinstance(error, Absent) and not self._expected:
            if self.state is not State.ABSENT:
                log.info("%s: none found. %s %s", self.name, error, error.hint)
            self._become(State.ABSENT, error)
            self._robot.faults.clear(self.name)
        elif self.state in (State.STARTING, State.ABSENT):
            # Not yet reported as a fault, as USB parts appear late at boot.
            log.info("%s: %s Trying again.", self.name, error)
            self._become(State.FAILED, error)
        else:
            # How a part was lost says more than that probing now finds nothing.
            self.error = self.error if self._has_worked and isinstance(error, Absent) else error
            if self._unchanged_s() >= STALE_S:
                self._report()

    def _report(self) -> None:
        assert self.error
        self.state = State.FAILED
        spoken = _SPOKEN.get(self.name) if self._expected else None
        aloud = f"My {spoken} isn't working." if spoken else ""
        self._robot.faults.report(Fault(self.name, str(self.error), self.error.hint, aloud))

    def _become(self, state: State, error: DeviceError | None) -> None:
        self.state, self.error, self._changed_at = state, error, self._robot.clock.monotonic()
        self.settled.set()

    def _unchanged_s(self) -> float:
        return self._robot.clock.monotonic() - self._changed_at

    def _record(self, effect: str) -> None:
        if not self._robot.live:
            return
        store, now = self._robot.store, self._robot.clock.monotonic()
        store.count("device", "chance")
        if now - self._recorded_at.get(effect, -math.inf) < LEDGER_GAP_S:
            store.count("device", f"{self.name} {effect} again")
            return
        self._recorded_at[effect] = now

        async def write() -> None:
            with suppress(PotatoError):  # the senses go on when the disk is full
                await store.write(lambda tx: tx.record("device", effect, device=self.name))

        self._robot.spawn(write(), "the device ledger")


def _stuck(name: str) -> DeviceError:
    return DeviceError(f"The {name} driver is stuck.", "Unplug the part, or reboot.")
