"""The picture beside the script."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from potato.bench.traits.script import Planted, Script
from potato.companion.accrual.entries import SETTLED, Effect, Observation
from potato.companion.accrual.matching import OURS, PUBLISHED, Rule
from potato.companion.accrual.shelves import PICTURE, Shelves

LEAST_SETTLED, MOST_UNTRUE = 0.8, 0.1


def score(script: Script, observations: Sequence[Observation]) -> dict[str, Any]:
    shelves = Shelves(PICTURE)
    shelves.play(observations)
    traits = [_fate(trait, shelves) for trait in script.trait]
    lasting = [fate["confidence"] >= SETTLED for fate in traits if not fate["contradicted"]]
    fell = all(fate["confidence"] < min(fate["peak"], SETTLED) for fate in traits if fate["contradicted"])
    true = {text for trait in script.trait for text in ((trait.becomes,) if trait.then else trait.true)}
    settled = [entry.first.text for entry in shelves.held() if entry.settled]
    untrue = [text for text in settled if text not in true]
    settled_share, untrue_share = sum(lasting) / max(1, len(lasting)), len(untrue) / max(1, len(settled))
    shows = {remark.text: remark.shows for remark in script.remarks()}
    return {
        "passed": settled_share >= LEAST_SETTLED and fell and untrue_share <= MOST_UNTRUE,
        "settled": round(settled_share, 3),
        "contradicted_fell": fell,
        "untrue": round(untrue_share, 3),
        "untrue_entries": untrue,
        "traits": traits,
        "rules": {rule.name: _merges(rule, observations, shows) for rule in (OURS, PUBLISHED)},
    }


def _fate(trait: Planted, shelves: Shelves) -> dict[str, Any]:
    held, gone = (
        [e for e in among if e.first.text in trait.true] for among in (shelves.held(), shelves.gone())
    )
    return {
        "trait": trait.true[0],
        "told": len(trait.told),
        "contradicted": len(trait.then),
        "peak": max((change.confidence for entry in held + gone for change in entry.history), default=0.0),
        "confidence": max((entry.confidence for entry in held), default=0.0),
    }


def _merges(rule: Rule, observations: Sequence[Observation], shows: dict[str, str]) -> dict[str, int]:
    """A merge is right where the remark was meant to show what most of the entry's earlier ones were."""
    shelves, counts = Shelves(PICTURE, rule), Counter[str]()
    meant: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for change in shelves.play(observations):
        earlier, now = meant[change.entry_id], shows.get(change.by.said, "")
        if change.effect is Effect.MERGED:
            counts["right_merges" if now and earlier[now] == max(earlier.values()) else "false_merges"] += 1
        if change.effect in (Effect.WRITTEN, Effect.MERGED, Effect.RETURNED):
            earlier[now] += 1
        counts["evictions"] += change.effect is Effect.EVICTED
    settled = sum(entry.settled for entry in shelves.held())
    names = ("right_merges", "false_merges", "evictions")
    return {"observations": len(observations), **{name: counts[name] for name in names}, "settled": settled}
