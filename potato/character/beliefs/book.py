"""The record of topics and stances, and the beliefs that they add up to."""

from dataclasses import dataclass
from enum import StrEnum

import apsw

from potato.character.beliefs import rules
from potato.character.beliefs.kinds import Kind
from potato.character.beliefs.matching import Candidate
from potato.memory.transaction import Transaction, saved_in

INTERACTIONS = "beliefs.interactions"
_RECENT_TOPICS = 20  # these are known without any evidence, and by their arguments' words too
_MOST_TOPICS = 300  # each is embedded while a person waits, once after a restart
_ARGUMENTS_A_TOPIC = 3


class State(StrEnum):
    WAITING = "waiting"
    NOTED = "noted"  # it earned no step
    STAGED = "staged"
    COMMITTED = "committed"
    FADED = "faded"
    REVERTED = "reverted"


class Status(StrEnum):
    OPEN = "open"
    REVERTED = "reverted"
    BLOCKED = "blocked"


@dataclass(frozen=True)
class Stance:
    memory_id: int
    interaction: int
    kind: Kind
    state: State
    topic_id: int  # 0 for none
    direction: int
    strength: float
    novelty: float
    step: float
    disagreed: bool
    committed_at: int
    text: str
    speaker: str
    lived_s: float


@dataclass(frozen=True)
class Belief:
    id: int
    memory_id: int
    proposition: str
    status: Status
    position: float
    confidence: float
    supporting: int
    opposing: int
    staged: int
    faded: bool  # it once had evidence that has since been dropped
    reinforced_at: int

    @property
    def evidence(self) -> int:
        return self.supporting + self.opposing

    @property
    def side(self) -> int:
        return rules.side(self.position)


@dataclass(frozen=True)
class Shift:
    topic_id: int
    interaction: int
    before: float
    after: float


def interactions(db: apsw.Connection) -> int:
    return int(saved_in(db, INTERACTIONS, 0))


def hear(tx: Transaction, memory_id: int, kind: Kind | None, topic_id: int) -> None:
    """Count an interaction, and queue it for weighing if it took a side."""
    tx.save(INTERACTIONS, now := interactions(tx.db) + 1)
    if kind:
        state = State.NOTED if kind is Kind.QUESTION else State.WAITING
        tx.db.execute(
            "INSERT INTO stances (memory_id, interaction, kind, state, topic_id)"
            " SELECT id, ?, ?, ?, (SELECT id FROM topics WHERE id = ?) FROM memories WHERE id = ?",
            (now, kind.value, state.value, topic_id, memory_id),
        )


def stances(db: apsw.Connection, clause: str, *values: str | int) -> list[Stance]:
    rows = db.execute(
        "SELECT memory_id, interaction, stances.kind, state, ifnull(topic_id, 0), direction, strength,"
        " novelty, step, disagreed, ifnull(committed_at, 0), text, speaker, lived_s"
        f" FROM stances JOIN memories ON memories.id = memory_id {clause}",
        values,
    )
    return [Stance(row[0], row[1], Kind(row[2]), State(row[3]), *row[4:]) for row in rows]


def in_state(db: apsw.Connection, state: State, most: int = -1) -> list[Stance]:
    """Oldest first."""
    return stances(db, "WHERE state = ? ORDER BY memory_id LIMIT ?", state.value, most)


def before(db: apsw.Connection, memory_id: int = 2**62) -> Stance | None:
    return next(iter(stances(db, "WHERE memory_id < ? ORDER BY memory_id DESC LIMIT 1", memory_id)), None)


def arguments(db: apsw.Connection, topic_id: int, most: int = 100) -> list[Stance]:
    """The evidence on a topic, newest first. What was reverted is here, so that it is never new again."""
    clause = "WHERE topic_id = ? AND state IN ('staged', 'committed', 'reverted') ORDER BY 1 DESC LIMIT ?"
    return stances(db, clause, topic_id, most)


def _topics(db: apsw.Connection, clause: str, *values: int) -> list[Belief]:
    rows = db.execute(
        """SELECT id, topics.memory_id, proposition, status, total(step * (state = 'committed')), confidence,
            total(state = 'committed' AND direction > 0), total(state = 'committed' AND direction < 0),
            total(state = 'staged'), max(state = 'faded'), reinforced_at
        FROM topics LEFT JOIN stances ON topic_id = id AND state IN ('staged', 'committed', 'faded') """
        + clause,
        values,
    )
    found = []
    for topic_id, memory_id, text, status, position, confidence, pro, con, staged, faded, at in rows:
        confidence = min(confidence, rules.confidence(pro + con))  # erased evidence gives none
        figures = rules.within_bounds(position), confidence, int(pro), int(con), int(staged), bool(faded), at
        found.append(Belief(topic_id, memory_id, text, Status(status), *figures))
    return found


