"""Once a week, entries that differ only in their subject become one sentence, which frees their places."""

from collections import defaultdict
from collections.abc import Sequence

from potato.companion.narrative.passages import Passage
from potato.core.timekeeper import DAY_S
from potato.memory.transaction import Transaction, saved_in

BEGUN_KEY = "narrative.begun"
EVERY_S = 7 * DAY_S
MOST_SUBJECTS = 3
MOST_WORDS = 16


def begin(tx: Transaction) -> None:
    """The first week runs from the first entry."""
    if saved_in(tx.db, BEGUN_KEY) is None:
        tx.save(BEGUN_KEY, tx.lived_s)


def kindred(every: Sequence[Passage]) -> list[list[Passage]]:
    """A guess is never joined to what is settled, which it would drag down."""
    groups = defaultdict(list)
    for each in every:
        first = each.entries[0].first
        if each.believed and first.subject:
            settled = all(entry.settled for entry in each.entries)
            groups[first.form, first.person, first.polarity, settled].append(each)
    return [group for group in groups.values() if _joined(*sorted(group, key=_length)[:2])]


def plan(groups: Sequence[Sequence[Passage]]) -> list[Passage]:
    """The new sentences."""
    made = []
    for group in groups:
        merged: list[Passage] = []
        for each in sorted(group, key=_length):
            if merged and (both := _joined(merged[-1], each)):
                merged[-1] = both
            else:
                merged.append(each)
        made += [each for each in merged if each not in group]
    return made


def keep(tx: Transaction, passage: Passage) -> None:
    """An entry that was erased meanwhile is left out."""
    ids = [entry.id for entry in passage.entries]
    tx.db.executemany(
        "INSERT INTO joins SELECT (SELECT max(id) FROM observations), one.id, other.id"
        " FROM observations AS one, observations AS other WHERE one.id = ? AND other.id = ?",
        [(id, passage.id) for id in ids[1:]],
    )
    tx.record("condensing", "condensed", entry=passage.id, entries=ids)


def _joined(one: Passage, other: Passage | None = None) -> Passage | None:
    if other is None:
        return None
    both = Passage(tuple(sorted(one.entries + other.entries, key=lambda entry: entry.id)))
    return both if len(both.entries) <= MOST_SUBJECTS and len(both.text.split()) <= MOST_WORDS else None


def _length(passage: Passage) -> tuple[int, int]:
    return len(passage.entries), len(passage.text.split())
