"""What a store would have made of the same observations under another rule."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from potato.companion.accrual.entries import Effect, Observation
from potato.companion.accrual.matching import Rule
from potato.companion.accrual.shelves import Join, Layout, Shelves


@dataclass(frozen=True)
class Figures:
    store: str
    rule: str
    writes: int  # every observation, whether it was merged or not
    merges: int
    contradictions: int
    evictions: int
    entries: int
    settled: int
    retained: float | None  # the share of the writes that the present entries rest on
    confidences: tuple[float, ...]


def replay(
    layout: Layout, rule: Rule, observations: Sequence[Observation], joins: Sequence[Join] = ()
) -> Figures:
    shelves = Shelves(layout, rule)
    effects = Counter(change.effect for change in shelves.play(observations, joins))
    held = shelves.held()
    retained = len({each.id for entry in held for each in entry.evidence})
    return Figures(
        layout.name,
        rule.name,
        writes=len(observations),
        merges=effects[Effect.MERGED],
        contradictions=effects[Effect.CONTRADICTED] + effects[Effect.REFUTED],
        evictions=effects[Effect.EVICTED],
        entries=len(held),
        settled=sum(entry.settled for entry in held),
        retained=round(retained / len(observations), 3) if observations else None,
        confidences=tuple(sorted(entry.confidence for entry in held)),
    )
