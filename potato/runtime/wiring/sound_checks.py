"""Trying the speaker and the microphone, for `doctor`, `setup` and `rig check`."""

from __future__ import annotations

import asyncio
import math
from typing import TYPE_CHECKING, Literal

from potato.core.errors import PotatoError
from potato.runtime.part import Check
from potato.voice.card import RAISE_ITS_LEVEL, SoundError
from potato.voice.endpointing import Frame, utterances
from potato.voice.own_voice import resembles

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

TEST_WORDS = "This is my voice, and I am testing it."
NO_SIGNAL_DB = -100.0
_LOOP = "speaker to microphone"


def peak_db(frames: list[Frame]) -> float:
    peak = max((float(abs(frame.samples).max()) for frame in frames), default=0.0)
    return max(NO_SIGNAL_DB, round(20 * math.log10(peak + 1e-9), 1))


async def words_in(robot: Robot, frames: list[Frame]) -> str:
    found = utterances(frames, robot.config.hearing.pause_s)
    return " ".join([await robot.ears.transcribe(utterance.frames) for utterance in found]).strip()


async def microphone_check(robot: Robot) -> Check:
    hearing = robot.config.hearing
    if not hearing.enabled or robot.mouth.outlets.card is None:
        return Check("microphone", "ok", "Hearing is off.")
    if robot.ears.microphone:
        return Check("microphone", "ok", robot.ears.microphone)
    # It can live without a microphone, unless one was chosen.
    severity: Literal["warn", "fail"] = "fail" if hearing.microphone else "warn"
    if fault := robot.faults.active.get("microphone"):
        return Check("microphone", severity, fault.problem, fault.hint)
    try:
        async with robot.ears.recording() as frames:
            await asyncio.sleep(0.7)
    except SoundError as error:
        return Check("microphone", severity, str(error), error.hint)
    if peak_db(frames) == NO_SIGNAL_DB:
        return Check("microphone", "fail", "It delivers only zeros.", RAISE_ITS_LEVEL)
    return Check("microphone", "ok", f"It works, with peaks at {peak_db(frames):.0f} dB.")


async def loop_check(robot: Robot) -> Check:
    mouth = robot.mouth
    for check in (await mouth.outlets.check(), mouth.loudness.check()):
        if check.state != "ok":
            return Check(_LOOP, check.state, check.detail, check.fix)
    try:
        async with robot.ears.recording() as frames:
            await mouth.say(TEST_WORDS)
            await asyncio.sleep(0.7)
        heard = await words_in(robot, frames)
    except PotatoError as error:
        return Check(_LOOP, "warn", str(error), error.hint)
    if resembles(TEST_WORDS, heard):
        return Check(_LOOP, "ok", "It heard its own words.")
    return Check(
        _LOOP,
        "fail",
        f"It did not hear its own words; the microphone peaked at {peak_db(frames):.0f} dB.",
        "Try `potato audio speaker` and `potato audio microphone`. Echo cancellation also fails this check.",
    )
