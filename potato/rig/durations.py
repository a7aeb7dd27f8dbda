"""Durations as scenarios write them: 90s, 5m, 2d4h."""

import re

_UNITS_S = {"w": 604_800, "d": 86_400, "h": 3_600, "m": 60, "s": 1, "ms": 0.001}
_TERM = r"(\d{1,9}(?:\.\d{1,9})?) ?(ms|[wdhms]) ?"


def parse(written: object) -> float:
    """Seconds. A bare number is seconds too. Raises ValueError."""
    if isinstance(written, int | float) and not isinstance(written, bool):
        return float(written)
    whole = re.fullmatch(rf"([+-]?)(0|(?:{_TERM}){{1,6}})", str(written).strip().lower())
    if not whole:
        raise ValueError('it should be a duration such as "90s", "5m" or "2d4h"')
    seconds = sum(float(number) * _UNITS_S[unit] for number, unit in re.findall(_TERM, whole[2]))
    return -seconds if whole[1] == "-" else seconds


def spell(seconds: float) -> str:
    """To the millisecond, in a form that `parse` reads."""
    left_ms, spelt = round(abs(seconds) * 1000), ""
    for unit in "dhm":
        count, left_ms = divmod(left_ms, round(_UNITS_S[unit] * 1000))
        spelt += f"{count}{unit}" if count else ""
    if left_ms or not spelt:
        spelt += f"{left_ms / 1000:g}s"
    return f"-{spelt}" if seconds < 0 else spelt
