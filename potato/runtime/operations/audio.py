"""`potato audio list|speaker|microphone`."""

from __future__ import annotations

import asyncio
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from potato.runtime.registry import Result, operation
from potato.runtime.wiring.sound_checks import NO_SIGNAL_DB, TEST_WORDS, peak_db, words_in
from potato.voice.card import RAISE_ITS_LEVEL

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

Device = Annotated[
    str | None, Field(description="Part of a device's name, to try in place of the configured one.")
]


def _show_devices(result: Result) -> str:
    lines = []
    for role in ("speaker", "microphone"):
        names = [f"  {device['name']}" for device in result["devices"] if device[role]]
        lines += [f"{role.capitalize()}s:", *names] if names else [f"No {role} was found."]
    return "\n".join(lines)


def _show_heard(result: Result) -> str:
    if result["transcript"]:
        return f'I heard "{result["transcript"]}" (peaks at {result["peak_db"]:.0f} dB).'
    level = "only zeros" if result["peak_db"] == NO_SIGNAL_DB else f"peaks at {result['peak_db']:.0f} dB"
    return f"I heard no words: the microphone gave {level}. {RAISE_ITS_LEVEL}"


@operation(show=_show_devices, reads=True)
async def list_(robot: Robot) -> Result:
    """List speakers and microphones, by the names that voice.speaker and hearing.microphone take."""
    return {"devices": [asdict(device) for device in await robot.mouth.outlets.devices()]}


@operation(
    show=lambda result: f'I said "{TEST_WORDS}" through {result["speaker"]} at volume {result["volume"]}.'
)
async def speaker(robot: Robot, *, device: Device = None) -> Result:
    """Say a sentence through the speaker, even when muted."""
    name = await robot.mouth.outlets.try_speaker(device, await robot.mouth.render(TEST_WORDS))
    return {"speaker": name, "volume": robot.mouth.loudness.volume}


@operation(show=_show_heard, failed=lambda result: not result["transcript"])
async def microphone(
    robot: Robot,
    *,
    device: Device = None,
    seconds: Annotated[float, Field(description="How long to listen.", ge=1, le=20)] = 5,
) -> Result:
    """Listen for a few seconds, and show what was heard. Nothing is stored."""
    async with robot.ears.recording(device) as frames:
        if await robot.mouth.outlets.awake_speaker():
            await robot.mouth.say("Say something to me.")
            frames.clear()
        await asyncio.sleep(seconds)
    return {"transcript": await words_in(robot, frames), "peak_db": peak_db(frames)}
