"""When the fuller check is due, and how checks and realignments have turned out."""

import math
from dataclasses import dataclass, replace

SAVED_KEY = "gravity"
EVERY_REPLIES, EVERY_S = 5, 15 * 60.0
CLEAN_FOR_SUCCESS = 5


@dataclass(frozen=True)
class Tally:
    passed: int = 0
    failed: int = 0
    checked_s: float | None = None  # lived time
    checked_up_to: int = 0  # the memory id of the last turn that a check saw
    unchecked: int = 0  # replies since
    owed: str = ""  # the kind of drift that the next turn is to be told of
    clean: int | None = None  # replies since the realignment under way, if there is one
    held: int = 0  # realignments that five clean replies followed
    relapsed: int = 0

    @property
    def success_rate(self) -> float | None:
        """Unknown until a realignment has either held or not."""
        decided = self.held + self.relapsed
        return round(self.held / decided, 3) if decided else None

    def counters(self) -> dict[str, float | None]:
        return {
            "drift_checks_passed": self.passed,
            "drift_checks_failed": self.failed,
            "realignment_success_rate": self.success_rate,
        }

    def wait_s(self, lived_s: float) -> float:
        """Until the next check. With no new reply there is nothing to check."""
        if not self.unchecked or self.checked_s is None:
            return math.inf
        return 0.0 if self.unchecked >= EVERY_REPLIES else self.checked_s + EVERY_S - lived_s

    def replied(self, lived_s: float, *, realigned: bool) -> "Tally":
        since_s = lived_s if self.checked_s is None else self.checked_s
        return replace(
            self, checked_s=since_s, unchecked=self.unchecked + 1, owed="" if realigned else self.owed
        )

    def counted(self, *, drifted: bool) -> "Tally":
        return replace(self, passed=self.passed + (not drifted), failed=self.failed + drifted)

    def saw(self, replies: int, up_to: int, lived_s: float) -> "Tally":
        left = max(0, self.unchecked - replies)
        return replace(self, checked_s=lived_s, checked_up_to=up_to, unchecked=left)

    def drifted(self, kind: str) -> "Tally":
        """A realignment that no reply has yet been told of cannot have failed."""
        relapse = self.clean is not None and not self.owed
        return replace(self, owed=kind, clean=0, relapsed=self.relapsed + relapse)

    def stayed_clean(self, replies: int) -> "Tally":
        if self.clean is None:
            return self
        if self.clean + replies < CLEAN_FOR_SUCCESS:
            return replace(self, clean=self.clean + replies)
        return replace(self, clean=None, owed="", held=self.held + 1)
