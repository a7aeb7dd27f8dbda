"""Who is talking, and whether a guest may be listening."""

from __future__ import annotations

import asyncio
import math
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from hw.readings import Sense, Sight
from potato.companion import room, roster
from potato.conversation.speakers import OWNER, UNNAMED, Audience
from potato.core.errors import PotatoError
from potato.core.events import CompanyChanged, Forgotten
from potato.memory.transaction import Transaction
from potato.runtime.part import Check, Part
from potato.runtime.sensed import Sensed, SenseLost

if TYPE_CHECKING:
    from potato.companion.meeting import Meeting
    from potato.conversation.meanings import Meanings
    from potato.runtime.robot import Robot


class Company(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        owner = robot.config.persona.owner
        self.roster = roster.Roster({OWNER: [owner] if owner else []})
        self._room = room.Room()
        self._resumed = False
        self._sight: Sight | None = None
        self._turn: Audience | None = None
        self._published = (OWNER, False)
        self._ending: asyncio.Task[None] | None = None
        robot.bus.on(Sensed, self._on_sensed)
        robot.bus.on(SenseLost, self._on_lost)
        robot.bus.on(Forgotten, lambda _: robot.spawn(self.reload(), "company"))

    async def start(self) -> None:
        await self.reload()

    @property
    def audience(self) -> Audience:
        """It stays the same for the length of a turn."""
        return self._turn or self._audience(self._room.speaker(self.robot.time.lived()))

    @property
    def speaker(self) -> str:
        return self.audience.speaker

    @property
    def guest_here(self) -> bool:
        """One is speaking, or in view."""
        return self._room.guest_here(self.robot.time.lived())

    @property
    def guest_near(self) -> bool:
        """One is here, or was lately. Nothing of the owner's is volunteered then."""
        return self.audience.guest_near

    @property
    def owner_name(self) -> str:
        return self.roster.owner_name

    def is_owner(self, name: str) -> bool:
        return self.roster.find(name) == OWNER

    def declined(self) -> str:
        return self.audience.declined()

    def status(self) -> dict[str, Any]:
        return {"guest_here": self.guest_here}

    async def checks(self) -> Sequence[Check]:
        await self.reload()
        if self.roster.knows_the_owners_face:
            return ()
        detail = "No enrolled face has the owner's name, so all of them are taken for guests."
        return [Check("owner's face", "warn", detail, "Enrol the owner under the name in persona.owner.")]

    async def reload(self) -> None:
        """After a change to who is known. A command on a stopped robot calls it before it asks."""
        self.roster = await self.robot.store.read(partial(roster.load, owner=self.robot.config.persona.owner))
        if not self._resumed or self._room.floor.speaker not in (*self.roster.names, UNNAMED):
            self._room.floor, self._resumed = await self.robot.store.read(room.saved), True
        self._look()

    @asynccontextmanager
    async def hearing(self, said: str) -> AsyncIterator[str]:
        """Settles whose turn this is. Gives the greeting that is due, if they said who they are."""
        from potato.companion import introductions

        await self.reload()
        before, (meeting, misnamed) = self._room.floor, await self._meeting(said)
        greeting, now_s = meeting.greeting if meeting else "", self.robot.time.lived()
        expected = meeting.speaker if meeting else self._room.speaker(now_s)
        if expected not in (OWNER, before.speaker):
            self.robot.store.count("guests", "chance")
        speaker = self._room.hear(now_s, meeting.speaker if meeting else None)
        if meeting and speaker != meeting.speaker:
            greeting = self._doubted()
        elif meeting and meeting.brings_a_guest:
            self._room.expect_guest(now_s)
        self._turn = replace(self._audience(speaker), misnamed=misnamed)
        try:
            await self._save(before)
            yield greeting
            if speaker and introductions.takes_leave(said):
                before = self._room.floor
                self._room.part()
                await self._save(before)
        finally:
            self._turn = None
            self._changed()

    async def let_go(self, speaker: str) -> None:
        """A guest who is being erased may still be in the room, but no longer by name."""
        if speaker and (before := self._room.floor).speaker == speaker:
            self._room.floor = replace(before, speaker=UNNAMED, named=False)
            await self.robot.store.write(partial(room.save, floor=self._room.floor))

    def _doubted(self) -> str:
        seen = " and ".join(sorted(face or self.owner_name or "my owner" for face in self._room.in_view))
        return f"Hello. I can only see {seen}, so come where I can see you."

    def _audience(self, speaker: str) -> Audience:
        now_s = self.robot.time.lived()
        others = tuple(
            name for name in self.roster.names if name not in (OWNER, speaker) and not self.is_owner(name)
        )
        near, in_doubt = self._room.guest_near(now_s), self._room.in_doubt(now_s)
        return Audience(speaker, self.owner_name, near, in_doubt, others=others)

    @cached_property
    def _meanings(self) -> Meanings:
        from potato.conversation.meanings import Meanings

        return Meanings(self.robot.models.embed)

    async def _meeting(self, said: str) -> tuple[Meeting | None, bool]:
        from potato.companion import meeting

        speaker = self._room.speaker(now_s := self.robot.time.lived())
        seen, configured = self._room.in_view == {speaker}, bool(self.robot.config.persona.owner)
        naming = await self.robot.store.read(
            partial(meeting.naming, text=said, speaker=speaker, lived_s=now_s)
        )
        doorway = meeting.Doorway(self.roster, speaker, seen, configured, self._meanings)
        found = await doorway.meeting(said, naming)
        return found, found is None and naming.bare

    async def _save(self, before: room.Floor) -> None:
        """An owner who is alone costs no write."""
        floor = self._room.floor

        def save(tx: Transaction) -> None:
            room.save(tx, floor)
            if floor.speaker != before.speaker:
                tx.record("guests", "met" if floor.speaker else "parted")

        if floor.speaker or before.speaker or floor.guest_s != before.guest_s:
            self.robot.store.count("guests", "ran")
            with suppress(PotatoError):  # the turn will meet a full disk too, and report it
                await self.robot.store.write(save)

    def _on_sensed(self, sensed: Sensed) -> None:
        for sight in (each for each in sensed.readings if isinstance(each, Sight)):
            self._sight = sight
            self._look()

    def _on_lost(self, lost: SenseLost) -> None:
        if Sense.SIGHT in lost.senses:
            self._sight = None
            self._look()

    def _look(self) -> None:
        faces = self._sight.faces if self._sight else ()
        seen = {self.roster.speaker(face) for face in faces if face}
        if None in faces and self._sight and self._sight.recognising and self.roster.knows_the_owners_face:
            seen.add(UNNAMED)
        self._room.see(frozenset(seen), self.robot.time.lived())
        self._changed()

    def _changed(self) -> None:
        if (now := (self.speaker, self.guest_here)) != self._published:
            self._published = now
            self.robot.bus.publish(CompanyChanged())
        if self._ending is None and self._room.guest_holds_for_s(self.robot.time.lived()) < math.inf:
            self._ending = self.robot.spawn(self._see_the_guest_out(), "company")

    async def _see_the_guest_out(self) -> None:
        while (left_s := self._room.guest_holds_for_s(self.robot.time.lived())) < math.inf:  # noqa: ASYNC110
            await asyncio.sleep(max(left_s, 0.01))
        self._ending = None
        self._changed()
