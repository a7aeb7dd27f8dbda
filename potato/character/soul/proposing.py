"""From the active biases to an amendment that the guard has ruled on."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import apsw

from potato.character.biases import log, merging
from potato.character.biases.bias import Bias, Status
from potato.character.soul import amendments, clusters, wording
from potato.character.soul.clusters import Cluster
from potato.conversation.drift import SentenceCheck
from potato.core.protocols import Ruling, Verdict
from potato.memory import vectors
from potato.memory.transaction import Transaction

TRIES = 3


@dataclass(frozen=True)
class Proposal:
    cluster: Cluster
    ruling: Ruling
    text: str = ""
    by_model: bool = False
    rejected: tuple[str, ...] = ()  # what was wrong with each of the model's tries


def gathering(db: apsw.Connection) -> list[Cluster]:
    """The clusters of active biases that no amendment covers yet, the highest momentum first."""
    covered = [bias for each in amendments.every(db) if each.stands for bias in each.biases]
    free = [b for b in log.every(db, Status.ACTIVE) if not any(merging.same_pull(b, its) for its in covered)]
    found = vectors.read(db, [bias.id for bias in free])

    def cosine(one: Bias, other: Bias) -> float:
        return float(found[one.id] @ found[other.id]) if {one.id, other.id} <= found.keys() else 0.0

    return clusters.gather(free, cosine)


async def propose(
    cluster: Cluster,
    guard: Callable[[str], Awaitable[Ruling]],
    write: Callable[[int], Awaitable[str]],
    check: SentenceCheck,
) -> Proposal:
    """The guard rules on the biases, then on the words. A doubt about either holds the amendment."""
    of_biases = await guard(" ".join(bias.description for bias in cluster.biases))
    if of_biases.verdict is Verdict.BLOCKED:
        return Proposal(cluster, of_biases)
    rejected: list[str] = []
    for attempt in range(TRIES + 1):
        by_model = attempt < TRIES
        text = await write(attempt) if by_model else wording.by_code(cluster)
        if by_model and (fault := wording.fault(text, cluster, check)):
            rejected.append(fault)
        elif (of_words := await guard(text)).verdict is Verdict.BLOCKED and by_model:
            rejected.append("blocked by the guard")  # the model's fault, and not the cluster's
        else:
            break
    ruling = of_biases if of_words.verdict is Verdict.ALLOWED else of_words
    return Proposal(cluster, ruling, text, by_model, tuple(rejected))


def keep(tx: Transaction, proposal: Proposal) -> None:
    cluster, ruling = proposal.cluster, proposal.ruling
    for fault in proposal.rejected:
        tx.record("soul", "words rejected", biases=cluster.ids, fault=fault)
    if ruling.verdict is Verdict.BLOCKED:
        amendments.block(tx, cluster.ids, ruling.reason)
    else:
        doubt = "" if ruling.verdict is Verdict.ALLOWED else ruling.reason or "The guard had a doubt."
        amendments.stage(tx, cluster.ids, cluster.momentum, proposal.text, doubt, by_model=proposal.by_model)
