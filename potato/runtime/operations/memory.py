"""`potato memory`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from potato.core.errors import BadInput
from potato.core.timekeeper import DAY_S
from potato.memory import backups, memories
from potato.memory.memories import Kind, Memory
from potato.runtime.registry import InFile, OutFile, Result, Words, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

Id = Annotated[int, Field(ge=1, lt=2**63)]
LISTED, PRINTED = 1000, 30  # with no --limit: a script wants more than fits on a screen


def dated(robot: Robot, lived_s: float, wall_s: float | None) -> Result:
    """`time` is null where the date was not trusted."""
    time = None if wall_s is None else robot.time.local(wall_s).isoformat(timespec="seconds")
    return {"time": time, "age_days": round((robot.time.lived() - lived_s) / DAY_S, 3)}


def when(thing: Result) -> str:
    return thing["time"][:16].replace("T", " ") if thing["time"] else f"{thing['age_days']:7.1f} days ago"


def described(robot: Robot, memory: Memory) -> Result:
    return {
        "id": memory.id,
        "text": memory.text,
        "kind": memory.kind.value,
        "speaker": memory.speaker,
        **dated(robot, memory.lived_s, memory.wall_s),
        "importance": round(memory.importance, 6),
        "accesses": memory.accesses,
        "fear": memory.fear,
    }


def _line(memory: Result) -> str:
    label = memory["speaker"] if memory["kind"] == Kind.CONVERSATION else memory["kind"]
    text = " ".join(memory["text"].split())
    return f"{memory['id']:>6}  {when(memory)}  {f'({label}) ' if label else ''}{text}"


def _show_found(result: Result) -> str:
    return "\n".join(map(_line, result["memories"])) or "Potato remembers nothing like that."


async def _existing(robot: Robot, ids: list[int]) -> list[Memory]:
    found = await robot.store.read(lambda db: memories.by_id(db, ids))
    if missing := sorted({*ids} - {memory.id for memory in found}):
        raise BadInput(f"There is no memory {missing[0]}.", "`potato memory search` and `list` give the ids.")
    return found


@operation(show=_show_found, reads=True)
async def search(
    robot: Robot,
    query: Words,
    *,
    limit: Annotated[int, Field(ge=1, le=200, description="The most to show.")] = 10,
) -> Result:
    """Recall by meaning, keywords and time words, best first. It counts nothing as accessed."""
    found = await robot.memory.recall(memories.checked(query), limit)
    return {"memories": [described(robot, r.memory) | {"relevance": round(r.relevance, 3)} for r in found]}


def _show_list(result: Result) -> str:
    shown, total = result["memories"][: result["limit"] or PRINTED], result["total"]
    more = [f"{len(shown):,} of {total:,}; --limit shows more."] if len(shown) < total else []
    return "\n".join([*map(_line, shown), *more]) or "Potato has no such memories yet."


@operation(show=_show_list, reads=True)
async def list_(
    robot: Robot,
    *,
    limit: Annotated[int | None, Field(ge=1, le=10_000, description="The most to show.")] = None,
    kind: Annotated[
        Kind | None, Field(description="Only conversation, episode, dream, bias, amendment or notice.")
    ] = None,
) -> Result:
    """List the latest memories, newest first: 30, or 1,000 as JSON. `memory export` gives them all."""
    found, total = await robot.store.read(
        lambda db: (memories.latest(db, limit or LISTED, kind), memories.total(db, kind))
    )
    return {"memories": [described(robot, memory) for memory in found], "total": total, "limit": limit}


def _show_one(result: Result) -> str:
    [memory] = result["memories"]
    return "\n".join(
        [
            _line(memory),
            f"Importance {memory['importance']:.3f}, accesses {memory['accesses']},"
            f" fear {memory['fear']:.2f}.",
            *(f"Fact: {fact}" for fact in result["facts"]),
            *(["Linked with:"] if result["linked"] else []),
            *map(_line, result["linked"]),
        ]
    )


@operation(show=_show_one, reads=True)
async def show(robot: Robot, id: Id) -> Result:
    """Show one memory, the facts learnt from it and the memories linked with it."""
    from potato.conversation import facts

    [memory] = await _existing(robot, [id])
    told, linked = await robot.store.read(lambda db: (facts.told_in(db, [id]), memories.linked(db, id)))
    return {
        "memories": [described(robot, memory)],
        "facts": [fact.statement for fact in reversed(told)],
        "linked": [described(robot, other) for other in linked],
    }


@operation(show=lambda result: f"Remembered as {result['id']}.")
async def add(
    robot: Robot,
    text: Words,
    *,
    speaker: Annotated[str, Field(max_length=100, description="Who said it, if not the owner.")] = "",
) -> Result:
    """Remember TEXT as if it had been said to Potato, with no reply."""
    [memory] = await _existing(robot, [await robot.memory.remember(text, speaker=speaker.strip())])
    return {"id": memory.id, "text": memory.text, "memories": [described(robot, memory)]}


def _show_erased(result: Result) -> str:
    erased = f"Erased {', '.join(map(str, result['erased']))}, and all that was learnt from it."
    if not result["backups"]:
        return f"{erased} No backup holds it."
    return "\n  ".join([f"{erased} It stays in these until you delete them:", *result["backups"]])


@operation(show=_show_erased, confirm="Erase those memories for good?")
async def forget(robot: Robot, ids: list[Id]) -> Result:
    """Erase memories from every file but the backups, which it names.

    The facts learnt from them go too, with other tellings of those facts and the dreams made of them.
    """
    await _existing(robot, ids)
    erased = await robot.memory.forget(ids)
    holding = await robot.backups.holding(erased)
    return {"erased": [memory.id for memory in erased], "backups": [str(path) for path in holding]}


def _counts(counts: Result) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.items())


@operation(show=lambda result: f"Exported to {result['file']}: {_counts(result['exported'])}.")
async def export(robot: Robot, file: OutFile) -> Result:
    """Write every memory, fact and fear to FILE, as one JSON object a line."""
    from potato.memory.archive import exporting

    if file.parent in (robot.paths.state.resolve(), robot.paths.backups.resolve()):
        raise BadInput(f"{file} is among Potato's own files.", "Export to somewhere else.")
    if not file.parent.is_dir() or (file.exists() and not file.is_file()):
        raise BadInput(f"Cannot write {file}.", "Name a plain file, in a folder that exists.")
    store, writer = robot.store, robot.backups.writer
    opening = await store.read(
        partial(exporting.opening, lived_s=robot.time.lived(), wall_s=robot.time.wall())
    )
    counts, after_id = {"memories": 0, "facts": 0, "fears": len(opening) - 1}, 0
    with backups.draft(file.with_name(f".{file.name}.partial")) as draft:  # a failure spares an older export
        await writer.run(exporting.append, draft, opening)
        while page := await store.read(partial(exporting.page, after_id=after_id)):
            await writer.run(exporting.append, draft, page.values())
            counts["memories"] += len(page)
            counts["facts"] += sum(len(line.facts or ()) for line in page.values())
            after_id = max(page)
        await writer.run(backups.install, draft, file)
    return {"file": str(file), "exported": counts}


def _show_imported(result: Result) -> str:
    done = f"Imported: {_counts(result['imported'])}. Already known: {result['known']:,}."
    if not result["left_out"]:
        return done
    return f"{done}\nLeft out: {result['left_out']:,} about biases and the soul, which only a backup carries."


@operation(show=_show_imported)
async def import_(robot: Robot, file: InFile) -> Result:
    """Add what is new in an export: all of it or, if a line is broken, none.

    A line of your own needs only its words: {"text": "My sister is called Maren."}
    """
    from potato.conversation.learning import learn
    from potato.memory.archive import importing, lines

    zone = robot.time.zone
    counts = await robot.store.write(lambda tx: importing.import_lines(tx, lines.read(file), learn, zone))
    robot.memory.embed_soon()
    return {"known": counts.pop("known"), "left_out": counts.pop("left_out"), "imported": counts}
