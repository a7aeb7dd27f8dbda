"""The whole state of Potato's beliefs, as JSON."""

from typing import Any

import apsw

from potato.character.beliefs import book, health, reflection, rules, snapshots, wording
from potato.character.beliefs.book import Belief, Stance, State

LATEST = 50  # shifts, stances and versions


def whole(db: apsw.Connection) -> dict[str, Any]:
    now, held, found = book.interactions(db), book.beliefs(db), health.examine(db)
    latest = book.stances(db, "WHERE stances.kind != 'question' ORDER BY memory_id DESC LIMIT ?", LATEST)
    return {
        "interactions": now,
        "layer": rules.layer(now, len(held)),
        "waiting": db.execute("SELECT count(*) FROM stances WHERE state = 'waiting'").get,
        "beliefs": [_belief(each) for each in held],
        "staged": _staged(db),
        "insights": [
            {"id": each.topic_id, "memory": each.memory_id, "text": each.text}
            for each in reflection.insights(db)
        ],
        "shifts": [
            _named(db, each.topic_id)
            | {"interaction": each.interaction, "step": round(each.after - each.before, 4)}
            | {"position": round(each.after, 4)}
            for each in book.shifts(db, 0)[-LATEST:]
        ],
        "stances": [_stance(db, each) for each in reversed(latest)],
        **of_snapshot(db),
        "health": {
            "warnings": list(found.warnings.values()),
            "symptoms": list(found.warnings),
            "stances": found.stances,
            "disagreement": found.disagreement,
            "jaccard": found.jaccard,
        },
    }


def of_snapshot(db: apsw.Connection, version: int | None = None) -> dict[str, Any]:
    shown = snapshots.current(db) if version is None else snapshots.numbered(db, version)
    new = [line.text for line in shown.standing]
    old = [line.text for line in snapshots.latest(db, 1, shown.version - 1)[0].standing]
    return {
        "snapshot": {
            "version": shown.version,
            "text": shown.text,
            "held": [line.text for line in shown.lines if line.held],
            "added": [text for text in new if text not in old],
            "removed": [text for text in old if text not in new],
        },
        "versions": [
            {"version": each.version, "interaction": each.interaction, "cause": each.cause}
            for each in reversed(snapshots.latest(db, LATEST))
        ],
    }


def _named(db: apsw.Connection, topic_id: int) -> dict[str, Any]:
    return {
        "id": topic_id or None,
        "topic": db.execute("SELECT proposition FROM topics WHERE id = ?", (topic_id,)).get,
    }


def _belief(belief: Belief) -> dict[str, Any]:
    return {
        "id": belief.id,
        "topic": belief.proposition,
        "position": round(belief.position, 4),
        "confidence": round(belief.confidence, 4),
        "evidence": belief.evidence,
        "supporting": belief.supporting,
        "opposing": belief.opposing,
        "status": belief.status.value,
        "words": wording.view(belief),
    }


def _staged(db: apsw.Connection) -> list[dict[str, Any]]:
    """Netted by topic. `due` is the interaction at which the last of it is committed."""
    staged = book.in_state(db, State.STAGED)
    by_topic = {each.topic_id: [one for one in staged if one.topic_id == each.topic_id] for each in staged}
    return [
        _named(db, topic_id)
        | {"step": round(sum(each.step for each in own), 4), "due": own[-1].interaction + rules.STAGED_FOR}
        for topic_id, own in by_topic.items()
    ]


def _stance(db: apsw.Connection, stance: Stance) -> dict[str, Any]:
    return _named(db, stance.topic_id) | {
        "memory": stance.memory_id,
        "interaction": stance.interaction,
        "kind": stance.kind.value,
        "state": stance.state.value,
        "direction": stance.direction,
        "strength": stance.strength,
        "novelty": stance.novelty,
        "step": round(stance.step, 4),
    }
