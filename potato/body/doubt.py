"""One wild reading changes nothing: a jump is believed only when a later reading bears it out."""

from collections.abc import Callable
from typing import Generic, TypeVar

from hw.readings import Battery, Fix, Temperature

R = TypeVar("R", Fix, Battery, Temperature)

SECOND_OPINION_S = 0.5  # a receiver repeats one fix in several sentences, and that is still one reading


class Doubt(Generic[R]):
    def __init__(self, agree: Callable[[R, R], bool]) -> None:
        self._agree: Callable[[R, R], bool] = agree
        self._suspect: R | None = None

    def believes(self, reading: R, *, expected: bool) -> bool:
        if not expected:
            if self._suspect is None or not self._agree(self._suspect, reading):
                self._suspect = reading
            if reading.t - self._suspect.t < SECOND_OPINION_S:
                return False
        self._suspect = None
        return True
