"""Speaking first. With nobody there, or with a stop that only a person can lift, it schedules nothing."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from hw.readings import Sense, Sight
from potato.body.light import until_quiet_hours_change_s
from potato.companion.approaches import restraint
from potato.companion.approaches.restraint import EVERY_S, NEVER_S, Hindrance, Moment, State
from potato.core.errors import PotatoError
from potato.core.events import Activity, Addressed, Announced, ClockChanged, Replied
from potato.core.protocols import Answer, Intent
from potato.memory.transaction import Transaction
from potato.runtime.part import Part
from potato.runtime.sensed import Sensed, SenseLost

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

NAME = "approaches"
LINGER_S = 6.0  # a passer-by is gone by then, and a stranger is known for one
LONGEST_NAP_S = 6 * 3600.0
REBUFF_WITHIN_S = 120.0
GUEST_UNLIKELY_S = 1800.0  # a face that cannot be recognised is the owner's for so long after they spoke


class Approaches(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        saved = robot.store.saved(restraint.SAVED_KEY, {})
        self.state = State(**saved | {"generated_s": tuple(saved.get("generated_s", ()))})
        self._sight: Sight | None = None
        self._uttered_s = NEVER_S
        self._stirred = asyncio.Event()
        self._answer: tuple[str, str] | None = None  # a request to hush or to stop, and what to say to it
        robot.bus.on(Sensed, self._on_sensed)
        robot.bus.on(SenseLost, self._on_lost)
        robot.bus.on(Addressed, self._on_addressed)
        robot.bus.on(Replied, self._on_utterance)
        robot.bus.on(Announced, self._on_utterance)
        robot.bus.on(ClockChanged, lambda _: self._stirred.set())

    async def start(self) -> None:
        if self.robot.config.approaches.enabled:
            self.robot.spawn(self._keep_company(), NAME)
            if self.robot.llm:
                from potato.runtime.wiring.curiosity import Curiosity

                Curiosity(self.robot).start()

    def status(self) -> dict[str, Any]:
        held_by = self.hindrance()
        left_s = max(0.0, self.state.hushed_until_s - self.robot.time.lived())
        told = {"held_by": held_by and held_by.name, "quiet_for_s": round(left_s)}
        return {"speaking_first": told | {"unanswered": self.state.unanswered}}

    def intents(self) -> Sequence[Intent]:
        return (self._acknowledge,)

    def moment(self) -> Moment:
        robot, time = self.robot, self.robot.time
        talk = robot.gravity.conversations.latest
        heard_s = talk.last_turn_s if talk.number else NEVER_S
        return Moment(
            time.lived(),
            None if self._sight is None else len(self._sight.faces),
            heard_s,
            max(heard_s, self._uttered_s, self.state.spoke_s),
            said_goodbye=talk.ended_by == "goodbye",
            time_trusted=time.wall() is not None,
            quiet_hours_left_s=until_quiet_hours_change_s(time, robot.config.time)
            if time.quiet_hours()
            else 0,
            muted=robot.mouth.loudness.muted,
            busy=robot.talk.busy or robot.sleep.asleep or robot.mouth.activities.shown is not Activity.IDLE,
        )

    def hindrance(self) -> Hindrance | None:
        config = self.robot.config.approaches
        if not config.enabled:
            return Hindrance("turned off", math.inf)
        return restraint.hindrance(self.moment(), self.state, 60 * config.rest_minutes)

    @property
    def alone_with_the_owner(self) -> bool:
        """It takes a sign that this is the owner, and not only the lack of a sign of anybody else."""
        company, moment = self.robot.company, self.moment()
        faces = self._sight.faces if self._sight else ()
        if company.guest_near or len(faces) > 1:
            return False
        if faces and faces[0]:
            return company.is_owner(faces[0])
        return moment.lived_s - moment.heard_s < GUEST_UNLIKELY_S

    def change(self, how: Callable[[State], State]) -> Callable[[Transaction], None]:
        """It holds at once, even on a full disk. Returns what saves it."""
        self.state = how(self.state)
        return partial(Transaction.save, key=restraint.SAVED_KEY, value=asdict(self.state))

    async def _keep_company(self) -> None:
        nap_s = EVERY_S
        while True:
            self._stirred.clear()
            wait_s: float | None = math.inf
            if restraint.somebody_there(self.moment(), self.state):
                wait_s = await self._consider()
                await asyncio.sleep(EVERY_S)
            if wait_s is None:  # only time can bring something to say, so it looks ever less often
                wait_s = nap_s = min(2 * nap_s, LONGEST_NAP_S)
            with suppress(TimeoutError):
                async with asyncio.timeout(None if wait_s == math.inf else max(wait_s - EVERY_S, 0.01)):
                    await self._stirred.wait()
                nap_s = EVERY_S
                await asyncio.sleep(LINGER_S)

    async def _consider(self) -> float | None:
        """Returns how long there is no point in considering again, or None where there is no telling."""
        robot, held_by = self.robot, self.hindrance()
        robot.store.count(NAME, "chance")
        if held_by:
            robot.store.count(NAME, held_by.name)
            return held_by.lasts_s
        from potato.runtime.wiring import approaching

        try:
            return EVERY_S if await approaching.approach(robot) else None
        except PotatoError:  # what cannot be noted as said would be said for ever
            robot.store.count(NAME, "not saved")
            return None

    def _on_sensed(self, sensed: Sensed) -> None:
        for sight in (each for each in sensed.readings if isinstance(each, Sight)):
            before, self._sight = self._sight.faces if self._sight else (), sight
            if set(sight.faces) - set(before):
                self._stirred.set()

    def _on_lost(self, lost: SenseLost) -> None:
        if Sense.SIGHT in lost.senses:
            self._sight = None

    def _on_utterance(self, _: object) -> None:
        self._uttered_s = self.robot.time.lived()

    def _on_addressed(self, event: Addressed) -> None:
        """Not in the intent: the mouth answers a plain "be quiet" before this part is asked."""
        from potato.companion.approaches import hushing

        robot, before, name = self.robot, self.state, self.robot.config.persona.name
        now_s, until_s, self._answer = robot.time.lived(), before.hushed_until_s, None
        just_spoke = bool(before.unanswered) and now_s - before.spoke_s < REBUFF_WITHIN_S
        if hush := hushing.asked(event.text, name, just_spoke_first=just_spoke):
            for_s = hushing.length_s(hush, robot.time.now(), 3600 * robot.config.approaches.be_quiet_hours)
            until_s, self._answer = now_s + for_s, (event.text, hushing.promise(for_s))
        elif until_s > now_s and hushing.lets_off(event.text, name):
            until_s, self._answer = NEVER_S, (event.text, "Good. I was bottling it up.")
        save = self.change(lambda state: replace(state, unanswered=0, hushed_until_s=until_s))

        def keep(tx: Transaction) -> None:
            save(tx)
            if before.unanswered:
                tx.record(NAME, "answered", after=before.unanswered)
            if until_s != before.hushed_until_s:
                tx.record(NAME, "hushed" if hush else "let off", for_s=round(max(0.0, until_s - now_s)))

        if self.state != before:
            robot.spawn(robot.store.write(keep), NAME)
        self._stirred.set()

    async def _acknowledge(self, said: str) -> Answer | None:
        if self._answer and said in self._answer[0]:
            return Answer(self._answer[1], remember=False)
        return None
