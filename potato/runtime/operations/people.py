"""`potato people`."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from potato.companion import people
from potato.memory import memories
from potato.runtime.operations.memory import described, when
from potato.runtime.registry import InFile, Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


def _views(person: Result) -> str:
    return f"{person['views']} view{'s' * (person['views'] != 1)}"


def _listed(result: Result) -> str:
    lines = [f"{person['name']}: {_views(person)}" for person in result["people"]]
    guests = [
        f"{guest['name']}, a guest: {guest['memories']:,} memories, {guest['facts']:,} facts"
        for guest in result.get("guests", ())
    ]
    return "\n".join([*(lines or ["Nobody is enrolled. To begin: potato people enroll NAME"]), *guests])


@operation(show=lambda person: f"Potato knows {person['name']} by sight, from {_views(person)}.")
async def enroll(robot: Robot, name: str, photo: InFile | None = None) -> Result:
    """Teach Potato a face, from a photo or else from five seconds in front of its camera.

    Enrolling a name again adds to what it knows. Once anyone is enrolled, other faces are strangers.
    """
    return asdict(await robot.people.enroll(name, photo))


@operation(show=_listed, reads=True)
async def list_(robot: Robot) -> Result:
    """Show whom Potato knows by sight and, once there are any, the guests who have talked to it."""
    enrolled, guests = await robot.store.read(lambda db: (people.everyone(db), people.guests(db)))
    return {"people": list(map(asdict, enrolled))} | ({"guests": list(map(asdict, guests))} if guests else {})


def _shown(result: Result) -> str:
    who = result["name"] or "The owner"
    lines = [f"{who}: {result['total']:,} memories, {'a' if result['enrolled'] else 'no'} face enrolled."]
    sections = {
        "Facts": [f"{fact['memory']:>6}  {fact['text']}" for fact in result["facts"]],
        "Traits": [f"{trait['confidence']:>6.2f}  {trait['text']}" for trait in result["traits"]],
        "Timers": [f"{timer['id']:>6}  {timer['name']}" for timer in result["timers"]],
        "Said": [
            f"{each['id']:>6}  {when(each)}  {' '.join(each['text'].split())}" for each in result["memories"]
        ],
    }
    return "\n".join(
        lines + [line for title, rows in sections.items() if rows for line in (f"{title}:", *rows)]
    )


@operation(show=_shown, reads=True)
async def show(
    robot: Robot,
    name: str,
    *,
    limit: Annotated[int, Field(ge=1, le=10_000, description="The most facts and memories to show.")] = 100,
) -> Result:
    """Show what Potato keeps about one person, newest first. NAME may be "owner"."""
    from potato.conversation import facts

    speaker, faces = await robot.people.whose(name)
    ids = await robot.store.read(lambda db: people.said_by(db, speaker))
    held, said = await robot.store.read(
        lambda db: (facts.current(db, limit=limit, speaker=speaker), memories.by_id(db, ids[:limit]))
    )
    traits, timers = await robot.picture.traits(speaker), await robot.timers.every()
    return {
        "name": speaker or robot.company.owner_name,
        "speaker": speaker,
        "enrolled": bool(faces),
        "facts": [{"text": fact.statement, "memory": fact.memory_id} for fact in held],
        "traits": [
            {"id": each.id, "text": each.first.text, "confidence": each.confidence} for each in traits
        ],
        "timers": [{"id": each.id, "name": each.name} for each in timers if each.speaker == speaker],
        "memories": [described(robot, memory) for memory in reversed(said)],
        "total": len(ids),
    }


def _forgotten(result: Result) -> str:
    if "erased" not in result:
        return f"{result['forgotten']}'s face is erased. To erase what they said too, add --everything."
    erased = (
        f"{result['forgotten']} is forgotten: {len(result['erased']):,} memories and all that came of them."
    )
    kept = [f"{erased} They stay in these until you delete them:", *result["backups"]]
    return "\n  ".join(kept) if result["backups"] else erased


@operation(show=_forgotten, confirm="Erase {name}'s face and, with --everything, all that they said?")
async def forget(
    robot: Robot,
    name: str,
    *,
    everything: Annotated[
        bool, Field(description="Also all that they said, with its facts, traits, timers and dreams.")
    ] = False,
) -> Result:
    """Erase a person's face or, enrolled or not, everything about them. Earlier backups stay."""
    if not everything:
        await robot.people.forget(name)
        return {"forgotten": name}
    erased = await robot.people.erase(*await robot.people.whose(name))
    backups = [str(path) for path in await robot.backups.holding(erased)]
    return {"forgotten": name, "erased": [memory.id for memory in erased], "backups": backups}
