"""A store with so many places, filled one observation at a time. Pure: the same log gives the same store."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from potato.companion.accrual.entries import (
    HALF_LIFE_S,
    START,
    Change,
    Effect,
    Entry,
    Observation,
    confidence_after,
)
from potato.companion.accrual.matching import OURS, Rule


@dataclass(frozen=True)
class Layout:
    name: str  # of the store, and of its mechanism in the ledger
    places: int
    newcomers: int  # so many of the newest cannot be evicted, or a full store would never learn again
    divided: bool  # whether each person's every section has that many places to itself


PICTURE = Layout("picture", places=3, newcomers=1, divided=True)
NARRATIVE = Layout("narrative", places=50, newcomers=9, divided=False)


@dataclass(frozen=True)
class Join:
    after_id: int
    entry_id: int
    into_id: int


class Shelves:
    def __init__(self, layout: Layout, rule: Rule = OURS) -> None:
        self._layout, self._rule = layout, rule
        self._held: defaultdict[tuple[str, ...], dict[int, Entry]] = defaultdict(dict)
        self._lately_evicted: dict[int, Entry] = {}
        self._gone: dict[int, Entry] = {}

    def held(self) -> list[Entry]:
        return [entry for shelf in self._held.values() for entry in shelf.values()]

    def gone(self) -> list[Entry]:
        """Evicted or refuted."""
        return list(self._gone.values())

    def play(self, observations: Iterable[Observation], joins: Iterable[Join] = ()) -> list[Change]:
        changes = []
        steps: list[Observation | Join] = [*observations, *joins]
        for step in sorted(steps, key=_order):
            if isinstance(step, Join):
                self._join(step)
            else:
                changes += self._take(step)
        return changes

    def _take(self, seen: Observation) -> list[Change]:
        shelf = self._held[(seen.person, seen.section) if self._layout.divided else ()]
        changes = []
        if entry := self._match(seen, shelf.values()):
            agrees = entry.first.polarity == seen.polarity or not self._rule.polar
            entry = replace(entry, confidence=confidence_after(entry.confidence, agrees=agrees))
            if agrees:
                return [
                    _log(shelf, replace(entry, seen_s=max(entry.seen_s, seen.lived_s)), Effect.MERGED, seen)
                ]
            if entry.confidence:
                return [_log(shelf, entry, Effect.CONTRADICTED, seen)]
            changes.append(_log(self._gone, replace(shelf.pop(entry.id), confidence=0), Effect.REFUTED, seen))
        return [*changes, self._admit(shelf, seen), *self._make_room(shelf, seen)]

    def _admit(self, shelf: dict[int, Entry], seen: Observation) -> Change:
        # If an evicted entry always began afresh, stray remarks would keep a third trait from ever settling.
        self._lately_evicted = {
            id: entry
            for id, entry in self._lately_evicted.items()
            if seen.lived_s - entry.seen_s < HALF_LIFE_S
        }
        earlier = self._match(seen, self._lately_evicted.values()) if self._rule.polar else None
        if earlier and self._lately_evicted.pop(earlier.id).first.polarity == seen.polarity:
            del self._gone[earlier.id]
            confidence = confidence_after(earlier.confidence, agrees=True)
            entry = Entry(earlier.first, earlier.id, seen.id, confidence, seen.lived_s, earlier.history)
            return _log(shelf, entry, Effect.RETURNED, seen)
        return _log(shelf, Entry(seen, seen.id, seen.id, START, seen.lived_s), Effect.WRITTEN, seen)

    def _make_room(self, shelf: dict[int, Entry], seen: Observation) -> list[Change]:
        places = by_place(shelf.values())
        if len(places) <= self._layout.places:
            return []
        places.sort(key=lambda place: max(entry.entered for entry in place))
        weakest = min(
            places[: -self._layout.newcomers],
            key=lambda place: max(entry.retention(seen.lived_s) for entry in place),
        )
        changes = [_log(self._gone, shelf.pop(entry.id), Effect.EVICTED, seen) for entry in weakest]
        self._lately_evicted |= {entry.id: self._gone[entry.id] for entry in weakest}
        return changes

    def _match(self, seen: Observation, among: Iterable[Entry]) -> Entry | None:
        alike = [
            (likeness, -entry.id, entry)
            for entry in among
            if (entry.first.person, entry.first.section) == (seen.person, seen.section)
            and (likeness := self._rule.likeness(entry.first, seen))
        ]
        return max(alike)[2] if alike else None

    def _join(self, join: Join) -> None:
        for shelf in self._held.values():
            if join.entry_id in shelf and join.into_id in shelf:
                shelf[join.entry_id] = replace(shelf[join.entry_id], place=shelf[join.into_id].place)


def by_place(entries: Iterable[Entry]) -> list[list[Entry]]:
    places = defaultdict(list)
    for entry in entries:
        places[entry.place].append(entry)
    return list(places.values())


def _order(step: Observation | Join) -> tuple[int, bool]:
    return (step.after_id, True) if isinstance(step, Join) else (step.id, False)


def _log(into: dict[int, Entry], entry: Entry, effect: Effect, seen: Observation) -> Change:
    change = Change(entry.id, effect, entry.confidence, seen)
    into[entry.id] = replace(entry, history=(*entry.history, change))
    return change
