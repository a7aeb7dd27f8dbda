"""Reads a motion recording from CSV, as loggers and spreadsheets save it."""

import csv
import math
import re
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path

from hw.readings import Motion
from potato.core.errors import BadInput

ACCEL_UNITS = {"m/s2": 1.0, "g": 9.80665}
TIME_UNITS = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}
MAX_BYTES = 50_000_000  # about three hours at 100 Hz

_HEADER_WITHIN_LINES = 100
_LAYOUT = "The columns are t,ax,ay,az in seconds and m/s², under a header that names them."
_ACCEL, _GYRO = ("ax", "ay", "az"), ("gx", "gy", "gz")
_UNIT_IN_NAME = re.compile(r"[(\[].*|[_ ](s|ms|us|ns|g|m_s2|rad_s)$")
_SPELLINGS = {
    **dict.fromkeys(("t", "time", "timestamp", "seconds"), "t"),
    **{
        stem + axis: kind + axis
        for kind, stems in (("a", "a acc accel acceleration accelerometer"), ("g", "g gyr gyro gyroscope"))
        for stem in stems.split()
        for axis in "xyz"
    },
}


@dataclass(frozen=True)
class _Header:
    line_number: int
    separator: str
    columns: dict[str, int]


def read_imu(path: Path, *, accel_unit: str = "m/s2", time_unit: str = "s") -> list[Motion]:
    """The samples in SI units, at the file's own times. Raises BadInput."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadInput(f"{path.name} is over {MAX_BYTES // 10**6} MB.", "Cut out the part that matters.")
        with path.open(encoding="utf-8-sig") as lines:
            header = _find_header(lines, path.name)
            samples = list(_samples(lines, header, ACCEL_UNITS[accel_unit], TIME_UNITS[time_unit], path.name))
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.", "Check the path.") from None
    except UnicodeDecodeError:
        raise BadInput(f"{path.name} is not UTF-8 text.", "Save it as CSV UTF-8.") from None
    except csv.Error as error:
        raise BadInput(f"{path.name} is not a table: {error}.", _LAYOUT) from None
    if len(samples) < 2:
        raise BadInput(f"{path.name} has fewer than two samples.", _LAYOUT)
    _check_gravity(samples, accel_unit, path.name)
    _check_rate(samples, time_unit, path.name)
    return samples


def has_header(path: Path) -> bool:
    """Whether a file with a vague name, such as log.txt, is a motion recording."""
    try:
        with path.open(encoding="utf-8-sig") as text:
            _find_header(iter(text.read(1 << 16).splitlines()), path.name)
    except (BadInput, OSError, UnicodeDecodeError, csv.Error):
        return False
    return True


def _find_header(lines: Iterator[str], name: str) -> _Header:
    """Whatever stands above the header is a title. The separator is the one that splits the header."""
    nearest: list[str] = []
    for line_number, line in enumerate(islice(lines, _HEADER_WITHIN_LINES), 1):
        for separator in ",;\t| ":
            cells = next(csv.reader([line.lstrip("# ")], delimiter=separator, skipinitialspace=True), [])
            names = [_column_name(cell) for cell in cells]
            missing = [column for column in ("t", *_ACCEL) if column not in names]
            if not missing:
                if twice := [column for column in names if column and names.count(column) > 1]:
                    raise BadInput(f"{name} has two columns for {twice[0]}.", "Remove or rename one.")
                return _Header(line_number, separator, {column: i for i, column in enumerate(names)})
            if len(missing) < 4 and (not nearest or len(missing) < len(nearest)):
                nearest = missing
    raise BadInput(f"{name} has no {'column ' + ', '.join(nearest) if nearest else 'header'}.", _LAYOUT)


def _column_name(cell: str) -> str:
    return _SPELLINGS.get(re.sub(r"[\W_]", "", _UNIT_IN_NAME.sub("", cell.strip().lower())), "")


def _samples(
    lines: Iterator[str], header: _Header, to_m_s2: float, to_s: float, name: str
) -> Iterator[Motion]:
    rows = csv.reader(lines, delimiter=header.separator, skipinitialspace=True)
    wanted = ("t", *_ACCEL, *(_GYRO if header.columns.keys() >= set(_GYRO) else ()))
    last_t, gap = -math.inf, None
    for row in rows:
        is_units = rows.line_num == 1 and not any(re.match(r"\W*\d", cell) for cell in row)
        if is_units or not "".join(row).strip() or re.match("#( |$)", row[0]):
            continue
        if gap:  # only the last row may be cut short, as it is when a logger loses power
            raise gap
        where = f"{name}, line {header.line_number + rows.line_num}"
        cells = [row[i].strip() if (i := header.columns[column]) < len(row) else "" for column in wanted]
        if "" in cells[:4]:
            gap = BadInput(f"{where}: {wanted[cells.index('')]} is empty.", "Fill it in or remove the row.")
            continue
        if header.separator == "," and "".join(row[max(header.columns.values()) + 1 :]).strip():
            raise BadInput(
                f"{where} has more values than the header.", "Decimal commas need ; between values."
            )
        t, ax, ay, az, *gyro = (
            _number(cell, column, where) for cell, column in zip(cells, wanted, strict=True) if cell
        )
        if t < last_t:
            raise BadInput(f"{where}: time goes back from {last_t} to {t}.", "Sort the rows by time.")
        last_t = t
        accel_m_s2 = (ax * to_m_s2, ay * to_m_s2, az * to_m_s2)
        yield Motion(t * to_s, accel_m_s2, (gyro[0], gyro[1], gyro[2]) if len(gyro) == 3 else None)


def _number(cell: str, column: str, where: str) -> float:
    try:
        number = float(cell.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise BadInput(f"{where}: {column} is {cell[:30]!r}, which is not a number.", _LAYOUT)
    return number


def _check_gravity(samples: Sequence[Motion], unit: str, name: str) -> None:
    """Most of any recording is near 1 g. The upper quartile still is when half of it is free fall."""
    typical = statistics.quantiles((math.hypot(*sample.accel_m_s2) for sample in samples), n=4)[2]
    if 6 <= typical <= 50:
        return
    as_written = typical / ACCEL_UNITS[unit]
    if 0.7 <= as_written <= 4:
        raise BadInput(f"The accelerations in {name} look like g, not m/s².", _unit_hint("accel", "g"))
    if 6 <= as_written <= 50:
        raise BadInput(f"The accelerations in {name} look like m/s², not g.", "Leave out --accel-unit.")
    raise BadInput(
        f"The accelerations in {name} are around {as_written:.3g}, where gravity alone is 9.8 m/s².",
        "Record with gravity included, in m/s² or g, not in raw counts.",
    )


def _check_rate(samples: Sequence[Motion], unit: str, name: str) -> None:
    # Over ten samples, because some loggers stamp a burst of samples with nearly the same time.
    stride = min(10, len(samples) - 1)
    step_s = statistics.median(b.t - a.t for a, b in pairwise(samples[::stride])) / stride
    if 2e-4 <= step_s <= 0.11:
        return
    as_written = step_s / TIME_UNITS[unit]
    words = {"s": "seconds", "ms": "milliseconds", "us": "microseconds", "ns": "nanoseconds"}
    for other, to_s in TIME_UNITS.items():
        if 5e-4 <= as_written * to_s <= 0.11:
            raise BadInput(
                f"The times in {name} look like {words[other]}, not {words[unit]}.", _unit_hint("time", other)
            )
    raise BadInput(
        f"The samples in {name} are {step_s:.3g} s apart.", "Finding a fall takes about 25 samples a second."
    )


def _unit_hint(quantity: str, unit: str) -> str:
    return f"Convert them, or give `potato sense` --{quantity}-unit {unit}."
