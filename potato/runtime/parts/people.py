"""Knowing people by sight, and forgetting them."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from hw.driver import BadRecording, DeviceError
from potato.companion import people
from potato.conversation.speakers import UNNAMED
from potato.core.errors import BadInput, PotatoError
from potato.core.protocols import Answer, Intent
from potato.core.workers import Worker
from potato.inference import shelf
from potato.inference.catalogue import Role
from potato.runtime.part import Check, Part

if TYPE_CHECKING:
    from cv2.typing import MatLike

    from hw.recognition import Embedding, Gallery, Watcher
    from potato.memory.memories import Memory
    from potato.runtime.robot import Robot

SITTING_VIEWS, SITTING_S = 5, 20
_MODELS = (Role.FACE_DETECTOR, Role.FACE_RECOGNISER)


class People(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._gallery: Gallery = ()  # replaced and never changed in place, as the camera's thread reads it
        self._sitting: list[Embedding] | None = None  # that thread adds to it while somebody enrols
        self._watcher: Watcher | None = None
        self._one_sitter = asyncio.Lock()

    async def start(self) -> None:
        await self._load_gallery()

    def look(self, frame: MatLike, now: float) -> tuple[tuple[str | None, ...], bool]:
        """Called on the camera's thread."""
        from hw.recognition import Watcher

        if (watcher := self._watcher) is None:
            try:
                watcher = self._load_watcher()
            except PotatoError:  # `doctor` says why
                watcher = Watcher(None, None)
            self._watcher = watcher
        if (sitting := self._sitting) is not None and watcher.can_recognise:
            views = watcher.embeddings(frame)
            sitting += views if len(views) == 1 else []
        return watcher.look(frame, now, self._gallery)

    async def enroll(self, name: str, photo: Path | None) -> people.Person:
        name = people.checked_name(name)
        watcher = await self._worker.run(self._load_watcher)
        if not watcher.can_recognise:
            raise PotatoError("The face models are not installed.", "Run: potato models pull")
        views = await self._worker.run(_photographed, watcher, photo) if photo else None
        self._watcher = watcher  # the models may have arrived since the camera started
        views = views or await self._sit()
        person = await self.robot.store.write(lambda tx: people.enroll(tx, name, views))
        await self._load_gallery()
        return person

    async def forget(self, name: str) -> None:
        from potato.memory.erasure import scrub

        await self.robot.store.write(lambda tx: people.forget(tx, people.checked_name(name)))
        await self._load_gallery()
        await self.robot.store.read(scrub)

    async def whose(self, name: str) -> tuple[str, list[str]]:
        """The speaker that a name means, and the names under which their face is enrolled."""
        name, company = people.checked_name(name), self.robot.company
        await company.reload()
        speaker = UNNAMED if name.casefold() == UNNAMED else company.roster.find(name)
        if speaker is None or (speaker == UNNAMED and name.casefold() != UNNAMED):
            problem = "knows nobody" if speaker is None else "knows more than one person"
            raise BadInput(f"Potato {problem} called {name}.", "See: potato people list")
        return speaker, [face for face in company.roster.enrolled if company.roster.find(face) == speaker]

    async def erase(self, speaker: str, faces: Sequence[str]) -> list[Memory]:
        """All that a person said, with all that came of it, and these faces."""
        robot = self.robot
        for face in faces:
            await self.forget(face)
        await robot.timers.cancel([each for each in await robot.timers.every() if each.speaker == speaker])
        await robot.company.let_go(speaker)
        return await robot.memory.forget(await robot.store.read(lambda db: people.said_by(db, speaker)))

    def intents(self) -> Sequence[Intent]:
        return [self._asked_to_be_forgotten]

    async def _asked_to_be_forgotten(self, text: str) -> Answer | None:
        """A guest has no command line. The owner has, and far more to lose to a mishearing."""
        if not (speaker := self.robot.company.speaker) or not people.asks_to_be_forgotten(text):
            return None
        backed_up = await self.robot.backups.holding(await self.erase(speaker, ()))
        but = ", but it is still in my backups" if backed_up else ""
        return Answer(f"I've forgotten all that you told me{but}.", remember=False)

    async def checks(self) -> Sequence[Check]:
        await self.robot.devices.settled()
        if not self.robot.devices.works("camera"):
            return ()
        try:
            watcher = await self._worker.run(self._load_watcher)
        except PotatoError as error:
            return [Check("faces", "fail", str(error), error.hint)]
        if not watcher.can_recognise:
            return [Check("faces", "warn", "Faces are seen, but not told apart.", "Run: potato models pull")]
        if not (known := await self.robot.store.read(people.everyone)):
            return [Check("faces", "warn", "Nobody is enrolled.", "Run: potato people enroll NAME")]
        return [Check("faces", "ok", f"{len(known)} enrolled")]

    @cached_property
    def _worker(self) -> Worker:
        return self.robot.worker("face recogniser")

    def _load_watcher(self) -> Watcher:
        from hw.recognition import Watcher

        config, folder = self.robot.config.models, self.robot.paths.models
        try:
            return Watcher(*(shelf.find(role, config, folder) for role in _MODELS))
        except DeviceError as error:
            raise PotatoError(str(error), error.hint) from error

    async def _load_gallery(self) -> None:
        self._gallery = await self.robot.store.read(people.gallery)
        await self.robot.company.reload()

    async def _sit(self) -> Sequence[Embedding]:
        """Views of one person in front of the camera."""
        from hw.recognition import all_one_person

        await self.robot.devices.settled()
        if not self.robot.devices.works("camera"):
            raise PotatoError("There is no working camera.", "Give a photo: potato people enroll NAME PHOTO")
        async with self._one_sitter:
            self._sitting = []
            try:
                for _ in range(SITTING_S):
                    await asyncio.sleep(1)
                    if len(views := tuple(self._sitting)) >= SITTING_VIEWS:
                        break
            finally:
                self._sitting = None
        if len(views) < SITTING_VIEWS or not all_one_person(views):
            raise PotatoError(
                "Potato did not get a steady view of one face.",
                "Face the camera alone, from an arm's length, in good light.",
            )
        return views


def _photographed(watcher: Watcher, photo: Path) -> Sequence[Embedding]:
    from hw.images import load_image

    try:
        views = watcher.embeddings(load_image(photo))
    except BadRecording as error:
        raise BadInput(str(error), error.hint) from error
    if len(views) != 1:
        count = "more than one face" if views else "no face"
        raise BadInput(f"Potato sees {count} in {photo}.", "Use a portrait of one person, facing the camera.")
    return views
