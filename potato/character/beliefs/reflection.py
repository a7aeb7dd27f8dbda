"""Folding what Potato has learnt into its snapshot: evaluate, reconcile, synthesise, guard."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

import apsw

from potato.character.beliefs import book, health, rules, snapshots, wording
from potato.character.beliefs.book import Belief, Status
from potato.character.beliefs.kinds import Kind
from potato.character.beliefs.periods import Periods
from potato.character.beliefs.snapshots import Line, Snapshot, Sort
from potato.core.protocols import Ruling, Verdict
from potato.memory.transaction import Transaction

MOST_VIEWS = 8  # beside those that are held firmly
_HABIT_FROM = 3  # pieces of evidence of one kind
_SOURCES = {
    Kind.STUDY: "A study",
    Kind.FIGURES: "A set of figures",
    Kind.OBSERVATION: "A first-hand test",
    Kind.REASONING: "A line of reasoning",
}


@dataclass(frozen=True)
class Insight:
    memory_id: int
    topic_id: int
    text: str


@dataclass(frozen=True)
class Draft:
    now: int
    old: Snapshot
    lines: tuple[Line, ...]
    firm: frozenset[int]  # topics
    insights: int
    blocked: tuple[int, ...] = ()  # topics


def insights(db: apsw.Connection) -> list[Insight]:
    """One for each argument that was committed since the last snapshot, oldest first."""
    pending = book.stances(
        db, "WHERE state = 'committed' AND committed_at > ? ORDER BY memory_id", Periods.of(db).folded_at
    )
    topics = {each.id: each.proposition for each in book.beliefs(db)}
    return [
        Insight(
            each.memory_id,
            each.topic_id,
            f"{_SOURCES[each.kind]} made me {'readier to believe' if each.direction > 0 else 'more doubtful'}"
            f" that {topics[each.topic_id]}{', though I had leant the other way' if each.disagreed else ''}.",
        )
        for each in pending
    ]


def draft(db: apsw.Connection, now: int) -> Draft:
    old, since = snapshots.current(db), Periods.of(db).reflected_at
    # Evaluate: which beliefs will outlast this reflection, and which of those deserve a line.
    faded = [replace(each, confidence=book.confidence_after(each, now, since)) for each in book.beliefs(db)]
    live = [each for each in faded if each.confidence >= rules.DROPPED_UNDER]
    firm = frozenset(each.id for each in live if each.confidence >= rules.FIRM_FROM)
    # Reconcile: a topic's insights, for and against, come to the one sentence that its position earns.
    views = [_view(each) for at, each in enumerate(live) if at < MOST_VIEWS or each.id in firm]
    # Synthesise.
    lines = [*views, *(Line(0, Sort.HABIT, 0, text) for text in _habits(db))]
    return Draft(now, old, _let_go_gently(db, lines, old, live), firm, len(insights(db)))


async def guarded(draft: Draft, check: Callable[[str], Awaitable[Ruling]]) -> Draft:
    """Every new sentence faces the guard. A doubt stands unless the same view was let through before."""
    passed = {line.text for line in draft.old.standing}
    cleared = {(line.topic_id, line.side) for line in draft.old.standing if line.topic_id}
    lines, blocked = [], []
    for line in draft.lines:
        verdict = Verdict.ALLOWED if line.text in passed else (await check(line.text)).verdict
        if verdict is not Verdict.BLOCKED:
            lines.append(
                replace(line, held=verdict is Verdict.HELD and (line.topic_id, line.side) not in cleared)
            )
        elif line.topic_id:
            blocked.append(line.topic_id)
    return replace(draft, lines=tuple(lines), blocked=tuple(blocked))


def keep(tx: Transaction, draft: Draft) -> bool:
    """Returns False, and changes nothing, where the snapshot was erased from or rolled back meanwhile."""
    if snapshots.current(tx.db) != draft.old:
        return False
    periods, now = Periods.of(tx.db), draft.now
    book.decay(tx, now, periods.reflected_at)
    if draft.blocked:
        snapshots.strike(tx, draft.blocked, (), Status.BLOCKED)
    old = snapshots.current(tx.db)
    likeness = round(rules.jaccard(old.text, snapshots.text_of(draft.lines)), 3)
    detail = {"interaction": now, "insights": draft.insights, "jaccard": likeness}
    if why := _fault(old, draft):
        tx.record("reflection", "rejected", why=why, **detail)
    elif [replace(line, id=0) for line in old.lines] != [replace(line, id=0) for line in draft.lines]:
        tx.record(
            "reflection", "rewritten", version=snapshots.add(tx, draft.lines, "reflection", now), **detail
        )
    elif old.lines:
        tx.record("reflection", "unchanged", **detail)
    periods.after(now, draft.insights, likeness if old.text and not why else None, folded=not why).save(tx)
    if old.lines or draft.lines or book.before(tx.db):
        found = health.examine(tx.db)
        tx.record(
            "reflection",
            "health",
            interaction=now,
            warnings=list(found.warnings),
            disagreement=found.disagreement,
        )
    return True


def _fault(old: Snapshot, draft: Draft) -> str:
    """A line that waits for the owner is not lost."""
    if rules.loses_too_much(old.text, " ".join(line.text for line in draft.lines)):
        return "too much text lost"
    lost = {line.topic_id for line in old.lines} - {line.topic_id for line in draft.lines}
    return "a firm belief lost" if lost & draft.firm else ""


def _view(belief: Belief) -> Line:
    return Line(belief.id, Sort.VIEW, belief.side, wording.view(belief))


def _habits(db: apsw.Connection) -> list[str]:
    kinds = Counter(
        kind for (kind,) in db.execute("SELECT kind FROM stances WHERE state IN ('committed', 'faded')")
    )
    habits = [
        f"{_SOURCES[Kind(kind)]} is what most often persuades me."
        for kind, count in kinds.most_common(1)
        if count >= _HABIT_FROM
    ]
    if any(shift.before * shift.after < 0 for shift in book.shifts(db, 0)):
        habits.append("I have changed my mind when the evidence turned.")
    return habits


def _let_go_gently(
    db: apsw.Connection, lines: list[Line], old: Snapshot, live: Sequence[Belief]
) -> tuple[Line, ...]:
    """Views that have faded stay, as things of the past, until the snapshot can spare them."""
    still = {each.id: each for each in live}
    for line in old.standing:
        is_gone = line.topic_id and all(line.topic_id != each.topic_id for each in lines)
        if is_gone and rules.loses_too_much(old.text, snapshots.text_of(lines)):
            if line.topic_id in still:
                lines.append(_view(still[line.topic_id]))
            elif topic := book.topic(db, line.topic_id):
                text = f"I once had a view on whether {topic.proposition}."
                lines.append(Line(topic.id, Sort.PAST, line.side, text))
    return tuple(lines)
