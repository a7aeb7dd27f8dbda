"""`potato moods`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from potato.core.feelings import Mood
from potato.core.timekeeper import DAY_S
from potato.runtime.operations.memory import dated
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

BARS = "▁▂▃▄▅▆▇█"
COLUMNS = 48
SPELLS_SHOWN = 12


def _length(seconds: float) -> str:
    minutes = round(seconds / 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60:02} min"
    return f"{minutes} min" if seconds >= 60 else f"{seconds:.0f} s"


def _bars(moments: Sequence[Result]) -> str:
    """The worst of each half hour, and a blank for those before its life began."""
    worst = [-1.0] * COLUMNS
    for moment, following in pairwise([*moments, moments[-1]]):
        first, last = (min(int((1 - m["age_s"] / DAY_S) * COLUMNS), COLUMNS - 1) for m in (moment, following))
        for column in range(first, last + 1):
            worst[column] = max(worst[column], moment["distress"])
    return "".join(" " if level < 0 else BARS[round(level * (len(BARS) - 1))] for level in worst)


def _spells(moments: Sequence[Result]) -> list[str]:
    """Each stretch in which it was not calm, at its worst."""
    lines = []
    for calm, stretch in groupby(moments, key=lambda moment: moment["mood"] == Mood.CALM):
        if not calm:
            worst = max(stretch, key=lambda moment: moment["distress"])
            when = worst["time"][11:16] if worst["time"] else f"{_length(worst['age_s'])} ago"
            cause = f" ({worst['cause']})" if worst["cause"] else ""
            lines.append(f"  {when}  {worst['mood']}, distress {worst['distress']:.2f}{cause}")
    return lines


def _show(result: Result) -> str:
    spent = ", ".join(f"{mood} {_length(seconds)}" for mood, seconds in result["spent_s"].items() if seconds)
    spells = _spells(result["moods"])
    earlier = [f"  ({len(spells) - SPELLS_SHOWN} earlier)"] if len(spells) > SPELLS_SHOWN else []
    heading = f"The last day: {spent or 'it has only just begun'}."
    return "\n".join([heading, f"24 h ago {_bars(result['moods'])} now", *earlier, *spells[-SPELLS_SHOWN:]])


@operation(show=_show, reads=True)
async def run(robot: Robot) -> Result:
    """Show how Potato has felt over its last 24 hours, and when it was not calm."""
    moments = await robot.feeling.history(DAY_S)
    spent_s = dict.fromkeys(Mood, 0.0)
    for moment, following in pairwise(moments):
        spent_s[moment.mood] += following.lived_s - moment.lived_s
    return {
        "moods": [
            {
                "time": dated(robot, moment.lived_s, moment.wall_s)["time"],
                "age_s": round(moments[-1].lived_s - moment.lived_s, 1),
                "mood": moment.mood.value,
                "distress": round(moment.distress, 3),
                "valence": round(moment.valence, 3),
                "cause": moment.cause,
            }
            for moment in moments
        ],
        "spent_s": {mood.value: round(seconds, 1) for mood, seconds in spent_s.items()},
    }
