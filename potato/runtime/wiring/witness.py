"""Counts the chances of mechanisms that cannot count their own, by crude signs that owe nothing to them."""

from __future__ import annotations

import asyncio
import math
import re
from typing import TYPE_CHECKING

from hw.readings import Motion
from potato.body.formulas import DREAD_FROM_WEIGHT
from potato.body.motion.jolt import G_M_S2, Jolt, Kind
from potato.core.events import Addressed, Frightened, Replied
from potato.core.feelings import Episode, Threat
from potato.core.timekeeper import DAY_S
from potato.memory.trauma import EXPOSURES_TO_TRAUMA, TIPPING_POINT
from potato.runtime.sensed import Sensed

if TYPE_CHECKING:
    import apsw

    from potato.runtime.robot import Robot

WEIGHTLESS_M_S2 = 0.3 * G_M_S2
FLIGHT_S = (0.42, 2.0)  # anything shorter may be a hop, and anything longer a chip that reads zero
FIRST_ROUND_S, ROUND_S = 600.0, 6 * 3600.0
LONGEST_AWAKE_S = 30 * 3600.0
OVERDUE_S = 60.0

_PLAIN_FACT = r"(my name is|i live in|my (sister|brother|wife|husband|dog|cat) is called) \w+[.!]?"
_PLAIN_VOLUME = r"(mute|volume \d\d)[.!]?"
_PLAINLY_UNFIT = (
    r"(^|[.!?] )(how (can|may) i (help|assist)|as an ai|i apologi[sz]e for|i'm happy to assist)\b"
)


class Witness:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._born_s = robot.time.lived()
        self._weightless_since: dict[str, float] = {}
        self._episodes: dict[Threat, Episode] = {}
        robot.bus.on(Sensed, self._on_sensed)
        robot.bus.on(Jolt, self._on_jolt)
        robot.bus.on(Frightened, self._on_frightened)
        robot.bus.on(Addressed, self._on_addressed)
        robot.bus.on(Replied, self._on_replied)

    async def make_rounds(self) -> None:
        """Look for what should have happened by now."""
        robot = self._robot
        sleeps, awake_s = robot.sleep.status()["sleeps"], 0.0
        await asyncio.sleep(FIRST_ROUND_S)
        while True:
            self._chance("timers", any(t.left_s(robot.time) < -OVERDUE_S for t in await robot.timers.every()))
            for fear in await robot.fears.every():
                grave = fear.peak >= TIPPING_POINT or fear.exposures >= EXPOSURES_TO_TRAUMA
                self._chance("trauma", grave and not fear.floor)
            if robot.llm and await robot.store.read(_any_plainly_ripe):
                robot.store.count("soul", "plainly ripe")
            self._chance("sleep", awake_s >= LONGEST_AWAKE_S)
            await asyncio.sleep(ROUND_S)
            before, sleeps = sleeps, robot.sleep.status()["sleeps"]
            awake_s = awake_s + ROUND_S if sleeps == before and robot.feeling.idle_allowed else 0.0

    def _chance(self, mechanism: str, arose: object = True) -> None:
        if arose:
            self._robot.store.count(mechanism, "chance")

    def _on_sensed(self, sensed: Sensed) -> None:
        for sample in sensed.readings:
            if not isinstance(sample, Motion):
                continue
            if math.hypot(*sample.accel_m_s2) < WEIGHTLESS_M_S2:
                self._weightless_since.setdefault(sensed.device, sample.t)
            elif (since := self._weightless_since.pop(sensed.device, None)) is not None:
                self._chance("motion", FLIGHT_S[0] <= sample.t - since <= FLIGHT_S[1])

    def _on_jolt(self, jolt: Jolt) -> None:
        self._chance("dread", jolt.kind is Kind.LIFT and self._dreadful(Threat.FALL))

    def _on_frightened(self, event: Frightened) -> None:
        episode, told = event.episode, self._episodes.get(event.episode.threat)
        if episode.opened_lived_s < self._born_s:  # its chances came before the restart
            return
        self._episodes[episode.threat] = episode
        was = told.peak if told and told.opened_lived_s == episode.opened_lived_s else 0.0
        self._chance("ratchet", was < self._robot.config.trauma.exposure_peak <= episode.peak)
        self._chance(
            "dread", not was and episode.threat is not Threat.FALL and self._dreadful(episode.threat)
        )

    def _dreadful(self, threat: Threat) -> bool:
        return self._robot.fears.weights().get(threat, 0.0) >= DREAD_FROM_WEIGHT

    def _on_addressed(self, event: Addressed) -> None:
        self._chance("replies")
        self._chance("loudness", re.fullmatch(_PLAIN_VOLUME, event.text, re.I))
        self._chance(
            "facts", re.fullmatch(_PLAIN_FACT, event.text, re.I) and not self._robot.company.guest_near
        )

    def _on_replied(self, event: Replied) -> None:
        self._chance("speech", event.reply)
        self._chance("sentence check", re.search(_PLAINLY_UNFIT, event.reply, re.I))


def _any_plainly_ripe(db: apsw.Connection) -> bool:
    """Whether one bias has all the momentum that it takes by itself, and nothing pulls the other way."""
    from potato.character.biases import log
    from potato.character.biases.bias import Status

    active = log.every(db, Status.ACTIVE)
    return len({bias.direction for bias in active}) == 1 and any(
        bias.detections >= 10
        and bias.reinforcements >= 20
        and bias.strength >= 0.4
        and bias.last_s - bias.first_s >= 30 * DAY_S
        for bias in active
    )
