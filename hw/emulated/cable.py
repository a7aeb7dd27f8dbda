"""The connection between the board and one part, and the ways in which it goes wrong."""

import errno
import math
import os
import threading
from collections.abc import Callable
from enum import StrEnum


class Failure(StrEnum):
    ERRORS = "errors"  # every transfer fails, with errno 121 on I²C; the part keeps its state
    ZEROS = "zeros"  # the data line is held low: on I²C every address then answers, with zeros
    ONES = "ones"  # every byte reads 0xFF, as with a data line left floating
    SILENT = "silent"  # a serial part or a camera stays connected and sends nothing
    BROWNOUT = "brownout"  # the part restarts, and forgets how it was set up
    HANG = "hang"  # a call blocks until the part is plugged in again; needs a real clock


class Cable:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self.plugged = True
        self.power_ups = 0
        self._failure: tuple[Failure | None, float] = None, math.inf
        self._flowing = threading.Event()
        self._flowing.set()

    def plug(self) -> None:
        self.power_ups += not self.plugged
        self.plugged = True
        self._failure = None, math.inf
        self._flowing.set()

    def inject(self, failure: Failure, seconds: float) -> None:
        self._failure = failure, self._now() + seconds
        if failure is Failure.BROWNOUT:
            self.power_ups += 1
        if failure is Failure.HANG:
            self._flowing.clear()

    @property
    def failure(self) -> Failure | None:
        failure, until = self._failure
        return failure if self._now() < until else None

    def works(self, since_power_up: int | None = None) -> bool:
        """Whether a transfer gets through. A USB handle dies with the power-up in which it was opened."""
        self._flowing.wait()
        return (
            self.plugged and self.failure is not Failure.ERRORS and since_power_up in (None, self.power_ups)
        )

    def require(self, code: int = errno.EIO, since_power_up: int | None = None) -> None:
        if not self.works(since_power_up):
            raise OSError(code, os.strerror(code))

    def carry(self, data: bytes) -> bytes:
        """The bytes as they arrive."""
        match self.failure:
            case Failure.ZEROS:
                return bytes(len(data))
            case Failure.ONES:
                return b"\xff" * len(data)
        return data
