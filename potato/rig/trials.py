"""How each sense is tried with a person's help."""

import asyncio
import math
import statistics
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from hw.emulated.world import GRAVITY_M_S2
from hw.readings import Battery, Button, Fix, Light, Motion, Sight, Temperature
from potato.rig.link import Link, Look
from potato.runtime.part import Check

R = TypeVar("R")
SURVEY_S = 6.0  # every driver reports within this
PATIENCE_S = 20.0
SKY_PATIENCE_S = 90.0  # a cold GPS needs about a minute
_COLOURS = {"red": (255, 0, 0), "green": (0, 255, 0), "blue": (0, 0, 255)}


class Person(Protocol):
    def do(self, request: str) -> None:
        """Ask for something that the robot will notice."""

    async def confirm(self, question: str) -> bool | None:
        """None where nobody is there to answer."""

    def hear(self, check: Check) -> None: ...


class Wrong(Exception):
    def __init__(self, detail: str, fix: str) -> None:
        self.detail, self.fix = detail, fix


@dataclass
class Trial:
    """One device under test. A method returns what was right, "" if it cannot tell, or raises Wrong."""

    device: str
    link: Link
    person: Person

    async def motion(self) -> str:
        await self._settle("Put me down, and leave me still.")
        rest = await self._gather(Motion, 2.0)
        rate_hz = (len(rest) - 1) / (rest[-1].t - rest[0].t)
        down = [statistics.median(sample.accel_m_s2[axis] for sample in rest) for axis in range(3)]
        in_g = math.hypot(*down) / GRAVITY_M_S2
        if not 0.85 <= in_g <= 1.15:
            raise Wrong(f"At rest it reads {in_g:.2f} g, not 1.", "The chip may be damaged, or a copy.")
        if rate_hz < 80:
            raise Wrong(f"It gives {rate_hz:.0f} samples a second, not 100.", "Use shorter I²C wires.")

        def overturned(sample: Motion) -> bool:
            return math.dist(sample.accel_m_s2, [-each for each in down]) < GRAVITY_M_S2 / 2

        fix = "The chip may be stuck, or loose in the case."
        await self._ask("Turn me over.", Motion, overturned, "It did not feel itself turned over.", fix)
        self.person.do("Turn me back.")
        return f"{in_g:.2f} g at rest, {rate_hz:.0f} samples a second, and it felt the turn."

    async def light(self) -> str:
        lit = statistics.median(light.lux for light in await self._gather(Light, 2.0))
        if lit < 10:
            raise Wrong(f"It reads {lit:.0f} lux.", "Turn a light on, and see that nothing covers it.")
        fix = "See that the sensor faces out of the case, and check its wires."
        await self._ask("Cover the light sensor.", Light, lambda x: x.lux < lit / 4, "It saw no shadow.", fix)
        await self._ask("Uncover it.", Light, lambda x: x.lux > lit / 2, "It stayed dark.", fix)
        return f"{lit:.0f} lux, and it saw the shadow come and go."

    async def sight(self) -> str:
        fix = "Face it in good light from a metre away, and see that it is upright and uncovered."
        await self._ask("Look into my camera.", Sight, lambda x: bool(x.faces), "It saw no face.", fix)
        return "It saw a face."

    async def place(self) -> str:
        fix = "Its wiring is right. Try again outdoors, with the aerial facing the sky."
        request, missed = "Let my GPS see the sky.", "It talks, and has no fix."
        await self._ask(request, Fix, lambda _: True, missed, fix, SKY_PATIENCE_S)
        return "It has a fix."

    async def button(self) -> str:
        fix = "The button goes between its pin and ground."
        await self._ask("Hold my button down.", Button, lambda x: x.pressed, "It felt no press.", fix)
        await self._ask("Let it go.", Button, lambda x: not x.pressed, "It stayed pressed.", fix)
        return "It felt the press and the release."

    async def battery(self) -> str:
        percent = (await self._gather(Battery, SURVEY_S, enough=1))[0].percent
        if not percent > 0:
            raise Wrong("It reads empty.", "See that the gauge is across the cell.")
        return f"{percent:.0f}% charged."

    async def heat(self) -> str:
        celsius = (await self._gather(Temperature, SURVEY_S, enough=1))[0].celsius
        if celsius >= 80:
            raise Wrong(f"It is at {celsius:.0f} °C.", "Fit a heat sink or a fan.")
        return f"{celsius:.0f} °C."

    async def lamp(self) -> str:
        await self._settle("Watch my LED.")
        for colour in _COLOURS.values():
            await self.link.ask("rig lamp", dict(zip(_COLOURS, colour, strict=True)))
        right = await meanwhile(self.link, self.person.confirm("Was it red, then green, then blue?"))
        if right is False:
            raise Wrong("The colours were wrong.", "Check the order of its pins, and its common leg.")
        return "It showed red, green and blue." if right else ""

    async def _settle(self, request: str) -> None:
        self.person.do(request)
        began = look = await self.link.look()
        while look.t < began.t + 3.0:
            look = await self.link.look()

    async def _gather(self, kind: type[R], seconds: float, enough: float = math.inf) -> list[R]:
        began = look = await self.link.look()
        found: list[R] = []
        while look.t < began.t + seconds and len(found) < enough:
            look = await self.link.look()
            found += self._own(look, kind)
        if len(found) < min(2, enough):
            raise Wrong("It has stopped reporting.", "Check its wires.")
        return found

    async def _ask(
        self,
        request: str,
        kind: type[R],
        done: Callable[[R], bool],
        missed: str,
        fix: str,
        patience_s: float = PATIENCE_S,
    ) -> None:
        began = look = await self.link.look()
        self.person.do(request)
        while look.t < began.t + patience_s:
            look = await self.link.look()
            if any(done(reading) for reading in self._own(look, kind)):
                return
        raise Wrong(missed, fix)

    def _own(self, look: Look, kind: type[R]) -> list[R]:
        device = look.devices[self.device]
        if device["state"] != "ok":
            raise Wrong(device.get("problem", "It was lost."), device.get("hint", ""))
        return [event for name, event in look.events if name == self.device and isinstance(event, kind)]


async def meanwhile(link: Link, waiting: Awaitable[R]) -> R:
    """Keep the link alive for as long as something else takes."""
    task = asyncio.ensure_future(waiting)
    try:
        while not task.done():
            await link.look()
        return task.result()
    finally:
        task.cancel()
