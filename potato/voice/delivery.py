"""Carrying a speech, as its words come, to a speaker or a file."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

import soundfile

from potato.core.errors import PotatoError
from potato.core.workers import Worker
from potato.voice.playback import Playback
from potato.voice.sounds import Sound, pcm
from potato.voice.speech import Speech

Render = Callable[[str], Awaitable[Sound]]

_MOST_QUEUED_S = 6.0


async def to_speaker(speech: Speech, render: Render, playback: Playback) -> None:
    """Returns when the last word has been heard."""
    loop = asyncio.get_running_loop()
    while await speech.has_words():
        text = await speech.next_words(playback.ahead_s)
        sound = await render(text)
        await playback.wake()
        speech.sounds(text, playback.play(sound), sound.seconds)
        if playback.ahead_s > _MOST_QUEUED_S:
            await asyncio.sleep(playback.ahead_s - _MOST_QUEUED_S)
    await asyncio.sleep(playback.quiet_at - loop.time())


async def to_file(speech: Speech, render: Render, recording: "Recording") -> None:
    while await speech.has_words():
        text = await speech.next_words(queued_s=_MOST_QUEUED_S)
        speech.file = await recording.add(await render(text))
        speech.sounds(text, starts_at=0, seconds=0)


class Recording:
    """A WAV file that is whole after each sound, so that it can be played while it grows."""

    def __init__(self, choose_path: Callable[[], Path], volume: int, disk: Worker) -> None:
        self._choose_path, self._volume, self._disk = choose_path, volume, disk
        self._path: Path | None = None

    def add(self, sound: Sound) -> "asyncio.Future[Path]":
        return self._disk.run(self._append, sound)

    def _append(self, sound: Sound) -> Path:
        samples, fresh = pcm(sound.samples, self._volume), self._path is None
        self._path = self._path or self._choose_path()
        try:
            if fresh:
                soundfile.write(self._path, samples, sound.rate_hz, format="WAV")
            else:
                with soundfile.SoundFile(self._path, "r+") as wav:
                    wav.seek(0, soundfile.SEEK_END)
                    wav.write(samples)
        except soundfile.SoundFileError as error:
            raise PotatoError(
                f"Speech could not be written to {self._path}.",
                "Check that the folder is there and the disk has room.",
            ) from error
        return self._path
