"""An open microphone, as frames with the times at which they were heard."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import numpy as np

from potato.core.clock import Clock
from potato.core.workers import Worker
from potato.voice.card import RAISE_ITS_LEVEL, DeadMicrophone, Microphone
from potato.voice.endpointing import FRAME_S, Frame
from potato.voice.recognition import SpeechDetector

DEAD_AFTER_S = 30.0
_DRIFT = 0.002  # far more than any card's crystal is out by
_CATCH_UP = 0.02  # for the time of sound that a full buffer lost


class Capture:
    """Made on the worker that it is given."""

    def __init__(self, microphone: Microphone, worker: Worker, clock: Clock) -> None:
        self.name = microphone.name
        self.has_signal = False
        self._microphone, self._worker, self._clock = microphone, worker, clock
        self._detector = SpeechDetector()
        self._frames: deque[Frame] = deque()
        self._heard_at = self._due_at = clock.monotonic()
        self._flat_frames = 0

    async def next(self) -> tuple[Frame, float]:
        # A device with no pace of its own, such as a file, is held to the clock's.
        self._due_at += FRAME_S * (1 - _DRIFT)
        await asyncio.sleep(self._due_at - self._clock.monotonic())
        if not self._frames:
            self._frames.extend(await self._worker.run(self._read))
        frame = self._frames.popleft()
        flat = np.ptp(frame.samples) < 1e-6
        self._flat_frames = self._flat_frames + 1 if flat else 0
        self.has_signal |= not flat
        if self._flat_frames * FRAME_S >= DEAD_AFTER_S:
            raise DeadMicrophone(f"The microphone {self.name!r} delivers only zeros.", RAISE_ITS_LEVEL)
        # Frames that waited in a buffer were heard before now.
        self._heard_at = min(self._heard_at + FRAME_S * (1 + _CATCH_UP), self._clock.monotonic())
        return frame, self._heard_at

    @asynccontextmanager
    async def into(self, frames: list[Frame]) -> AsyncIterator[None]:
        """Fill the list for the length of the block, and then close."""

        async def fill() -> None:
            while True:
                frames.append((await self.next())[0])

        filling = asyncio.create_task(fill())
        try:
            yield
            if filling.done():
                filling.result()
        finally:
            filling.cancel()
            await self.close()

    async def close(self) -> None:
        await self._worker.run(self._microphone.close)

    def _read(self) -> list[Frame]:
        while not (frames := self._detector.frames(self._microphone.read())):
            pass
        return frames
