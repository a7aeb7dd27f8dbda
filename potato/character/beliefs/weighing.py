"""What one message is worth: its topic, side, strength and novelty."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from potato.character.beliefs import arguments, book, matching, propositions, rules, sides
from potato.character.beliefs.arguments import Kind
from potato.character.beliefs.book import Stance, State, Status
from potato.character.beliefs.propositions import Proposition
from potato.conversation import words
from potato.conversation.meanings import Meanings
from potato.memory.store import Store
from potato.memory.transaction import Transaction

if TYPE_CHECKING:
    from potato.inference.judging.judge import Judgement
    from potato.inference.llm import Llm

_PLAINLY_EVIDENCE = 0.5
_BRIEF_WORDS = 9


@dataclass(frozen=True)
class Weighed:
    stance: Stance
    strength: float = 0.0
    by: str = "wording"
    topic_id: int = 0
    new_topic: str = ""
    direction: int = 0
    novelty: float = 1.0


class Scales:
    """`llm` is awaited only where the judge's answer came from the language model."""

    def __init__(
        self,
        store: Store,
        meanings: Meanings,
        judge: Callable[[str], Awaitable[Judgement]],
        llm: Callable[[], Awaitable[Llm]],
    ) -> None:
        self._store, self._meanings, self._judge, self._llm = store, meanings, judge, llm

    async def weigh(self, stance: Stance) -> Weighed:
        found = await self._judged(stance)
        last = await self._store.read(partial(book.before, memory_id=stance.memory_id))
        last = last if last and stance.interaction - last.interaction <= rules.FOCUS_LASTS else None
        found = await self._placed(found, last)
        if found.topic_id:
            return await self._against_the_record(found, last)
        return found

    async def _judged(self, stance: Stance) -> Weighed:
        """It takes both code and the judge to call something evidence, as either alone can be talked round."""
        if not stance.kind.checkable:
            return Weighed(stance)
        judged = await self._judge(stance.text)
        doubtful = stance.kind is Kind.REASONING or arguments.push(stance.text, contested=True)
        if doubtful and (judged.score <= _PLAINLY_EVIDENCE or judged.by != "model"):
            return Weighed(stance)
        return Weighed(stance, judged.score, judged.by)

    async def _placed(self, found: Weighed, last: Stance | None) -> Weighed:
        text, focus = found.stance.text, found.stance.topic_id or (last.topic_id if last else 0)
        known = await self._store.read(book.candidates)
        topic_of = partial(matching.topic_of, candidates=known, meanings=self._meanings, focus=focus)
        claim, is_evidence = propositions.claimed_in(text), found.strength > rules.EVIDENCE_ABOVE
        if is_evidence and claim and not (claim.contentious and _is_brief(claim)):
            claim = None
        if topic_id := (claim and await topic_of(claim.text)) or (is_evidence and await topic_of(text)):
            return replace(found, topic_id=topic_id)
        if not claim and (not is_evidence or (focus and sides.refers_back(text))):
            return replace(found, topic_id=focus)
        if not (claim := claim or await self._shown_by(found)):
            return replace(found, topic_id=focus if is_evidence and not propositions.parsed(text) else 0)
        if topic_id := await topic_of(claim.text):
            return replace(found, topic_id=topic_id)
        return replace(found, new_topic=claim.text, direction=1 if claim.affirmed else -1)

    async def _shown_by(self, found: Weighed) -> Proposition | None:
        """The person's own words where they are short enough to say back."""
        finding = propositions.finding_in(found.stance.text) or propositions.claimed_in(found.stance.text)
        if found.by != "model" or (finding and finding.contentious and _is_brief(finding)):
            return finding
        drawn = await sides.drawn_from(await self._llm(), found.stance.text)
        if drawn is None:
            await self._store.write(
                lambda tx: tx.record("beliefs", "malformed", memory=found.stance.memory_id)
            )
        return drawn or finding

    async def _against_the_record(self, found: Weighed, last: Stance | None) -> Weighed:
        text, topic_id = found.stance.text, found.topic_id
        topic, earlier = await self._store.read(
            lambda db: (book.topic(db, topic_id), book.arguments(db, topic_id))
        )
        if topic is None:
            return found
        last_side = last.direction if last and last.topic_id == topic_id else 0
        claim = propositions.claimed_in(text)
        stated = sides.restated(claim, topic.proposition) if claim and claim.contentious else 0
        if found.strength <= rules.EVIDENCE_ABOVE:
            return replace(found, direction=stated or last_side)
        cosine = await self._meanings.of([text, *(each.text for each in earlier)])
        if heard := next((each for each in earlier if words.plain(each.text) == words.plain(text)), None):
            return replace(found, direction=heard.direction, novelty=0.0)
        if stated and claim and _is_brief(claim):
            direction = stated
        elif found.by == "model":
            direction = await sides.by_model(await self._llm(), text, topic.proposition, last_side)
        else:
            direction = sides.by_connective(text, last_side) or sides.by_wording(text, topic.proposition)
        # Opposites embed alike, so only an argument for the same side can make this one old.
        likest = max(
            (cosine(text, each.text) for each in earlier if each.direction == direction), default=0.0
        )
        return replace(found, direction=direction, novelty=min(1.0, 1 - likest))


def keep(tx: Transaction, found: Weighed) -> str:
    """Stage the step that it earns. Returns why it earns none, if so."""
    stance, topic_id = found.stance, found.topic_id
    if not book.stances(tx.db, "WHERE memory_id = ? AND state = 'waiting'", stance.memory_id):
        return "erased"
    if found.new_topic:
        topic_id = tx.db.execute(
            "INSERT INTO topics (memory_id, proposition) VALUES (?, ?) RETURNING id",
            (stance.memory_id, found.new_topic),
        ).get
    topic, step = book.topic(tx.db, topic_id), 0.0
    position = topic.position if topic else 0.0
    if found.strength <= rules.EVIDENCE_ABOVE:
        why_not = "no evidence"
    elif not (topic and found.direction):
        why_not = "unclear"
    elif topic.status is not Status.OPEN:
        why_not = "topic closed"
    elif found.novelty < rules.NEW_FROM:
        why_not = "repeated"
    else:
        why_not = ""
        step = rules.step(
            direction=found.direction,
            strength=found.strength,
            novelty=found.novelty,
            interaction=stance.interaction,
            position=position,
            confidence=topic.confidence,
        )
    agreement = found.direction * rules.side(position)
    row = {
        "memory": stance.memory_id,
        "topic": topic.id if topic else None,
        "direction": found.direction,
        "strength": found.strength,
        "novelty": round(found.novelty, 4),
        "step": round(step, 6),
        "state": (State.STAGED if step else State.NOTED).value,
        "disagreed": agreement < 0 or (agreement == 0 and why_not == "no evidence"),
    }
    tx.db.execute(
        "UPDATE stances SET topic_id = :topic, direction = :direction, strength = :strength, novelty = :novelty,"
        " step = :step, state = :state, disagreed = :disagreed WHERE memory_id = :memory",
        row,
    )
    tx.record("beliefs", "ess", interaction=stance.interaction, kind=stance.kind, by=found.by, **row)
    return why_not


def _is_brief(claim: Proposition) -> bool:
    return len(claim.text.split()) <= _BRIEF_WORDS and not any(map(str.isdigit, claim.text))
