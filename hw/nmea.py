"""NMEA 0183: finds sentences in a stream of bytes, and positions in the sentences."""

import math
import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from functools import reduce
from operator import xor
from pathlib import Path

from pynmeagps import date2utc, dmm2ddd, time2utc

from hw.driver import BadRecording, read_recording
from hw.readings import Fix

KNOT_M_S = 1852 / 3600
MAX_SENTENCE_BYTES = 256  # the standard says 82, and high-precision receivers exceed it
MAX_LOG_BYTES = 64 << 20

# Printable bytes other than the two delimiters. No line end is asked for: binary can follow at once.
_SENTENCE = re.compile(rb"\$([ -#%-)+-~]{5,256})\*([0-9A-Fa-f]{2})")
_FIELDS_NEEDED = {"RMC": 10, "GGA": 7}


@dataclass(frozen=True)
class Report:
    """What one RMC or GGA sentence says."""

    kind: str
    time_of_day: time | None
    fix: Fix | None


@dataclass(frozen=True)
class LogSummary:
    sentences: int
    fixes: int  # distinct fix times
    last_fix: Fix | None


def checksum(body: bytes) -> int:
    return reduce(xor, body, 0)


class Framer:
    """Gives the sentences whose checksums hold, whatever lies between them and however they are split."""

    def __init__(self) -> None:
        self.pending = b""

    def feed(self, data: bytes) -> list[str]:
        data = self.pending + data
        sentences, end = [], 0
        for match in _SENTENCE.finditer(data):
            end = match.end()
            if checksum(match[1]) == int(match[2], 16):
                sentences.append(match[1].decode("ascii"))
        start = data.rfind(b"$", max(end, len(data) - MAX_SENTENCE_BYTES - 3))
        self.pending = data[start:] if start >= 0 else b""
        return sentences


def report(sentence: str, t: float) -> Report | None:
    """None for a sentence of another kind. Any talker will do, but P begins a maker's own (PGRMC)."""
    kind, fields = sentence[2:5], sentence.split(",")
    if sentence[0] == "P" or len(fields[0]) != 5 or len(fields) < _FIELDS_NEEDED.get(kind, math.inf):
        return None
    clock = time2utc(fields[1][:13])
    time_of_day = clock if isinstance(clock, time) else None
    speed_m_s = utc = None
    if kind == "GGA":
        place = _place(*fields[2:6]) if fields[6].isdigit() and int(fields[6]) > 0 else None
    else:
        place = _place(*fields[3:7]) if fields[2] == "A" and fields[12:13] != ["N"] else None
        if re.fullmatch(r"\d{1,4}(\.\d*)?", fields[7]):
            speed_m_s = float(fields[7]) * KNOT_M_S
        if time_of_day is not None and isinstance(day := date2utc(fields[9]), date):
            utc = datetime.combine(day, time_of_day, UTC)
    return Report(kind, time_of_day, Fix(t, *place, speed_m_s, utc) if place else None)


def _place(lat_text: str, north: str, lon_text: str, east: str) -> tuple[float, float] | None:
    lat, lon = _degrees(lat_text), _degrees(lon_text)
    if north not in ("N", "S") or east not in ("E", "W") or not (lat <= 90 and lon <= 180):
        return None
    if lat == lon == 0:  # what some receivers send before they know
        return None
    return lat if north == "N" else -lat, lon if east == "E" else -lon


def _degrees(text: str) -> float:
    """NaN unless it is degrees and minutes. Receivers differ in leading zeros and in decimals."""
    whole, _, decimals = text.partition(".")
    if not (whole + decimals).isdigit() or int(whole[-2:] or 0) > 59:
        return math.nan
    return float(dmm2ddd(f"{whole:0>5}.{decimals}"))


def read_log(path: Path) -> LogSummary:
    summary = summarise(read_recording(path, MAX_LOG_BYTES))
    if not summary.sentences:
        raise BadRecording(
            f"{path} holds no NMEA sentence with a right checksum.",
            "Record it at the receiver's baud rate, and save it as it came (ASCII, not UTF-16).",
        )
    return summary


def summarise(log: bytes) -> LogSummary:
    framer, sentences, last_fix = Framer(), 0, None
    times: set[time | None] = set()
    for start in range(0, len(log), 1 << 16):
        for sentence in framer.feed(log[start : start + (1 << 16)]):
            sentences += 1
            if (said := report(sentence, 0.0)) and said.fix:
                times.add(said.time_of_day)
                last_fix = said.fix
    return LogSummary(sentences, len(times - {None}) or len(times), last_fix)
