"""One turn's times, and their summary."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from potato.bench.latency.script import Line
from potato.bench.room import Run

STAGES = ("end_of_turn", "transcript", "first_words", "first_sound")
GAP_S = 0.3
OPENING_S = 3.0  # longer than any that code begins, such as "The tallest mountain on earth is"
MISSED_S = 30.0  # what a turn that got no answer counts as


@dataclass(frozen=True)
class Timed:
    line: Line
    heard: str
    reply: str
    moments: tuple[float, ...]  # the end of the person's speech, and then the end of each stage
    gaps: int = 0

    @property
    def total_s(self) -> float:
        return self.moments[-1] - self.moments[0] if self.moments else MISSED_S


def answer_starts(runs: Sequence[Run]) -> float:
    """Sound that is soon followed by a gap was only an opening, and does not count."""
    return next((run for run in runs if run.end - run.start >= OPENING_S), runs[-1]).start


def spread(seconds: Sequence[float]) -> dict[str, float]:
    median, p95 = np.percentile(seconds or [MISSED_S], [50, 95])
    return {"median_s": round(float(median), 3), "p95_s": round(float(p95), 3)}


def summary(turns: Sequence[Timed]) -> dict[str, Any]:
    answered = [[b - a for a, b in pairwise(turn.moments)] for turn in turns if turn.moments]
    return spread([turn.total_s for turn in turns]) | {
        "missed": len(turns) - len(answered),
        "stages": {name: spread([each[at] for each in answered]) for at, name in enumerate(STAGES)},
        "with_memory": spread([turn.total_s for turn in turns if turn.line.told]),
        "without_memory": spread([turn.total_s for turn in turns if not turn.line.told]),
        "turns": [
            {"heard": turn.heard, "reply": turn.reply, "seconds": round(turn.total_s, 3)} for turn in turns
        ],
    }
