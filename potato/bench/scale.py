"""How recall, start-up, a write and a sleep fare as the store grows."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import Any

import apsw

from potato.bench import filler
from potato.core.clock import SystemClock
from potato.core.config import Config
from potato.core.paths import Paths
from potato.core.timekeeper import DAY_S
from potato.memory import connection, memories, recall, vectors
from potato.memory.candidates import Candidates
from potato.memory.cues import read_cue
from potato.rig.simulation import temporary_home
from potato.runtime.robot import Robot

QUERIES = 40
A_DAYS_MEMORIES = 40
LEAST_FOUND = 0.95
RACED_FROM = 100_000  # in a small store, embedding the query takes longer than scanning everything
_NEAREST = "SELECT rowid FROM plain WHERE embedding MATCH ? AND k = ?"
_clock = SystemClock()


async def measure(
    sizes: Sequence[int], config: Config, paths: Paths, tell: Callable[[str], object]
) -> dict[str, Any]:
    config = config.but(memory={"cap": 2 * max(sizes)}, backup={"folder": "", "keep": 1})
    random, rows = Random(0), []
    with temporary_home(paths) as home:
        new_robot = partial(Robot, config, home, _clock, llm=False)
        async with new_robot().opened() as robot:
            small_talk = await filler.Filler.make(robot, min(2000, max(sizes)), random)
        for size in sorted(sizes):
            tell(f"Filling a store with {size:,} memories.")
            async with new_robot().opened() as robot:
                await small_talk.add(robot, size - await robot.store.read(memories.total), 365 * DAY_S)
            row: dict[str, float] = {"memories": size}
            async with new_robot().opened() as robot:
                row |= await _recall(robot, home.home / f"plain-{size}.db", random)
                days = [
                    partial(robot.memory.remember, filler.sentence(random)) for _ in range(A_DAYS_MEMORIES)
                ]
                row["write_ms"] = median([await _ms(remember()) for remember in days])
            row["start_ms"] = median([await _start_ms(new_robot()) for _ in range(7)])
            async with new_robot().running() as robot:
                row |= await _sleep(robot)
            rows.append({key: round(value, 3) for key, value in row.items()})
    growth = {
        key: round(rows[-1][key] / rows[0][key], 2)
        for key in ("memories", "start_ms", "write_ms", "sleep_ms")
    }
    passed = all(
        min(row["found"], row["found_by_vectors"]) >= LEAST_FOUND
        and (row["ratio"] <= 1 or row["memories"] < RACED_FROM)
        for row in rows
    )
    last = rows[-1]
    return {"passed": passed, "ratio": last["ratio"], "found": last["found"], "sizes": rows, "growth": growth}


async def _ms(work: Awaitable[object]) -> float:
    began_s = _clock.monotonic()
    await work
    return 1000 * (_clock.monotonic() - began_s)


async def _start_ms(robot: Robot) -> float:
    began_s = _clock.monotonic()
    async with robot.running():
        return 1000 * (_clock.monotonic() - began_s)


async def _recall(robot: Robot, plain_path: Path, random: Random) -> dict[str, float]:
    """The whole recall, with the query's embedding, takes turns with a scan that is handed its vector."""
    recall_ms, scan_ms, agreements = [], [], []
    with closing(await robot.store.read(partial(_plain_copy, path=plain_path))) as plain:
        for query in [filler.question(random) for _ in range(QUERIES)]:
            [vector] = await robot.models.embed([query])
            recall_ms.append(await _ms(robot.memory.recall(query, 10)))
            began_s = _clock.monotonic()
            plain.execute(_NEAREST, (vector.tobytes(), 10)).fetchall()
            scan_ms.append(1000 * (_clock.monotonic() - began_s))
            exact = [row[0] for row in plain.execute(_NEAREST, (vector.tobytes(), vectors.SHORTLIST))]
            agreements.append(
                await robot.store.read(partial(_agreement, query=query, vector=vector, exact=exact))
            )
    return {
        "recall_ms": median(recall_ms),
        "scan_ms": median(scan_ms),
        "ratio": median(recall_ms) / median(scan_ms),
        "found": fmean(whole for whole, _ in agreements),
        "found_by_vectors": fmean(nearest for _, nearest in agreements),
    }


def _plain_copy(db: apsw.Connection, path: Path) -> apsw.Connection:
    """The same vectors in a table with sqlite-vec's defaults."""
    path.touch()
    plain = connection.connect(path)
    width = db.execute("SELECT vec_length(embedding) FROM vectors LIMIT 1").get
    plain.execute(f"CREATE VIRTUAL TABLE plain USING vec0 (embedding float[{width}] distance_metric=cosine)")
    with plain:
        rows = db.execute("SELECT rowid, embedding FROM vectors")
        plain.executemany("INSERT INTO plain (rowid, embedding) VALUES (?, ?)", rows)
    return plain


def _agreement(
    db: apsw.Connection, query: str, vector: vectors.Vector, exact: list[int]
) -> tuple[float, float]:
    """The shares found of the top ten of a recall that searched exactly, and of the ten nearest vectors."""
    cue, shortlist = read_cue(db, query, 0.0, None), vectors.Sketches(db).shortlist(vector)
    ours, best = (
        {each.memory.id for each in recall.best_of(db, Candidates(db, cue, vector, nearest, 10), 10, 0.0)}
        for nearest in (shortlist, exact)
    )
    return len(ours & best) / len(best), len({*shortlist} & {*exact[:10]}) / len(exact[:10])


async def _sleep(robot: Robot) -> dict[str, float]:
    """A sleep without a dream. A reflex runs on the loop, so it is as late as the loop is."""

    async def worst_ms(probe: Callable[[], Awaitable[object]], until: asyncio.Task[Any]) -> float:
        worst = await _ms(probe())
        while not until.done():
            worst = max(worst, await _ms(probe()))
        return worst

    async def fright() -> None:
        await asyncio.sleep(0.1)
        write_ms.append(await _ms(robot.store.write(lambda tx: None)))

    tick = partial(asyncio.sleep, 0.001)
    write_ms: list[float] = []
    await robot.memory.embed_waiting()
    awake_ms = await worst_ms(tick, asyncio.create_task(asyncio.sleep(1)))
    sleeping = asyncio.create_task(_ms(robot.sleep.sleep()))
    asleep_ms, _ = await asyncio.gather(worst_ms(tick, sleeping), worst_ms(fright, sleeping))
    return {
        "sleep_ms": sleeping.result(),
        "loop_gap_awake_ms": awake_ms,
        "loop_gap_asleep_ms": asleep_ms,
        "write_asleep_ms": max(write_ms),
    }
