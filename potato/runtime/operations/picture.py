"""`potato picture`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from potato.companion.accrual.entries import Change, Effect, Entry
from potato.companion.picture.portrait import DIMENSIONS
from potato.core.errors import BadInput
from potato.runtime.operations.memory import Id, dated, when
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

Person = Annotated[str | None, Field(max_length=100, description='A guest\'s name, or "owner".')]
History = Annotated[bool, Field(description="Add each entry's history, and those that were let go.")]


def step(robot: Robot, change: Change) -> Result:
    its_own = change.effect is not Effect.EVICTED  # or it is the newcomer's, who may be somebody else
    return {
        "effect": change.effect.value,
        "confidence": change.confidence,
        **dated(robot, change.by.lived_s, change.by.wall_s),
        "memory": change.by.memory_id if its_own else None,
        "said": change.by.said if its_own else "",
    }


def lines(entry: Result, section: str, *, history: bool) -> list[str]:
    shown = [
        f"{entry['id']:>6}  {entry['confidence']:.2f}  {entry['state']:<9} {section:<17} {entry['text']}"
    ]
    for each in entry["history"] if history else ():
        source = f"  memory {each['memory']}" if each["memory"] else ""
        said = f": {' '.join(each['said'].split())[:80]}" if each["said"] else ""
        shown.append(f"        {each['confidence']:.2f}  {when(each)}  {each['effect']}{source}{said}")
    return shown


def state(entries: Sequence[Entry]) -> str:
    if (last := entries[0].history[-1].effect) in (Effect.EVICTED, Effect.REFUTED):
        return last.value
    return "settled" if all(entry.settled for entry in entries) else "unsettled"


def _described(robot: Robot, entry: Entry) -> Result:
    return {
        "id": entry.id,
        "person": entry.first.person,
        "dimension": entry.first.section,
        "text": entry.first.text,
        "confidence": entry.confidence,
        "state": state([entry]),
        "history": [step(robot, change) for change in entry.history],
    }


def _show(result: Result) -> str:
    traits, shown = result["traits"] + result["gone"], []
    for person in dict.fromkeys(trait["person"] for trait in traits):
        shown.append(f"{person or 'The owner'} seems to be:")
        for trait in (trait for trait in traits if trait["person"] == person):
            shown += lines(trait, trait["dimension"], history=result["history"])
    return (
        "\n".join(shown) or "No picture yet. It grows while Potato is idle, from what a person has told it."
    )


async def _speaker(robot: Robot, person: str | None) -> str | None:
    if person is None:
        return None
    await robot.company.reload()
    return "" if person.strip().casefold() == "owner" else robot.company.roster.speaker(person.strip())


@operation(show=_show, reads=True)
async def run(robot: Robot, *, person: Person = None, history: History = False) -> Result:
    """List the traits that Potato sees in each person, with its confidence in them."""
    speaker = await _speaker(robot, person)

    def described(entries: list[Entry]) -> list[Result]:
        entries.sort(key=lambda e: (e.first.person, DIMENSIONS.index(e.first.section), -e.confidence))
        return [_described(robot, entry) for entry in entries]

    held, gone = await robot.picture.traits(speaker), await robot.picture.gone(speaker) if history else []
    return {"traits": described(held), "gone": described(gone), "history": history}


def show_erased(result: Result) -> str:
    count = result["erased"]
    return f"Erased {count} entr{'y' if count == 1 else 'ies'}. The memories stay, and so do earlier backups."


@operation(show=show_erased, confirm="Erase trait {id} and its history?")
async def forget(robot: Robot, id: Id) -> Result:
    """Erase one trait, by the number that `potato picture` shows."""
    picture = robot.picture
    chosen = [entry for entry in (*await picture.traits(None), *await picture.gone(None)) if entry.id == id]
    if not chosen:
        raise BadInput(f"There is no trait {id}.", "`potato picture --history` lists them.")
    return {"erased": await picture.erase_entries(chosen)}


@operation(show=show_erased, confirm="Erase that picture and its history?")
async def erase(robot: Robot, *, person: Person = None) -> Result:
    """Erase the whole picture of one person or, with no --person, of everybody."""
    speaker = await _speaker(robot, person)
    erased = await robot.picture.erase(speaker)
    if speaker and not erased:
        raise BadInput(f"There is no picture of {speaker}.", "`potato picture` shows whose there are.")
    return {"erased": erased}
