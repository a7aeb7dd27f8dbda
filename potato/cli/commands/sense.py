"""`potato sense`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from hw.driver import BadRecording
from potato.body import formulas
from potato.body.motion.detector import find_events
from potato.body.motion.jolt import Jolt, Kind
from potato.cli import context, output
from potato.core.errors import BadInput
from potato.rig.imu_file import ACCEL_UNITS, TIME_UNITS, has_header, read_imu

Finding = tuple[dict[str, Any], str]

IMAGES = {".jpg", ".jpeg", ".png", ".bmp", ".webp", ".tif", ".tiff", ".pgm", ".ppm"}
TABLES = {".csv", ".tsv"}
LOGS = {".nmea", ".log", ".txt", ".ubx", ".gps", ""}


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--accel-unit", type=click.Choice(list(ACCEL_UNITS)), default="m/s2", help="Of a motion recording."
)
@click.option("--time-unit", type=click.Choice(list(TIME_UNITS)), default="s", help="Of a motion recording.")
def command(file: Path, accel_unit: str, time_unit: str) -> None:
    """Show what the robot's own detectors make of a recording. Nothing is stored.

    FILE is a motion recording (.csv with the columns t, ax, ay and az), an NMEA log, a .wav or an image.
    """
    suffix = file.suffix.lower()
    try:
        if suffix in IMAGES:
            finding = _image(file)
        elif suffix == ".wav":
            finding = _speech(file)
        elif suffix in TABLES or (suffix in LOGS and has_header(file)):
            finding = _motion(file, accel_unit, time_unit)
        else:
            finding = _place(file)
    except BadRecording as error:
        known = "`potato sense` reads motion .csv, NMEA logs, .wav and images."
        raise BadInput(str(error), error.hint if suffix in IMAGES | LOGS else known) from None
    output.emit(*finding)


def _motion(file: Path, accel_unit: str, time_unit: str) -> Finding:
    samples = read_imu(file, accel_unit=accel_unit, time_unit=time_unit)
    jolts, seconds = find_events(samples), round(samples[-1].t - samples[0].t, 3)
    events = [
        {"kind": jolt.kind, "t": round(jolt.t, 3)} | ({"free_fall_s": s} if (s := jolt.free_fall_s) else {})
        for jolt in jolts
    ]
    lines = [f"{jolt.t:8.2f} s  {_describe(jolt)}" for jolt in jolts] or ["No drop, fall or shake."]
    summary = f"{len(samples):,} samples over {seconds:.1f} s."
    return {"events": events, "samples": len(samples), "seconds": seconds}, "\n".join([summary, *lines])


def _describe(jolt: Jolt) -> str:
    if jolt.kind is Kind.DROP:
        fear = formulas.drop_term(jolt.free_fall_s)
        return f"drop, after {jolt.free_fall_s:.2f} s of free fall: fear {fear:.2f}"
    return jolt.kind


def _place(file: Path) -> Finding:
    from hw.nmea import read_log

    log = read_log(file)
    last = log.last_fix and {"lat": log.last_fix.lat, "lon": log.last_fix.lon}
    where = f"The last is {last['lat']:.6f}, {last['lon']:.6f}." if last else "The receiver had no fix."
    result = {"fixes": log.fixes, "last_fix": last, "sentences": log.sentences}
    return result, f"Sentences: {log.sentences:,}. Fixes: {log.fixes:,}. {where}"


def _image(file: Path) -> Finding:
    from hw.images import inspect_image
    from potato.inference import shelf
    from potato.inference.catalogue import Role

    sight = inspect_image(
        file, shelf.find(Role.FACE_DETECTOR, context.config().models, context.paths().models)
    )
    result = {"faces": len(sight.faces), "brightness": round(sight.brightness, 4)}
    return result, f"Faces: {len(sight.faces)}. Brightness: {sight.brightness:.2f}."


def _speech(file: Path) -> Finding:
    from potato.inference import shelf
    from potato.inference.catalogue import Role
    from potato.voice.sensing import transcribe_file

    result = transcribe_file(
        file, partial(shelf.locate, Role.HEARING, context.config().models, context.paths().models)
    )
    return result, result["transcript"] or "No speech."
