"""Writing a detection into the Bias Log."""

from collections.abc import Sequence

from potato.character.biases import log, merging
from potato.character.biases.bias import Bias, Quote, Status, Tendency
from potato.memory import memories, vectors
from potato.memory.memories import Edge, Kind
from potato.memory.transaction import Transaction

MOST_A_LOOK = 3
QUOTES_KEPT = 5


def record(tx: Transaction, found: Sequence[tuple[Tendency, vectors.Vector]]) -> None:
    """The strongest few, each with its description's vector. One look counts a bias once."""
    counted: list[tuple[Tendency, vectors.Vector]] = []
    ids: list[int] = []
    for tendency, vector in sorted(found, key=lambda pair: -pair[0].strength):
        sources = [quote.exchange.memory_id for quote in tendency.quotes]
        if len(memories.by_id(tx.db, sources)) < len(sources):  # erased during the look
            continue
        known = log.every(tx.db)
        bias = merging.match(tendency, known, vectors.cosines(tx.db, vector, [each.id for each in known]))
        twice = any(merging.is_same(tendency, other, float(vector @ its)) for other, its in counted)
        if twice or (bias and bias.id in ids):
            tx.record("biases", "seconded", by=tendency.by)
        elif len(counted) < MOST_A_LOOK:
            ids.append(_merge(tx, bias, tendency) if bias else _add(tx, tendency, known))
            counted.append((tendency, vector))
            _quote(tx, ids[-1], tendency.quotes)
            log.stirred(tx)


def _add(tx: Transaction, found: Tendency, known: Sequence[Bias]) -> int:
    bias_id = memories.add(tx, found.description, Kind.BIAS)
    tx.db.execute(
        "INSERT INTO biases (memory_id, category, direction, target, strength, first_s, last_s)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6)",
        (bias_id, found.category.value, found.direction.value, found.target, found.strength, tx.lived_s),
    )
    tx.record("biases", "detected", bias=bias_id, strength=found.strength, by=found.by)
    if any(bias.status is Status.REVERTED and merging.same_pull(bias, found) for bias in known):
        log.set_status(tx, [bias_id], Status.REVERTED)  # another category is no way back in
    return bias_id


def _merge(tx: Transaction, old: Bias, found: Tendency) -> int:
    bias = merging.merged(old, found, tx.lived_s)
    tx.db.execute(
        "UPDATE biases SET target = ?, strength = ?, detections = ?, last_s = ? WHERE memory_id = ?",
        (bias.target, bias.strength, bias.detections, bias.last_s, bias.id),
    )
    tx.db.execute("UPDATE memories SET text = ? WHERE id = ?", (bias.description, bias.id))
    tx.record("biases", "merged", bias=bias.id, strength=found.strength, by=found.by)
    log.set_status(tx, [bias.id], bias.status)
    if merging.reinforces(bias, found):
        log.reinforce(tx, bias.id, "seen afresh")
    return bias.id


def _quote(tx: Transaction, bias_id: int, quotes: Sequence[Quote]) -> None:
    """The edges go to the exchanges that are quoted."""
    every = log.quotes(tx.db, bias_id) | {quote.exchange.memory_id: quote.text for quote in quotes}
    tx.db.execute("DELETE FROM bias_quotes WHERE bias_id = ?", (bias_id,))
    tx.db.execute("DELETE FROM edges WHERE later = ? AND kind = ?", (bias_id, Edge.BIAS_FROM.value))
    for memory_id in sorted(every)[-QUOTES_KEPT:]:
        tx.db.execute("INSERT INTO bias_quotes VALUES (?, ?, ?)", (bias_id, memory_id, every[memory_id]))
        memories.link(tx.db, memory_id, bias_id, Edge.BIAS_FROM)
