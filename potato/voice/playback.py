"""Sound on its way to a speaker: in order, without gaps, and with the speaker awake."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from potato.core.clock import Clock
from potato.core.workers import Worker
from potato.voice.card import Rescanned, SoundError, Speaker
from potato.voice.sounds import Sound, pcm, silence

AWAKE_S = 25.0  # longer than the follow-up window, so a conversation pays for one lead-in
_BLOCK_S = 0.04


class Playback:
    """Times come from counting samples, since some devices take sound as fast as it is given."""

    def __init__(
        self,
        open_speaker: Callable[[], Speaker],
        lead_in_s: float,
        clock: Clock,
        worker: Worker,
        volume: Callable[[], int],
        failed: Callable[[SoundError], None],
    ) -> None:
        self._open_speaker, self._lead_in_s, self._clock, self._worker = (
            open_speaker,
            lead_in_s,
            clock,
            worker,
        )
        self._volume, self._failed = volume, failed
        self._speaker: Speaker | None = None
        self._opening = asyncio.Lock()
        self._keeping: asyncio.Task[None] | None = None
        self._urgent: deque[Sound] = deque()
        self._stop = threading.Event()
        self._awake_at = self._awake_until = self._ends_at = 0.0
        self.name = ""
        self.quiet_at = float("-inf")  # when the last real sound leaves the speaker

    @property
    def ahead_s(self) -> float:
        return max(0.0, max(self._ends_at, self._awake_at) - self._clock.monotonic())

    async def wake(self) -> None:
        """Open the speaker and feed it silence for a while. Raises SoundError."""
        self._awake_until = self._clock.monotonic() + AWAKE_S
        async with self._opening:
            if self._speaker is None:
                self._speaker = await self._worker.run(self._open_speaker)
                self.name = self._speaker.name
                self._awake_at = self._clock.monotonic() + self._lead_in_s
                self._keeping = asyncio.create_task(self._keep_awake(), name="speaker")

    def play(self, sound: Sound) -> float:
        """Queue a sound, and return when it will start."""
        lead_in_s = self._awake_at - max(self._ends_at, self._clock.monotonic())
        if lead_in_s > 0:
            self._queue(silence(lead_in_s))
        starts_at = self._queue(sound)
        self._note_sound()
        return starts_at

    def cut_in(self, sound: Sound) -> None:
        """Play at once, without a lead-in. What was playing goes on afterwards."""
        self._urgent.append(sound)
        self._queue(silence(0))
        self._ends_at += sound.seconds
        self._note_sound()

    def drop(self) -> None:
        """Forget what is queued."""
        self._stop.set()
        self._stop = threading.Event()
        if self._ends_at > self._clock.monotonic() + 2 * _BLOCK_S:
            self._ends_at = self._clock.monotonic()
            self._note_sound()

    def close(self) -> None:
        self.drop()
        if self._keeping:
            self._keeping.cancel()
        if self._speaker:
            self._worker.run(self._speaker.close)
        self._speaker, self._awake_at = None, 0.0

    async def closed(self) -> None:
        self.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._worker.run(int), 0.5)

    def _note_sound(self) -> None:
        self.quiet_at = self._ends_at + (self._speaker.latency_s if self._speaker else 0.0)
        self._awake_until = self._ends_at + AWAKE_S

    def _queue(self, sound: Sound) -> float:
        starts_at = max(self._ends_at, self._clock.monotonic())
        if speaker := self._speaker:
            self._ends_at = starts_at + sound.seconds
            writing = self._worker.run(self._write, speaker, sound, self._stop)
            writing.add_done_callback(lambda done: self._written(speaker, done))
        return starts_at

    def _written(self, speaker: Speaker, writing: "asyncio.Future[None]") -> None:
        error = writing.exception()
        if error and speaker is self._speaker:
            self.close()
            if not isinstance(error, SoundError):
                error = SoundError(f"The speaker failed: {error}")
            if not isinstance(error, Rescanned):
                self._failed(error)

    async def _keep_awake(self) -> None:
        while self._clock.monotonic() < self._awake_until:
            queued_s = self._ends_at - self._clock.monotonic()
            if queued_s > _BLOCK_S:
                await asyncio.sleep(min(queued_s - _BLOCK_S, 0.2) + 0.001)
            elif self._speaker:
                self._ends_at = max(self._ends_at, self._clock.monotonic()) + _BLOCK_S
                # Awaited, so that silence cannot pile up behind a card that runs slow.
                writing = self._worker.run(self._write, self._speaker, silence(_BLOCK_S), self._stop)
                await asyncio.wait([writing])
                self._written(self._speaker, writing)
        self.close()

    def _write(self, speaker: Speaker, sound: Sound, stop: threading.Event) -> None:
        samples, step = sound.at(speaker.rate_hz), round(_BLOCK_S * speaker.rate_hz)
        for start in range(0, len(samples) + 1, step):
            while self._urgent:
                speaker.write(pcm(self._urgent.popleft().at(speaker.rate_hz), self._volume()))
            if stop.is_set() or start == len(samples):
                return
            speaker.write(pcm(samples[start : start + step], self._volume()))
            self._worker.progress()
