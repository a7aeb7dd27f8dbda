"""What is wrong now. Each fault is logged and published once, however often it is reported."""

import logging
from dataclasses import replace

from potato.core.clock import Clock
from potato.core.errors import PotatoError, explained
from potato.core.events import Bus, Fault, Recovered

REPEAT_ALOUD_AFTER_S = 12 * 3600.0  # a loose wire fails and recovers all day
log = logging.getLogger(__name__)


class Faults:
    def __init__(self, bus: Bus, clock: Clock) -> None:
        self._bus = bus
        self._clock = clock
        self._said_at: dict[str, float] = {}
        self.active: dict[str, Fault] = {}

    def report(self, fault: Fault) -> None:
        known = self.active.get(fault.part)
        self.active[fault.part] = fault
        if known is not None and known.problem == fault.problem:
            return
        log.warning("%s: %s %s", fault.part, fault.problem, fault.hint)
        now, said_at = self._clock.monotonic(), self._said_at.get(fault.aloud)
        still_the_same = known is not None and known.aloud == fault.aloud
        if still_the_same or (said_at is not None and now - said_at < REPEAT_ALOUD_AFTER_S):
            fault = replace(fault, aloud="")
        elif fault.aloud:
            self._said_at[fault.aloud] = now
        self._bus.publish(fault)

    def report_error(self, part: str, error: BaseException, aloud: str = "") -> None:
        if not isinstance(error, PotatoError):
            log.error("%s failed", part, exc_info=error)
        known = explained(error)
        self.report(Fault(part, str(known), known.hint, aloud))

    def clear(self, part: str) -> None:
        if self.active.pop(part, None) is not None:
            log.info("%s is working again", part)
            self._bus.publish(Recovered(part))
