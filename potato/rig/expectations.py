"""What a scenario expects of the robot, and whether it was so."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass

from potato.core.feelings import Mood

TOLERANCE = 0.005  # `fear = 0.36` holds of whatever rounds to it

_TESTS: dict[str, Callable[[float, float], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "==": lambda actual, wanted: abs(actual - wanted) <= TOLERANCE,
    "!=": lambda actual, wanted: abs(actual - wanted) > TOLERANCE,
}
_COMPARISON = re.compile(r"\s*(>=|<=|>|<|==?|!=)?\s*([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)\s*")


@dataclass(frozen=True)
class Expectation:
    at: str
    key: str
    expected: float | str
    actual: float | str | None
    passed: bool

    def __str__(self) -> str:
        actual = f"{self.actual:.4g}" if isinstance(self.actual, float) else self.actual
        outcome = f"{self.key} is {'unknown' if actual is None else actual}, expected {self.expected}"
        return f"{'ok  ' if self.passed else 'MISS'}  {outcome}"


def comparisons(expected: object) -> list[tuple[str, float]]:
    """Of a number, or of comparisons that must all hold, such as "> 0.1, < 0.4". Raises ValueError."""
    written = re.split(r",(?=\s*[<>=!])", str(expected).replace("≥", ">=").replace("≤", "<="))
    matches = [match for each in written if (match := _COMPARISON.fullmatch(each))]
    if len(matches) < len(written):
        raise ValueError('it should be a number or a comparison such as ">= 0.65"')
    return [(match[1] if match[1] in _TESTS else "==", float(match[2])) for match in matches]


def validate(key: str, expected: object) -> None:
    if key != "mood":
        comparisons(expected)
    elif str(expected).lower() not in list(Mood):
        raise ValueError(f"it should be one of {', '.join(Mood)}")


def holds(key: str, expected: float | str, actual: object) -> bool:
    """A value that the robot does not know meets no comparison."""
    if key == "mood":
        return actual == str(expected).lower()
    if not isinstance(actual, int | float):
        return False
    return all(_TESTS[sign](round(actual, 6), wanted) for sign, wanted in comparisons(expected))
