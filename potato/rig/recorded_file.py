"""Saves a recording as a scenario, with its movements as CSV files in a folder beside it."""

import csv
import os
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import tomlkit

from hw.readings import Motion
from potato.core.errors import BadInput
from potato.rig.durations import spell
from potato.rig.recorder import Recording

_SHORTEST_MOVEMENT = 20  # samples; fewer means that the recording or the sensor stopped as it began


def movements_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}-motion")


def reserve(path: Path) -> None:
    """Find out before an hour is spent that the recording can be saved, and will replace nothing."""
    for taken in (path, movements_folder(path)):
        if taken.exists():
            raise BadInput(f"{taken} exists already.", "Choose another name, or remove it.")
    if not os.access(path.parent, os.W_OK):
        raise BadInput(f"Cannot write in {path.parent}.", "Choose a folder that exists, and is yours.")


def save(recording: Recording, path: Path, start: datetime) -> None:
    steps = {at_s: dict(keys) for at_s, keys in recording.steps.items()}
    for number, (at_s, samples) in enumerate(recording.movements.items(), 1):
        if len(samples) >= _SHORTEST_MOVEMENT:
            file = movements_folder(path) / f"{number}.csv"
            _save_movement(samples, file)
            steps.setdefault(at_s, {})["imu"] = str(file.relative_to(path.parent))
    until_s = max([recording.seconds, *steps])
    scenario = {
        "name": path.stem,
        "start": start.replace(microsecond=0, tzinfo=None),  # local time, so that quiet hours replay anywhere
        "level": "readings",
        "until": spell(round(until_s, 1)),
        "step": [{"at": spell(at_s), **steps[at_s]} for at_s in sorted(steps)],
    }
    path.write_text(tomlkit.dumps(scenario), encoding="utf-8")


def _save_movement(samples: Sequence[Motion], file: Path) -> None:
    file.parent.mkdir(exist_ok=True)
    with file.open("w", newline="", encoding="utf-8") as out:
        table = csv.writer(out)
        table.writerow(["t", "ax", "ay", "az", "gx", "gy", "gz"])
        for sample in samples:
            values = (sample.t - samples[0].t, *sample.accel_m_s2, *(sample.gyro_rad_s or (0, 0, 0)))
            table.writerow(f"{value:.4f}" for value in values)
