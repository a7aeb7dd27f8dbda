"""Fear memories in the store: one for each threat, linked to a dated memory of every episode."""

import json
from collections.abc import Iterable
from dataclasses import astuple, fields, replace

import apsw

from potato.core.config.memory import TraumaConfig
from potato.core.feelings import Episode, Threat
from potato.core.timekeeper import DAY_S
from potato.memory import memories, trauma
from potato.memory.memories import Kind, Memory
from potato.memory.transaction import Transaction
from potato.memory.trauma import Fear

SAVED_KEY = "fears"  # threat: [weight, trauma], so that the loop can feel dread without a query
_COLUMNS = ", ".join(field.name for field in fields(Fear))


def every(db: apsw.Connection) -> list[Fear]:
    """Heaviest first."""
    rows = db.execute(f"SELECT {_COLUMNS} FROM fears ORDER BY weight DESC, id")
    return [replace(Fear(*row), threat=Threat(row[1]), trauma=bool(row[6])) for row in rows]


def episodes(db: apsw.Connection, fear_id: int, count: int) -> list[Memory]:
    """The memories of its latest episodes, newest first."""
    clause = "JOIN episodes ON memory_id = id WHERE fear_id = ? ORDER BY opened_lived_s DESC LIMIT ?"
    return memories.select(db, clause, fear_id, count)


def behind(db: apsw.Connection, memory_ids: Iterable[int]) -> list[Fear]:
    """The fears that these memories are episodes of."""
    rows = db.execute(
        "SELECT fear_id FROM episodes WHERE memory_id IN (SELECT value FROM json_each(?))",
        (json.dumps(list(memory_ids)),),
    ).fetchall()
    return [fear for fear in every(db) if (fear.id,) in rows]


def of_threat(tx: Transaction, threat: Threat, felt: float) -> Fear:
    """The threat's fear memory, begun with `felt` if it has none."""
    known = {fear.threat: fear for fear in every(tx.db)}
    return known.get(threat) or Fear(1 + max((fear.id for fear in known.values()), default=0), threat, felt)


def put(tx: Transaction, fear: Fear) -> None:
    values = astuple(fear)
    marks = ", ".join("?" * len(values))
    tx.db.execute(
        f"INSERT INTO fears ({_COLUMNS}) VALUES ({marks}) ON CONFLICT DO UPDATE SET ({_COLUMNS}) = ({marks})",
        values * 2,
    )
    tx.db.execute(
        "UPDATE memories SET floor = ?1, importance = max(importance, ?1)"
        " WHERE floor != ?1 AND id IN (SELECT memory_id FROM episodes WHERE fear_id = ?2)",
        (fear.floor, fear.id),
    )
    tx.save(SAVED_KEY, {each.threat: [each.weight, each.trauma] for each in every(tx.db)})


def encode(tx: Transaction, episode: Episode, rules: TraumaConfig) -> None:
    """Bring the store up to date with an episode. Hearing of the same peak again changes no weight."""
    peak = round(episode.peak, 6)
    if peak <= trauma.LEAVES_A_MEMORY:
        return
    before = of_threat(tx, episode.threat, peak)
    key = (before.id, episode.opened_lived_s)
    known = tx.db.execute(
        "SELECT peak, memory_id FROM episodes WHERE (fear_id, opened_lived_s) = (?, ?)", key
    )
    words = episode.words[:1].upper() + episode.words[1:].rstrip(".") + "."
    earlier_peak, memory_id = known.get or (
        0.0,
        memories.add(tx, words, Kind.EPISODE, fear=peak, ago_s=max(0.0, tx.lived_s - episode.opened_lived_s)),
    )
    if peak < earlier_peak:
        return
    tx.db.execute("UPDATE memories SET text = ?, fear = ? WHERE id = ?", (words, peak, memory_id))
    if peak == earlier_peak:
        return
    after = trauma.frightened(before, peak, earlier_peak, episode.opened_lived_s, rules)
    tx.db.execute("PRAGMA defer_foreign_keys = ON")  # the fear of a first episode is put last
    tx.db.execute("INSERT OR REPLACE INTO episodes VALUES (?, ?, ?, ?)", (*key, peak, memory_id))
    put(tx, after)

    threat = after.threat
    tx.record("fear_memory", "encoded", threat=threat, memory=memory_id, peak=peak, weight=after.weight)
    if earlier_peak < rules.exposure_peak <= peak and after.exposures:
        tx.record("ratchet", "exposed", threat=threat, exposures=after.exposures, weight=after.weight)
    if after.floor > before.floor:
        tx.record("trauma", "deepened" if before.trauma else "formed", threat=threat, floor=after.floor)


def rehearse(tx: Transaction, rules: TraumaConfig) -> int:
    """A sleep's quiet recalls of every fear, for a caller that knows it is safe. Returns how many eased."""
    eased = 0
    for before in every(tx.db):
        after = trauma.lapsed(before, tx.lived_s, rules)
        if after != before:
            tx.record("ratchet", "reset", threat=after.threat)
        for _ in range(rules.rehearsals):
            after = trauma.soothed(after)
        if after != before:
            put(tx, after)
        if after.weight < before.weight:
            eased += 1
            _record_therapy(tx, "rehearsed", before, after)
    return eased


def recall_with_owner(tx: Transaction, threat: Threat, rules: TraumaConfig) -> bool:
    """One safe recall, unless the day has had all that count."""
    [before] = [fear for fear in every(tx.db) if fear.threat is threat]
    day = int(tx.lived_s // DAY_S)
    helped = before.helped if before.helped_day == day else 0
    if helped >= rules.helped_recalls:
        return False
    after = replace(trauma.soothed(before), helped_day=day, helped=helped + 1)
    put(tx, after)
    _record_therapy(tx, "recalled", before, after)
    return True


def _record_therapy(tx: Transaction, effect: str, before: Fear, after: Fear) -> None:
    tx.record(
        "therapy", effect, threat=after.threat, was=before.weight, weight=after.weight, floor=after.floor
    )
