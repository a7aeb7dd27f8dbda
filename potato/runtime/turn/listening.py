"""From frames of sound to turns of conversation."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable, Coroutine
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from potato.core.errors import PotatoError
from potato.core.events import Activity, Addressed, Replied
from potato.voice.attention import Attention, Name, Reason
from potato.voice.endpointing import FRAME_S, LONGEST_S, Endpointer, Frame, Turning, Utterance
from potato.voice.own_voice import TAIL_S, Interruptions, is_echo, resembles

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

# Given frames, and a way to ask whether the words are still wanted.
Transcribe = Callable[[list[Frame], Callable[[], bool]], "asyncio.Future[str]"]

AFTER_NAME_S = 1.2  # people say "Potato", and wait a moment before the rest
_NAME_S, _GUESS_WITHIN_S = 0.8, 8.0  # from an utterance's start
_CHATTER_S = 15.0
_MOST_WAITING = 4
_LISTENING_HZ, _THINKING_HZ = 660.0, 495.0


@dataclass(frozen=True)
class Transcribed:
    """Published when Whisper has the words of a whole utterance, whoever they were for."""

    text: str


@dataclass(frozen=True)
class _Guess:
    words: asyncio.Future[str]
    unwanted: threading.Event


class Listening:
    def __init__(self, robot: Robot, transcribe: Transcribe) -> None:
        self._robot, self._mouth, self._transcribe = robot, robot.mouth, transcribe
        hearing = robot.config.hearing
        self._name = Name([robot.config.persona.name, *hearing.spellings])
        self._attention = Attention(hearing.follow_up_s)
        self._endpointer = Endpointer(hearing.pause_s)
        self._interruptions = Interruptions()
        self._checking: asyncio.Task[None] | None = None
        self._guess: _Guess | None = None
        self._shown = ExitStack()
        self._held = self._was_held = False
        self._began_at = self._called_at = self._own_until = self._chatter_until = float("-inf")
        self._tasks: set[asyncio.Task[None]] = set()

    def follow_replies(self) -> None:
        robot = self._robot
        robot.bus.on(Replied, lambda _: self._attention.replied(robot.clock.monotonic()))
        robot.bus.on(Addressed, self._on_addressed)

    def expect_an_answer(self) -> None:
        """Potato has spoken first, so the answer needs no name."""
        self._attention.replied(self._robot.clock.monotonic())

    def _on_addressed(self, event: Addressed) -> None:
        if event.source != "voice":  # whoever types is no television
            self._attention.addressed()

    def feed(self, frame: Frame, heard_at: float) -> None:
        if self._mouth.outlets.quiet_at + TAIL_S > heard_at and not self._held:
            self._own_until = heard_at
            self._over_its_own_voice(frame)
            return
        self._interruptions.clear()
        match self._endpointer.feed(frame, held=self._held):
            case Turning.BEGAN:
                self._began_at, self._was_held = heard_at, self._held
                self._shown.enter_context(self._mouth.activities.doing(Activity.LISTENING))
                self._mouth.wake()
            case Turning.PAUSED if self._worth_a_guess(heard_at):
                self._guess = self._guess_at(self._endpointer.so_far())
            case Turning.RESUMED:
                self._drop_guess()
            case Turning.ENDED:
                self._end(finished=True)
            case Turning.OVERRAN:
                self._attention.end_conversation()
                self._end(finished=False)

    def button(self, *, pressed: bool) -> None:
        if pressed == self._held:
            return
        self._held = pressed
        if pressed:
            self._mouth.hush(unwritten_too=True)
            self._shown.enter_context(self._mouth.activities.doing(Activity.LISTENING))
            self._tone(_LISTENING_HZ)
            self._was_held = True
        else:
            self._end(finished=True)

    def lose_sound(self) -> None:
        self._end(finished=False)

    async def settled(self) -> None:
        """Wait for the turns that have been heard."""
        while self._tasks:
            await asyncio.wait(self._tasks)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = self._robot.spawn(work, "hearing")
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _count(self, reason: str) -> None:
        self._robot.store.count("hearing", reason)

    def _tone(self, pitch_hz: float) -> None:
        if self._robot.config.hearing.tone and not self._mouth.loudness.muted:
            self._robot.spawn(self._mouth.outlets.tone(pitch_hz), "speaker")

    def _own_words(self) -> str:
        return self._mouth.latest.text if self._mouth.latest else ""

    def _worth_a_guess(self, now: float) -> bool:
        """A guess at every pause of a television would keep every core busy all evening."""
        length_s = now - self._began_at
        if self._held or self._expected():
            return length_s < _GUESS_WITHIN_S
        # Anything shorter is its name at most, and a wrong guess keeps Whisper from the right one.
        return _NAME_S < length_s < _GUESS_WITHIN_S and now > self._chatter_until

    def _expected(self) -> bool:
        return self._attention.expects(self._began_at, face=self._robot.feeling.face_in_view)

    def _ignore(self) -> None:
        self._chatter_until = self._robot.clock.monotonic() + _CHATTER_S
        self._count("not meant for it")

    def _guess_at(self, utterance: Utterance) -> _Guess | None:
        """Transcribe, recall and prefill, in case this pause is the end."""
        if not utterance.is_speech or len(self._tasks) >= _MOST_WAITING:
            return None
        unwanted = threading.Event()
        guess = _Guess(self._transcribe(utterance.frames, unwanted.is_set), unwanted)

        def prepare(words: asyncio.Future[str]) -> None:
            if guess is not self._guess or words.cancelled() or words.exception():
                return
            if self._was_held or self._expected() or self._name.is_in(words.result()):
                self._robot.talk.prepare(self._name.removed_from(words.result()))

        guess.words.add_done_callback(prepare)
        return guess

    def _drop_guess(self) -> None:
        if self._guess:
            self._guess.unwanted.set()
            self._guess.words.cancel()
        self._guess = None

    def _end(self, *, finished: bool) -> None:
        """An utterance is `finished` if its speaker ended it."""
        if self._endpointer.under_way:
            utterance = self._endpointer.take()
            guess, self._guess = self._guess or self._guess_at(utterance), None
            if guess is None:
                self._count("too much at once" if utterance.is_speech else "not speech")
            else:
                self._count("chance")
                gap_s = self._began_at - self._own_until - FRAME_S
                self._spawn(self._answer(guess, utterance, self._began_at, gap_s, self._was_held, finished))
        self._shown.close()

    async def _answer(
        self, guess: _Guess, utterance: Utterance, began_at: float, gap_s: float, button: bool, finished: bool
    ) -> None:
        with self._mouth.activities.doing(Activity.THINKING):
            text = await guess.words
            self._robot.bus.publish(Transcribed(text))
            if not text:
                return self._count("no words")
            if not button and is_echo(text, self._own_words(), gap_s, utterance.voiced_s):
                return self._count("its own voice")
            named = self._name.is_in(text) or began_at <= self._called_at
            if not (finished or named or button):
                return self._ignore()
            face = self._robot.feeling.face_in_view
            reason = self._attention.reason(began_at, named=named, button=button, face=face)
            if reason is None:
                return self._ignore()
            if not button and self._name.is_all_of(text) and await self._more_follows(began_at, utterance):
                return None
            if utterance.length_s >= LONGEST_S:  # the radio that kept it open is still playing
                self._attention.end_conversation()
            self._count(reason)
            self._tone(_THINKING_HZ)
            try:
                words = self._name.removed_from(text)
                await self._robot.talk.turn(words, source="voice", learn=reason is not Reason.FOLLOW_UP)
            except PotatoError as error:
                self._robot.faults.report_error(
                    "spoken turn", error, "I heard you, but I can't answer just now."
                )
            else:
                self._robot.faults.clear("spoken turn")

    async def _more_follows(self, began_at: float, name: Utterance) -> bool:
        self._called_at = began_at + name.length_s + AFTER_NAME_S
        await asyncio.sleep(self._called_at - self._robot.clock.monotonic())
        return self._began_at > began_at

    def _over_its_own_voice(self, frame: Frame) -> None:
        self._end(finished=False)
        self._interruptions.feed(frame)
        volume = self._mouth.loudness.volume
        free = self._checking is None or self._checking.done()
        if free and (frames := self._interruptions.worth_transcribing(volume)):
            self._checking = self._spawn(self._stop_if_told(frames, volume))

    async def _stop_if_told(self, frames: list[Frame], volume: int) -> None:
        text = await self._transcribe(frames, lambda: False)
        if self._name.is_told_to_stop(text) and not self._name.is_told_to_stop(self._own_words()):
            self._mouth.hush()
            self._count("interrupted")
        elif resembles(text, self._own_words()) and not self._name.is_in(text):
            self._interruptions.was_echo(frames, volume)
            self._count("its own voice")
