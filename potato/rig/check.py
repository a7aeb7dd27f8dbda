"""Hardware in the loop: a person is walked through each part, and what its driver saw is checked."""

from collections.abc import AsyncIterator, Awaitable, Callable

from hw.readings import Battery, Light
from potato.rig.link import Link, Look
from potato.rig.trials import Person, Trial, Wrong, meanwhile
from potato.runtime.part import Check

SURVEY_S = 2.5

Try = Callable[[Trial], Awaitable[str]]
_TRIALS: dict[str, Try] = {
    "imu": Trial.motion,
    "light": Trial.light,
    "camera": Trial.sight,
    "button": Trial.button,
    "led": Trial.lamp,
    "battery": Trial.battery,
    "gps": Trial.place,
    "thermal": Trial.heat,
}


async def walk_through(link: Link, person: Person) -> list[Check]:
    """A part that is not fitted is a warning. One that is fitted and wrong is a failure."""
    checks = []
    async for check in _each_part(link, person):
        person.hear(check)
        checks.append(check)
    return checks


async def _each_part(link: Link, person: Person) -> AsyncIterator[Check]:
    began = look = await link.look()
    from_bridge: set[type] = set()
    while look.t < began.t + SURVEY_S:
        look = await link.look()
        from_bridge |= {type(event) for device, event in look.events if device == "bridge"}
    for name, device in look.devices.items():
        if device["state"] == "ok":
            for label, attempt in _trials_of(name, look, from_bridge):
                yield await _tried(label, Trial(name, link, person), attempt)
        elif device["state"] != "off":
            problem, hint = device.get("problem", "It has not started."), device.get("hint", "")
            yield Check(name, "warn" if device["state"] == "absent" else "fail", problem, hint)
    if all(
        look.devices[name]["state"] in ("absent", "off") for name in look.devices.keys() - {"thermal", "disk"}
    ):
        yield Check("sensors", "fail", "No sensor was found.", "See docs/hardware.md for the wiring.")
    person.do("Be quiet for a moment, while I listen to myself.")
    yield Check(**await meanwhile(link, link.ask("rig audio", {})))


def _trials_of(name: str, look: Look, from_bridge: set[type]) -> list[tuple[str, Try]]:
    if name != "bridge":
        return [(name, _TRIALS[name])] if name in _TRIALS else []
    # The bridge is taken to carry the button and the LED, unless the board's own pins do.
    carried = {"light": Light in from_bridge, "battery": Battery in from_bridge}
    carried |= {part: look.devices[part]["state"] != "ok" for part in ("button", "led")}
    return [(f"bridge {part}", _TRIALS[part]) for part, is_carried in carried.items() if is_carried]


async def _tried(label: str, trial: Trial, attempt: Try) -> Check:
    try:
        if detail := await attempt(trial):
            return Check(label, "ok", detail)
    except Wrong as wrong:
        return Check(label, "fail", wrong.detail, wrong.fix)
    return Check(label, "warn", "Nobody said what it showed.", "Run the check from a terminal.")
