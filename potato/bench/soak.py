"""Constant talk with a real `potato run`, whose memory, threads and open files are read from /proc."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from potato.bench import filler
from potato.bench.latency.script import LINES, PROBES
from potato.core.clock import SystemClock
from potato.core.errors import PotatoError
from potato.core.paths import Paths
from potato.runtime.serving import client

MOST_MB = 2_500
MOST_GROWTH = 1.03  # of memory, from the second quarter of the run to the last
SPARE = 2  # threads or files that may be in passing use when they are counted
_POTATO = (sys.executable, "-m", "potato")
_SPOKEN = "Potato, what is the tallest mountain on earth?"
# Real drivers on emulated chips, and a voice in the room, so that Whisper is loaded too.
_SCENARIO = """level = "wire"
[[step]]
at = "0s"
faces = ["owner"]
[[step]]
at = "5s"
every = "1m"
times = 1500
wav = "voice.wav"
"""


@dataclass(frozen=True)
class Reading:
    memory_mb: float
    threads: float
    open_files: float


def measure(paths: Paths, seconds: float, tell: Callable[[str], object]) -> dict[str, Any]:
    """`paths` is an empty home."""
    clock, readings = SystemClock(), []
    with _running(paths) as pid:
        began_at, told_minutes = clock.monotonic(), 0
        for turn, text in enumerate(_talk(), 1):
            client.request(paths.socket, "say", {"text": text})
            if turn == 3:  # the idle jobs' share of the model counts too
                client.request(paths.socket, "sleep", {})
            readings.append(_read(pid))
            if (elapsed_s := clock.monotonic() - began_at) >= seconds and turn >= 8:
                break
            if elapsed_s // 60 > told_minutes:
                told_minutes += 1
                tell(f"{told_minutes} min, {turn} turns: {_worded(readings[-1])}")
        peak_mb = _status(pid, "VmHWM") * 1024 / 1e6
        faults = client.request(paths.socket, "status", {})["faults"]
    return judged(readings, peak_mb) | {"minutes": round(elapsed_s / 60, 1), "faults": faults}


def judged(readings: list[Reading], peak_mb: float) -> dict[str, Any]:
    """The first quarter, in which caches fill, is left out. The second is the baseline."""
    quarter = len(readings) // 4
    early, late = _typical(readings[quarter : 2 * quarter]), _typical(readings[-quarter:])
    ratio = late.memory_mb / early.memory_mb
    grown = max(late.threads - early.threads, late.open_files - early.open_files)
    return {
        "passed": ratio <= MOST_GROWTH and grown <= SPARE and peak_mb < MOST_MB,
        "turns": len(readings),
        "ratio": round(ratio, 3),
        "peak_mb": round(peak_mb),
        "baseline": asdict(early),
        "last_quarter": asdict(late),
    }


def _worded(reading: Reading) -> str:
    return f"{reading.memory_mb:.0f} MB, {reading.threads:g} threads, {reading.open_files:g} open files"


def _typical(readings: list[Reading]) -> Reading:
    return Reading(*map(median, zip(*(asdict(each).values() for each in readings), strict=True)))


def _talk() -> Iterator[str]:
    """Every other line is new, so that the store and whatever caches words have something to grow on."""
    random = Random(0)
    for line in cycle([*LINES, *PROBES]):
        yield line.told or filler.sentence(random)
        yield line.text


@contextmanager
def _running(paths: Paths) -> Iterator[int]:
    env = os.environ | {
        "POTATO_HOME": str(paths.home),
        "POTATO_AGENT": paths.agent,
        "POTATO_BACKUP__FOLDER": "",
    }
    scenario, log = paths.home / "soak.toml", paths.home / "log"
    scenario.write_text(_SCENARIO, "utf-8")
    speak = [*_POTATO, "speak", _SPOKEN, "--out", str(paths.home / "voice.wav")]
    if (spoken := subprocess.run(speak, env=env, capture_output=True, text=True)).returncode:
        raise PotatoError(spoken.stderr.strip())
    run = [*_POTATO, "run", "--rig", str(scenario), "--audio-out", str(paths.home / "speech")]
    with (
        log.open("w") as output,
        subprocess.Popen(run, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output) as process,
    ):
        try:
            while not client.is_running(paths.socket):
                if process.poll() is not None:
                    raise PotatoError(f"Potato did not start: {log.read_text('utf-8').strip()[-300:]}")
                time.sleep(0.1)
            yield process.pid
        finally:
            process.terminate()


def _read(pid: int) -> Reading:
    open_files = len(list(Path(f"/proc/{pid}/fd").iterdir()))
    return Reading(round(_status(pid, "VmRSS") * 1024 / 1e6), _status(pid, "Threads"), open_files)


def _status(pid: int, field: str) -> int:
    return int(Path(f"/proc/{pid}/status").read_text("utf-8").partition(f"\n{field}:")[2].split()[0])
