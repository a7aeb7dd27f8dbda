"""Gives the body its readings and the time, and tells the rest of the robot how it feels."""

from __future__ import annotations

import asyncio
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

from hw.readings import Battery, Motion
from potato.body.body import NOTICEABLE, Body
from potato.body.episodes import Fright
from potato.body.history import Moment, between
from potato.body.light import until_quiet_hours_change_s
from potato.body.motion.detector import MotionDetector
from potato.body.place import Spot
from potato.body.senses import Senses
from potato.body.vitals import Vitals
from potato.core.events import Addressed, ClockChanged, Felt, Frightened
from potato.core.feelings import Feelings, Threat
from potato.runtime.part import Check, Part
from potato.runtime.sensed import Sensed, SenseLost
from potato.runtime.wiring.body_journal import BodyJournal

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

SHORTEST_WAIT_S = 0.001


@dataclass(frozen=True)
class Cued:
    """A threat has just appeared, or Potato was lifted, which is the cue for a fall."""

    threat: Threat


class Feeling(Part):
    """It also publishes each `Jolt`, before anything else is done about it."""

    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._journal = BodyJournal(robot)
        self._body = Body(self._journal.state, robot.config.body, robot.fears.weights)
        self._detectors: defaultdict[str, MotionDetector] = defaultdict(MotionDetector)
        self._now = self._told = Feelings()
        self._cues = self._body.dread.cues
        self._timer: asyncio.TimerHandle | None = None
        self._ticking = self._changed = False
        self._woke_s, self._woke_monotonic = robot.time.lived(), robot.clock.monotonic()
        robot.bus.on(Sensed, self._on_sensed)
        robot.bus.on(SenseLost, self._on_lost)
        robot.bus.on(Addressed, self._on_addressed)
        robot.bus.on(ClockChanged, lambda _: self.now())

    async def start(self) -> None:
        self._ticking = self._changed = True
        self.robot.spawn(self._journal.keep(), "saving feelings")
        self.now()

    async def stop(self) -> None:
        self._ticking = False
        if self._changed:
            await self.checkpoint()

    def now(self) -> Feelings:
        self._body.live_until(self._lived_s())
        if self._body.senses.quiet_hours != self.robot.time.quiet_hours():
            self._sense_afresh()
        else:
            self._act()
        return self._now

    async def checkpoint(self) -> None:
        self._sense_afresh()
        await self._journal.save()

    async def history(self, span_s: float) -> list[Moment]:
        """Oldest first, each holding until the next. The last is now."""
        now = Moment.of(self.now(), self._body.state.lived_s, self.robot.time.wall())
        from_s = now.lived_s - span_s
        return between(await self._journal.moments_since(from_s), from_s, now)

    def last_fright(self) -> Fright | None:
        """The latest peak of an episode, however long ago."""
        fright = self._body.state.episodes.last_fright
        return fright and replace(fright, ago_s=max(0.0, self.robot.time.lived() - fright.lived_s))

    async def forget_fright(self, words: str) -> None:
        """Take an erased episode's words out of the saved state."""
        self.now()
        self._body.forget(words.removesuffix("."))
        await self._journal.save()

    def leak(self, residue: float) -> None:
        """Wake from a nightmare with this much fear."""
        self._body.leak(residue, self._lived_s())
        self._changed = True
        self._journal.record("feeling", "nightmare residue", residue=residue)
        self._journal.save_soon()
        self.now()

    @contextmanager
    def rehearsing(self) -> Iterator[None]:
        """What is felt meanwhile opens no episode, and so leaves no fear memory."""
        with self._sensing():
            self._body.rehearsals += 1
        try:
            yield
        finally:
            with self._sensing() as senses:
                self._body.rehearsals -= 1
                senses.let_go()

    @property
    def vitals(self) -> Vitals:
        return self._body.senses.vitals

    @property
    def battery(self) -> Battery | None:
        return self.vitals.battery

    @property
    def idle_allowed(self) -> bool:
        return not (self.vitals.hot or self.vitals.low)

    @property
    def face_in_view(self) -> bool:
        return self._body.senses.presence.face_in_view

    @property
    def someone_present(self) -> bool:
        return self.face_in_view or self._body.senses.presence.someone_present(self._lived_s())

    @property
    def home(self) -> Spot | None:
        return self._body.senses.place.home

    @property
    def here(self) -> Spot | None:
        """None without a fix."""
        place = self._body.senses.place
        return place.state.here if place.has_fix else None

    def readings(self) -> dict[str, float]:
        """What the mood rests on. A reading that is unknown is left out."""
        senses = self._body.senses
        place = senses.place if senses.place.has_fix else None
        known = {
            "lux": senses.lighting.lux,
            "metres_from_home": place.away_m() if place else None,
            "speed_m_s": place.speed_m_s if place else None,
            "battery_percent": self.battery.percent if self.battery else None,
            "celsius": self.vitals.celsius,
            "face_in_view": self.face_in_view if senses.presence.can_see else None,
        }
        return {name: v if isinstance(v, bool) else round(v, 1) for name, v in known.items() if v is not None}

    async def set_home(self, lat: float, lon: float) -> None:
        with self._sensing() as senses:
            senses.place.state.home = Spot(lat, lon)
        self._journal.record("feeling", "home set")
        await self._journal.save()

    def pretend_home(self, lat: float, lon: float) -> None:
        """For a scenario, where no home is set. It is not saved."""
        with self._sensing() as senses:
            senses.place.pretend_home = Spot(lat, lon)

    def status(self) -> dict[str, Any]:
        now = self.now()
        return asdict(now) | {
            "causes": [asdict(cause) for cause in now.causes],
            "comforts": list(now.comforts),
        }

    async def checks(self) -> Sequence[Check]:
        if self.home:
            return [Check("home", "ok", "Home is set.")]
        problem = "The GPS has a fix but no home is set, so everywhere feels like home."
        return [Check("home", "warn", problem, "At home, run `potato home set`.")] if self.here else []

    def _on_sensed(self, event: Sensed) -> None:
        motion = (each for each in event.readings if isinstance(each, Motion))
        jolts = [jolt for sample in motion for jolt in self._detectors[event.device].feed(sample)]
        others = [each for each in event.readings if not isinstance(each, Motion)]
        for jolt in jolts:
            self.robot.bus.publish(jolt)
            self.robot.store.count("motion", jolt.kind)
        if jolts or others:
            with self._sensing() as senses:
                for jolt in jolts:
                    senses.jolt(jolt, self._body.state.lived_s)
                for reading in others:
                    if not senses.sense(event.device, reading, self._body.state.lived_s):
                        self.robot.store.count("feeling", "doubted a reading")

    def _on_lost(self, event: SenseLost) -> None:
        self._detectors.pop(event.device, None)
        with self._sensing() as senses:
            for sense in event.senses:
                senses.lose(event.device, sense, self._body.state.lived_s)

    def _on_addressed(self, _: Addressed) -> None:
        self._changed = True
        with self._sensing() as senses:
            senses.presence.hear(self._body.state.lived_s)

    def _lived_s(self) -> float:
        # Days switched off are credited only once the date is known, perhaps from the GPS on the doorstep.
        # They came before this waking, so they must not make this morning's owner long unseen.
        lived_s = self.robot.time.lived()
        credited_s = lived_s - self._woke_s - (self.robot.clock.monotonic() - self._woke_monotonic)
        if credited_s > 60:
            self._body.senses.presence.postpone(self._woke_s, credited_s)
            self._woke_s += credited_s
        return lived_s

    @contextmanager
    def _sensing(self) -> Iterator[Senses]:
        """Bring the body up to now, let the caller change what it senses, and act on what follows."""
        with self._body.at(self._lived_s()) as senses:
            senses.quiet_hours = self.robot.time.quiet_hours()
            yield senses
        self._act()

    def _sense_afresh(self) -> None:
        with self._sensing():
            pass

    def _act(self) -> None:
        self._now = self._body.feelings()
        self._journal.follow(self._now)
        self._schedule()
        if self._changed:  # a mere look at a stopped robot leaves no trace
            self._announce()

    def _announce(self) -> None:
        news = self._body.take_news()
        events: list[object] = [Frightened(episode) for episode in news]
        if not all(episode.closed for episode in news):  # a closing follows from the time, so it can wait
            self._journal.save_soon()
        cues, self._cues = self._body.dread.cues - self._cues, self._body.dread.cues
        if not self._body.rehearsals:
            events += [Cued(threat) for threat in sorted(cues)]
        if cues and self._body.dread.level:
            self._journal.record("dread", "felt", threats=sorted(cues), level=self._body.dread.level)
        elif cues:
            self.robot.store.count("dread", "nothing to dread")
        if _noticeably_differ(self._now, self._told):
            self._told = self._now
            events.append(Felt(self._now))
        for event in events:
            self.robot.bus.publish(event)

    def _schedule(self) -> None:
        if self._timer:
            self._timer.cancel()
        wait_s = self._body.next_change_s() - self._body.state.lived_s
        if self._body.senses.lighting.dark:
            wait_s = min(wait_s, until_quiet_hours_change_s(self.robot.time, self.robot.config.time))
        if self._ticking and wait_s < math.inf:
            self._timer = asyncio.get_running_loop().call_later(max(wait_s, SHORTEST_WAIT_S), self.now)


def _noticeably_differ(a: Feelings, b: Feelings) -> bool:
    moved = max(abs(a.fear - b.fear), abs(a.stress - b.stress), abs(a.valence - b.valence)) >= NOTICEABLE
    return moved or a.mood is not b.mood or {c.kind for c in a.causes} != {c.kind for c in b.causes}
