"""The only module that reads the machine's clocks."""

import ctypes
import time
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Protocol

_TIME_ERROR = 5  # adjtimex(2): the kernel's clock is not synchronised
_TIMEX_BYTES = 512  # more than any architecture's struct timex; all zeros asks without setting anything


class Clock(Protocol):
    """Its monotonic time is the running loop's, so `asyncio.sleep` waits on this clock."""

    def monotonic(self) -> float: ...

    def wall(self) -> float:
        """Seconds since the epoch as the system has it, which may be wrong and may step."""

    def synced(self) -> bool:
        """Whether the wall time came from NTP or a battery-backed RTC."""

    def boot_id(self) -> str:
        """The same for as long as the monotonic clock has the same zero."""

    def hold(self) -> AbstractContextManager[None]:
        """Entered on the loop while a thread works for it. Virtual time stands still meanwhile."""


class SystemClock:
    def __init__(self, rtc: Path = Path("/sys/class/rtc/rtc0")) -> None:
        self._adjtimex = ctypes.CDLL(None).adjtimex
        self._set_by_rtc = False
        with suppress(OSError, ValueError):
            # A Pi 5 has an RTC even without its battery, and then counts from 1970.
            rtc_agrees = abs(int((rtc / "since_epoch").read_text()) - time.time()) < 300
            self._set_by_rtc = rtc_agrees and (rtc / "hctosys").read_text().strip() == "1"

    def monotonic(self) -> float:
        return time.monotonic()

    def wall(self) -> float:
        return time.time()

    def synced(self) -> bool:
        state = self._adjtimex(ctypes.create_string_buffer(_TIMEX_BYTES))
        return self._set_by_rtc or state not in (-1, _TIME_ERROR)

    def boot_id(self) -> str:
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()

    def hold(self) -> AbstractContextManager[None]:
        return nullcontext()
