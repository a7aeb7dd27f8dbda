"""A person who talks to the real robot and times it by ear, from what the speaker plays."""

import asyncio
from contextlib import suppress

from potato.bench.latency.script import Line
from potato.bench.latency.timing import GAP_S, MISSED_S, Timed, answer_starts
from potato.bench.room import Room
from potato.core.events import Activity, ActivityChanged, Addressed, Replied
from potato.runtime.robot import Robot
from potato.runtime.turn.listening import Transcribed
from potato.voice.sounds import Samples

_BREATH_S = 1.0  # between Potato's last word and the person's next


class Owner:
    def __init__(self, robot: Robot, room: Room) -> None:
        self._robot, self._room = robot, room
        self._events: list[tuple[float, object]] = []
        self._replied = asyncio.Event()
        for kind in (ActivityChanged, Transcribed, Addressed, Replied):
            robot.bus.on(kind, lambda event: self._events.append((robot.clock.monotonic(), event)))
        robot.bus.on(Replied, lambda _: self._replied.set())

    async def says(self, line: Line, voice: Samples) -> Timed:
        self._events.clear()
        self._replied.clear()
        ended_at = self._room.say(voice, after_s=_BREATH_S)
        with suppress(TimeoutError):
            async with asyncio.timeout_at(ended_at + MISSED_S):
                await self._replied.wait()
        await self._robot.ears.listening.settled()
        heard = " ".join(event.text for _, event in self._events if isinstance(event, Transcribed))
        reply = " ".join(event.reply for _, event in self._events if isinstance(event, Replied))
        runs = self._room.runs(ended_at, GAP_S)
        after = [(at, event) for at, event in self._events if at >= ended_at]
        stages = [
            next((at for at, event in after if event == ActivityChanged(Activity.THINKING)), None),
            next((at for at, event in after if isinstance(event, Transcribed)), None),
            next((at for at, event in after if event == ActivityChanged(Activity.SPEAKING)), None),
        ]
        if not runs or None in stages:  # it never answered, or it cut the person off
            return Timed(line, heard, reply, ())
        return Timed(
            line, heard, reply, (ended_at, *filter(None, stages), answer_starts(runs)), len(runs) - 1
        )

    async def types(self, line: Line) -> float:
        """Seconds to the first sound of the answer."""
        await asyncio.sleep(2 * _BREATH_S)
        typed_at = self._robot.clock.monotonic()
        await self._robot.talk.turn(line.text)
        runs = self._room.runs(typed_at, GAP_S)
        return answer_starts(runs) - typed_at if runs else MISSED_S
