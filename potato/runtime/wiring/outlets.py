"""Where the mouth's sound goes: to the speaker while there is one, and else to files."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from potato.core.events import Fault
from potato.core.workers import Worker
from potato.runtime.part import Check
from potato.voice.card import AudioDevice, Card, SoundError
from potato.voice.speech import Speech
from potato.voice.wav_folder import WavFolder

if TYPE_CHECKING:
    from potato.runtime.robot import Robot
    from potato.voice.delivery import Recording, Render
    from potato.voice.playback import Playback
    from potato.voice.sounds import Sound

RETRY_S = 10.0


class Outlets:
    def __init__(self, robot: Robot, volume: Callable[[], int]) -> None:
        self._robot = robot
        self._volume = volume
        self._files = WavFolder(robot.audio_out or robot.paths.speech, robot.config.voice.keep_wavs)
        self._playback: Playback | None = None
        self._erasing: asyncio.Future[None] | None = None

    @cached_property
    def card(self) -> Card | None:
        """Shared with the ears. A benchmark sets its own before the robot speaks."""
        if not self._robot.sound_card:
            return None
        from potato.voice.portaudio import PortAudio

        return PortAudio()

    @property
    def speaker_name(self) -> str | None:
        working = self._playback and "speaker" not in self._robot.faults.active
        return self._playback.name if self._playback and working else None

    @property
    def quiet_at(self) -> float:
        return self._playback.quiet_at if self._playback else float("-inf")

    async def watch(self) -> None:
        """Find the speaker, and look again for as long as it is missing."""
        await self._disk.run(import_module, "potato.voice.delivery")  # or the first yelp would wait for numpy
        if self._robot.audio_out or not self.card:
            return
        await self.awake_speaker()
        while True:
            await asyncio.sleep(RETRY_S)
            if "speaker" in self._robot.faults.active:
                await self.awake_speaker(retry=True)

    async def awake_speaker(self, *, retry: bool = False) -> Playback | None:
        """Looking for a missing speaker takes time, so speech leaves that to `watch`."""
        if "speaker" in self._robot.faults.active and not retry:
            return None
        try:
            return await self._woken()
        except SoundError as error:
            self._lost(error)
            return None

    async def _woken(self) -> Playback | None:
        robot = self._robot
        if robot.audio_out or not self.card:
            return None
        self._playback = self._playback or self._playback_for(
            self.card, robot.config.voice.speaker, self._lost
        )
        await self._playback.wake()
        robot.faults.clear("speaker")
        return self._playback

    async def deliver(self, speech: Speech, render: Render, into: Path | None) -> None:
        from potato.voice import delivery

        if into is None and (playback := await self.awake_speaker()):
            await delivery.to_speaker(speech, render, playback)
        else:
            await delivery.to_file(speech, render, self._recording(into))

    async def yelp(self) -> None:
        from potato.voice.sounds import yelp

        if playback := await self.awake_speaker():
            playback.cut_in(yelp())
        else:
            await self._recording(None).add(yelp())

    async def tone(self, pitch_hz: float) -> None:
        from potato.voice.sounds import tone

        if playback := await self.awake_speaker():
            playback.cut_in(tone(pitch_hz))

    def drop(self) -> None:
        if self._playback:
            self._playback.drop()

    def erase_files(self) -> None:
        """Those in the home. A folder that the owner named is the owner's."""
        self._erasing = self._disk.run(WavFolder(self._robot.paths.speech, keep=0).erase)

    async def close(self) -> None:
        if self._playback:
            await self._playback.closed()
        if self._erasing:
            await self._erasing

    async def check(self) -> Check:
        try:
            playback = await self._woken()
        except SoundError as error:
            chosen = self._robot.config.voice.speaker
            return Check(
                "speaker", "fail" if chosen else "warn", f"{error} Speech goes to WAV files.", error.hint
            )
        return Check("speaker", "ok", playback.name if playback else "Speech goes to WAV files in this run.")

    async def devices(self) -> list[AudioDevice]:
        return await self._thread.run(self.card.devices) if self.card else []

    async def try_speaker(self, device: str | None, sound: Sound) -> str:
        """Play on this speaker, or the configured one, and return its whole name. Raises SoundError."""
        if self.card is None:
            raise SoundError("This run has no sound card.", "Use `potato run`.")
        if self._playback:
            await self._playback.closed()  # a card may allow only one stream
        failures: list[SoundError] = []
        trial = self._playback_for(self.card, device or self._robot.config.voice.speaker, failures.append)
        try:
            await trial.wake()
            trial.play(sound)
            await asyncio.sleep(trial.quiet_at - self._robot.clock.monotonic())
        finally:
            await trial.closed()
        if failures:
            raise failures[0]
        return trial.name

    def _playback_for(self, card: Card, name: str, failed: Callable[[SoundError], None]) -> Playback:
        from potato.voice.playback import Playback

        lead_in_s = self._robot.config.voice.lead_in_s
        return Playback(
            lambda: card.speaker(name), lead_in_s, self._robot.clock, self._thread, self._volume, failed
        )

    @cached_property
    def _thread(self) -> Worker:
        return self._robot.worker("speaker", depth=256, patience_s=20)

    @cached_property
    def _disk(self) -> Worker:
        return self._robot.worker("speech folder")

    def _recording(self, into: Path | None) -> Recording:
        from potato.voice.delivery import Recording

        return Recording((lambda: into) if into else self._files.next_path, self._volume(), self._disk)

    def _lost(self, error: SoundError) -> None:
        problem = f"{error} Speech goes to WAV files in {self._files.folder}."
        aloud = "I have no speaker, so I am saving my speech in files."
        self._robot.faults.report(Fault("speaker", problem, error.hint, aloud))
