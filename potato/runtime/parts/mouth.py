"""Speaking: replies, announcements and the yelp, through a speaker or into WAV files."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from potato.core.errors import PotatoError, explained
from potato.core.events import Activity, Addressed, Announced, Fault, Forgotten
from potato.core.protocols import Intent
from potato.core.workers import Worker
from potato.inference.catalogue import Role
from potato.runtime.part import Check, Part
from potato.runtime.wiring.loudness import Loudness
from potato.runtime.wiring.outlets import Outlets
from potato.voice import cleaner
from potato.voice.activity import Activities
from potato.voice.commands import Command, Order, parse
from potato.voice.speech import PACE, Speech, joined, opening

if TYPE_CHECKING:
    from potato.runtime.robot import Robot
    from potato.voice.sounds import Sound
    from potato.voice.synthesis import Synthesiser

YELP = "Eek!"
_MOST_WAITING = 16


class Mouth(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self.activities = Activities(robot.bus)
        self.outlets = Outlets(robot, lambda: self.loudness.volume)
        self.latest: Speech | None = None  # the one being said, or the last that was
        self._speeches: dict[Speech, asyncio.Task[None]] = {}
        self._floor = asyncio.Lock()
        self._synthesiser: Synthesiser | None = None
        self._prepared: tuple[str, asyncio.Task[Sound | None]] | None = None
        robot.bus.on(Fault, self._on_fault)
        robot.bus.on(Forgotten, self._on_forgotten)
        robot.bus.on(Addressed, self._on_addressed)

    @cached_property
    def loudness(self) -> Loudness:
        return Loudness(self.robot, self.hush)

    async def start(self) -> None:
        self.robot.spawn(self.outlets.watch(), "speaker")
        if self.robot.llm:
            self.robot.spawn(self.load(), "voice")

    async def stop(self) -> None:
        await self.outlets.close()
        self._synthesiser = None

    def status(self) -> dict[str, Any]:
        loudness = {"volume": self.loudness.volume, "muted": self.loudness.muted}
        return loudness | {"activity": self.activities.shown.value, "speaker": self.outlets.speaker_name}

    async def checks(self) -> Sequence[Check]:
        return [await self.outlets.check(), self.loudness.check()]

    def intents(self) -> Sequence[Intent]:
        return [self.loudness.obey]

    async def load(self) -> None:
        await self._piper.run(self._loaded)

    def begin(self, *, into: Path | None = None) -> Speech:
        """A speech waits for the ones that had words before it."""
        speech = Speech()

        def let_go(_: object) -> None:
            del self._speeches[speech]
            speech.cut_short()  # at shutdown; it does nothing to a speech that has ended

        self._speeches[speech] = self.robot.spawn(self._deliver(speech, into), "voice")
        self._speeches[speech].add_done_callback(let_go)
        return speech

    async def say(self, text: str) -> str:
        """Say something outside a turn. Returns the words that were really said."""
        pieces = cleaner.pieces(text, [self.robot.config.persona.name])
        self.robot.bus.publish(Announced(joined(pieces)))
        if len(self._speeches) >= _MOST_WAITING:
            self.robot.store.count("speech", "too much waiting")
            return ""
        speech = self.begin()
        for piece in pieces:
            speech.add(piece)
        return await speech.finish()

    def prepare(self, text: str) -> None:
        """Make the first sound of what is probably about to be said."""
        first = joined(opening(cleaner.pieces(text)))
        if first and self.robot.llm and not (self._prepared and self._prepared[0] == first):
            self._prepared = first, self.robot.spawn(self._render_ahead(first), "voice")

    def wake(self) -> None:
        """Something is about to be said, so the speaker's lead-in can run meanwhile."""
        if not self.loudness.muted:
            self.robot.spawn(self.outlets.awake_speaker(), "speaker")

    def yelp(self) -> None:
        self.robot.bus.publish(Announced(YELP))
        self.robot.store.count("speech", "yelp muted" if self.loudness.muted else "yelped")
        if not self.loudness.muted:
            self.robot.spawn(self.outlets.yelp(), "speaker")

    def hush(self, *, unwritten_too: bool = False) -> None:
        """Drop what is being said and all that waits to be, and if asked a reply that has no words yet."""
        for speech, task in self._speeches.items():
            if speech.text or unwritten_too:
                speech.cut_short()
                task.cancel()
                self.robot.store.count("speech", "cut short")
        self.outlets.drop()

    async def _deliver(self, speech: Speech, into: Path | None) -> None:
        try:
            with self.activities.doing(Activity.THINKING):
                if not await speech.has_words():
                    return speech.end()
                if not self.robot.llm or (self.loudness.muted and not into):
                    self.robot.store.count("speech", "muted" if self.robot.llm else "no model")
                else:
                    async with self._floor:
                        self.latest = speech
                        with self.activities.doing(Activity.SPEAKING):
                            await self.outlets.deliver(speech, self.render, into)
                    self.robot.store.count("speech", "written" if speech.file else "spoken")
                    self.robot.faults.clear("voice")
        except Exception as error:  # the words are still shown, and the turn goes on
            speech.problem = explained(error)
            self.robot.faults.report_error("voice", error)
        await speech.written()
        speech.end()

    async def render(self, text: str) -> Sound:
        prepared, self._prepared = self._prepared, None
        if prepared and prepared[0] == text and (sound := await prepared[1]):
            return sound
        return await self._synthesise(text)

    async def _render_ahead(self, text: str) -> Sound | None:
        try:
            return await self._synthesise(text)
        except PotatoError:  # it is reported if the words are really wanted
            return None

    def _synthesise(self, text: str) -> asyncio.Future[Sound]:
        pace = self.robot.config.voice.pace * PACE[self.robot.feeling.now().mood]
        return self._piper.run(lambda: self._loaded().render(text, pace))

    @cached_property
    def _piper(self) -> Worker:
        return self.robot.worker("voice")

    def _loaded(self) -> Synthesiser:
        if self._synthesiser is None:
            path = self.robot.models.path(Role.VOICE)
            from potato.voice.synthesis import Synthesiser

            self._synthesiser = Synthesiser(path, self.robot.models.threads)
        return self._synthesiser

    def _on_addressed(self, event: Addressed) -> None:
        # A turn waits for the one before it, so its intent would come too late to stop that one.
        if parse(event.text, (self.robot.config.persona.name,)) in (Command(Order.STOP), Command(Order.MUTE)):
            self.hush(unwritten_too=True)
        self.wake()

    def _on_fault(self, fault: Fault) -> None:
        if fault.aloud and self.robot.live:
            self.robot.spawn(self.say(fault.aloud), "voice")

    def _on_forgotten(self, _: Forgotten) -> None:
        self._prepared = None
        self.outlets.erase_files()