def topic(db: apsw.Connection, topic_id: int) -> Belief | None:
    return next(iter(_topics(db, "WHERE id = ? GROUP BY id", topic_id)), None)


def beliefs(db: apsw.Connection) -> list[Belief]:
    """The topics with committed evidence, the strongest view first."""
    found = _topics(db, "WHERE id IN (SELECT topic_id FROM stances WHERE state = 'committed') GROUP BY id")
    return sorted(found, key=lambda each: -abs(each.position))


def candidates(db: apsw.Connection) -> list[Candidate]:
    rows = db.execute(
        """SELECT id, proposition FROM topics WHERE status != 'open'
            OR id IN (SELECT topic_id FROM stances WHERE state IN ('staged', 'committed', 'faded'))
            OR id IN (SELECT id FROM topics ORDER BY id DESC LIMIT ?)
        ORDER BY (SELECT max(memory_id) FROM stances WHERE topic_id = id) DESC LIMIT ?""",
        (_RECENT_TOPICS, _MOST_TOPICS),
    )
    found = []
    for age, (topic_id, text) in enumerate(list(rows)):
        latest = arguments(db, topic_id, _ARGUMENTS_A_TOPIC) if age < _RECENT_TOPICS else []
        found.append(Candidate(topic_id, text, tuple(each.text for each in latest)))
    return found


def commit(tx: Transaction, now: int) -> None:
    """Apply the steps that have been staged long enough, as one net shift for each topic."""
    due = stances(tx.db, "WHERE state = 'staged' AND interaction <= ?", now - rules.STAGED_FOR)
    for topic_id in sorted({each.topic_id for each in due}):
        old, own = topic(tx.db, topic_id), [each for each in due if each.topic_id == topic_id]
        assert old is not None
        net = sum(each.step for each in own)
        position = rules.within_bounds(old.position + net)
        taken = (position - old.position) / net if position != old.position + net else 1.0
        tx.db.executemany(
            "UPDATE stances SET state = 'committed', committed_at = ?, step = step * ? WHERE memory_id = ?",
            [(now, taken, each.memory_id) for each in own],
        )
        tx.db.execute(
            "UPDATE topics SET confidence = ?, reinforced_at = ? WHERE id = ?",
            (rules.confidence(old.evidence + len(own)), now, topic_id),
        )
        tx.record(
            "beliefs", "shifted", topic=topic_id, before=round(old.position, 4), after=round(position, 4)
        )


def shifts(db: apsw.Connection, after: int) -> list[Shift]:
    """Those committed after this interaction, oldest first."""
    rows = db.execute(
        """SELECT topic_id, committed_at, position - net, position FROM (
            SELECT topic_id, committed_at, sum(step) AS net,
                sum(sum(step)) OVER (PARTITION BY topic_id ORDER BY committed_at) AS position
            FROM stances WHERE state = 'committed' GROUP BY 1, 2
        ) WHERE committed_at > ? ORDER BY 2""",
        (after,),
    )
    return [Shift(*row) for row in rows]


def confidence_after(belief: Belief, now: int, since: int) -> float:
    """What a reflection leaves it with. It fades unless evidence has come after `since`."""
    if belief.reinforced_at > since or belief.staged:
        return belief.confidence
    return rules.decayed(belief.confidence, now - belief.reinforced_at, belief.evidence)


def decay(tx: Transaction, now: int, since: int) -> None:
    for each in beliefs(tx.db):
        confidence = confidence_after(each, now, since)
        tx.db.execute("UPDATE topics SET confidence = ? WHERE id = ?", (confidence, each.id))
        if confidence < rules.DROPPED_UNDER:
            tx.db.execute(
                "UPDATE stances SET state = 'faded' WHERE topic_id = ? AND state = 'committed'", (each.id,)
            )
            tx.record("beliefs", "dropped", topic=each.id, evidence=each.evidence)


def close(tx: Transaction, topic_id: int, status: Status) -> None:
    """Give up a belief for good."""
    if tx.db.execute(
        "UPDATE topics SET status = ? WHERE id = ? AND status = 'open' RETURNING id", (status.value, topic_id)
    ).fetchall():
        tx.db.execute(
            "UPDATE stances SET state = 'reverted' WHERE topic_id = ? AND state IN ('staged', 'committed')",
            (topic_id,),
        )
        tx.record("beliefs", status.value, topic=topic_id)
