"""`potato people`."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING

from potato.companion import people
from potato.runtime.registry import InFile, Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


def _views(person: Result) -> str:
    return f"{person['views']} view{'s' * (person['views'] != 1)}"


def _listed(result: Result) -> str:
    lines = [f"{person['name']}: {_views(person)}" for person in result["people"]]
    return "\n".join(lines) or "Nobody is enrolled. To begin: potato people enroll NAME"


@operation(show=lambda person: f"Potato knows {person['name']} by sight, from {_views(person)}.")
async def enroll(robot: Robot, name: str, photo: InFile | None = None) -> Result:
    """Teach Potato a face, from a photo or else from five seconds in front of its camera.

    Enrolling a name again adds to what it knows. Once anyone is enrolled, other faces are strangers.
    """
    return asdict(await robot.people.enroll(name, photo))


@operation(show=_listed, reads=True)
async def list_(robot: Robot) -> Result:
    """Show whom Potato knows by sight."""
    return {"people": [asdict(person) for person in await robot.store.read(people.everyone)]}


@operation(show=lambda result: f"{result['forgotten']}'s face is erased.", confirm="Erase {name}'s face?")
async def forget(robot: Robot, name: str) -> Result:
    """Erase a person's face. Memories of what they said stay, and so do earlier backups."""
    await robot.people.forget(name)
    return {"forgotten": name}
