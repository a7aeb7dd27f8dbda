"""`potato why`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from potato.conversation.phrasing import ago
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


def _evidence(thing: Result) -> Iterator[str]:
    yield f"  {thing['explanation']}"
    if readings := thing.get("readings"):
        yield "  readings: " + ", ".join(f"{name} {value}" for name, value in readings.items())
    yield from (f"  memory {each['id']}: {each['text']}" for each in thing.get("memories", ()))
    yield from (
        f"  {e['mechanism']} {e['id']}: {e['text']}".rstrip(": ") for e in thing.get("influences", ())
    )
    yield from (f"  in its prompt now: {line}" for line in thing.get("standing", ()))
    yield from (f"  {row['table']} {row['id']}: {row['text']}" for row in thing["rows"])


def _lines(result: Result) -> Iterator[str]:
    if reply := result.get("reply"):
        yield f"The last reply, {ago(reply['age_s'])}" + (
            f", when it was {reply['mood']}" if reply["mood"] else ""
        )
        if reply["said"]:
            yield f"  > {reply['said']}\n  < {reply['reply']}"
        yield from _evidence(reply)
    elif "reply" in result:
        yield "There is no reply to explain yet."
    if since := result.get("since"):
        yield f"\nSaid since ({since['kind']})"
        yield from _evidence(since)
    if mood := result.get("mood"):
        yield "\nThe mood now: {mood}, with fear {fear:.2f} and distress {distress:.2f}".format(**mood)
        yield from _evidence(mood)
        yield from (f"  cause: {cause['kind']} {cause['strength']:.2f}" for cause in mood["causes"])


@operation(show=lambda result: "\n".join(_lines(result)).strip(), reads=True)
async def run(robot: Robot, what: Literal["reply", "mood"] | None = None) -> Result:
    """Explain the last reply and the present mood, or just one: what readings, memories and views went in."""
    explaining = robot.audit.explaining
    reply = {} if what == "mood" else await explaining.of_the_last_reply()
    return reply if what == "reply" else reply | {"mood": await explaining.of_the_mood()}
