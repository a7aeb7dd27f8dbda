"""Hearing: the microphone, kept open, and recordings played in its place."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hw.readings import Button, Sense
from potato.core.errors import PotatoError
from potato.core.workers import Worker
from potato.inference.catalogue import Role
from potato.runtime.part import Check, Part
from potato.runtime.sensed import Sensed, SenseLost
from potato.voice.card import DeadMicrophone, SoundError
from potato.voice.endpointing import FRAME_S, Frame

if TYPE_CHECKING:
    from potato.runtime.robot import Robot
    from potato.runtime.turn.listening import Listening
    from potato.voice.capture import Capture
    from potato.voice.recognition import Transcriber

RETRY_S = (0.5, 1.0, 2.0, 5.0, 10.0)


class Ears(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self.microphone: str | None = None  # its name, while it delivers sound
        self._transcriber: Transcriber | None = None
        self._tap: list[Frame] | None = None
        self._one_recording = asyncio.Lock()
        robot.bus.on(Sensed, self._on_sensed)
        robot.bus.on(SenseLost, self._on_lost)

    async def start(self) -> None:
        robot = self.robot
        self.listening.follow_replies()
        if robot.llm and robot.config.hearing.enabled and robot.mouth.outlets.card:
            robot.spawn(self._keep_listening(), "hearing")

    async def stop(self) -> None:
        self._transcriber = None

    def status(self) -> dict[str, Any]:
        return {"microphone": self.microphone}

    async def checks(self) -> Sequence[Check]:
        from potato.runtime.wiring.sound_checks import microphone_check

        return [await microphone_check(self.robot)]

    async def loop_check(self) -> Check:
        """Say something, and see whether the microphone hears it."""
        from potato.runtime.wiring.sound_checks import loop_check

        return await loop_check(self.robot)

    async def load(self) -> None:
        await self._whisper.run(self._loaded)

    def transcribe(
        self, frames: list[Frame], unwanted: Callable[[], bool] = bool, *, full_window: bool = False
    ) -> asyncio.Future[str]:
        return self._whisper.run(
            lambda: self._loaded().transcribe(frames, full_window=full_window, unwanted=unwanted)
        )

    async def frames_of(self, wav: Path, silence_s: float) -> list[Frame]:
        from potato.voice.sensing import frames_of

        return await self._whisper.run(frames_of, wav, silence_s)

    async def hear(self, wav: Path) -> None:
        """Hear a recording as if in the room, at the clock's pace, and wait for the turns that it makes."""
        robot = self.robot
        if not robot.llm:
            return robot.store.count("hearing", "no model")
        frames = await self.frames_of(wav, robot.config.hearing.pause_s + 0.5)
        await self.load()
        async with self._one_recording:
            began_at = robot.clock.monotonic()
            for count, frame in enumerate(frames, 1):
                await asyncio.sleep(began_at + count * FRAME_S - robot.clock.monotonic())
                self.listening.feed(frame, began_at + count * FRAME_S)
        await self.listening.settled()

    @asynccontextmanager
    async def recording(self, device: str | None = None) -> AsyncIterator[list[Frame]]:
        """A list that fills with what a microphone hears, which makes no turn. Raises SoundError."""
        frames: list[Frame] = []
        async with self._one_recording:
            if self.microphone and (device or "").casefold() in self.microphone.casefold():
                self._tap = frames
                try:
                    yield frames
                finally:
                    self._tap = None
            else:
                async with (await self._open(device, self._testing)).into(frames):
                    yield frames

    @cached_property
    def listening(self) -> Listening:
        from potato.runtime.turn.listening import Listening

        return Listening(self.robot, self.transcribe)

    async def _open(self, device: str | None, thread: Worker) -> Capture:
        card = self.robot.mouth.outlets.card
        if card is None:
            raise SoundError("This run has no sound card.", "Use `potato run`.")

        def opened() -> Capture:
            microphone = card.microphone(device or self.robot.config.hearing.microphone)
            from potato.voice.capture import Capture

            return Capture(microphone, thread, self.robot.clock)

        return await thread.run(opened)

    async def _keep_listening(self) -> None:
        thread = self.robot.worker("microphone")
        failures, has_worked = 0, False
        while True:
            try:
                if self._transcriber is None:  # it is loaded only for a robot that has a microphone
                    await (await self._open(None, thread)).close()
                    await self.load()
                await self._listen(await self._open(None, thread))
            except PotatoError as error:
                worked, self.microphone = self.microphone is not None, None
                failures, has_worked = 0 if worked else failures + 1, has_worked or worked
                dead = isinstance(error, DeadMicrophone)
                # One hiccup is not a fault, and a robot that never had a microphone need not complain aloud.
                if failures or dead:
                    aloud = "I can't hear anything. Please check my microphone." if has_worked or dead else ""
                    self.robot.faults.report_error("microphone", error, aloud)
                    self.robot.store.count("hearing", "microphone failed")
            await asyncio.sleep(RETRY_S[min(failures, len(RETRY_S) - 1)])

    async def _listen(self, capture: Capture) -> None:
        listening = self.listening
        try:
            while True:
                frame, heard_at = await capture.next()
                if self.microphone is None and capture.has_signal:
                    self.microphone = capture.name
                    self.robot.faults.clear("microphone")
                if self._tap is not None:
                    self._tap.append(frame)
                elif not self._one_recording.locked():
                    listening.feed(frame, heard_at)
        except SoundError:
            listening.lose_sound()
            raise
        finally:
            await capture.close()

    @cached_property
    def _whisper(self) -> Worker:
        return self.robot.worker("transcriber")

    @cached_property
    def _testing(self) -> Worker:
        return self.robot.worker("microphone test")

    def _loaded(self) -> Transcriber:
        if self._transcriber is None:
            path = self.robot.models.path(Role.HEARING)
            from potato.voice.recognition import Transcriber

            self._transcriber = Transcriber(path, self.robot.models.threads)
        return self._transcriber

    def _on_sensed(self, event: Sensed) -> None:
        for reading in event.readings:
            if isinstance(reading, Button):
                self.listening.button(pressed=reading.pressed)

    def _on_lost(self, event: SenseLost) -> None:
        if Sense.BUTTON in event.senses:
            self.listening.button(pressed=False)
