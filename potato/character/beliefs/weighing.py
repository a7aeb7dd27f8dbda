"""What one message is worth: its topic, side, strength and novelty."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from potato.character.beliefs import arguments, book, claims, matching, propositions, pushes, rules, sides
from potato.character.beliefs.book import Stance, State, Status
from potato.character.beliefs.kinds import Kind
from potato.character.beliefs.propositions import Proposition
from potato.conversation import words
from potato.conversation.meanings import Meanings
from potato.memory.store import Store
from potato.memory.transaction import Transaction

if TYPE_CHECKING:
    from potato.inference.judging.judge import Judgement
    from potato.inference.llm import Llm

_PLAINLY_EVIDENCE = 0.5
_BRIEF_WORDS = 11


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
    """`llm` is None where there is no model that can tell which side a report is on."""

    def __init__(
        self,
        store: Store,
        meanings: Meanings,
        judge: Callable[[str], Awaitable[Judgement]],
        llm: Callable[[], Awaitable[Llm]] | None,
    ) -> None:
        self._store, self._meanings, self._judge, self._llm = store, meanings, judge, llm

    async def weigh(self, stance: Stance) -> Weighed:
        found = await self._judged(stance)
        last = await self._store.read(partial(book.before, memory_id=stance.memory_id))
        last = last if last and stance.interaction - last.interaction <= rules.FOCUS_LASTS + 1 else None
        found = await self._placed(found, last)
        if found.topic_id:
            return await self._against_the_record(found, last)
        return found

    async def _judged(self, stance: Stance) -> Weighed:
        """Code and the judge must both call it evidence, since either alone can be talked round."""
        if not stance.kind.checkable:
            return Weighed(stance)
        judged = await self._judge(_substance(stance.text))
        doubtful = stance.kind is Kind.REASONING or pushes.push(stance.text, contested=True)
        if doubtful and (judged.score <= _PLAINLY_EVIDENCE or judged.by != "model"):
            return Weighed(stance)
        return Weighed(stance, judged.score, judged.by)

    async def _placed(self, found: Weighed, last: Stance | None) -> Weighed:
        text, focus = found.stance.text, found.stance.topic_id or (last.topic_id if last else 0)
        topics = matching.Topics(await self._store.read(book.candidates), self._meanings, focus)
        claim = stated = claims.claimed_in(text)
        if found.strength > rules.EVIDENCE_ABOVE and not (claim and _is_a_thesis(claim)):
            if topic_id := await topics.of_argument(text) or (focus if sides.refers_back(text) else 0):
                return replace(found, topic_id=topic_id)
            claim = await self._shown_by(found)
            if await topics.bears_on_focus(text, claim):
                return replace(found, topic_id=focus)
            if claim is None:
                return found
        if claim is None:
            return replace(found, topic_id=focus)
        if topic_id := await topics.of_claim(claim):
            return replace(found, topic_id=topic_id)
        direction = 1 if claim.affirmed else -1
        if found.strength > rules.EVIDENCE_ABOVE and claim == stated and sides.takes_back(text):
            direction = await self._side(found, claim.text, 0)
        return replace(found, new_topic=claim.text, direction=direction)

    async def _side(self, found: Weighed, proposition: str, last_side: int) -> int:
        text = found.stance.text
        if self._llm:
            return await sides.by_model(await self._llm(), text, proposition, last_side)
        return sides.by_wording(text, proposition) or sides.by_connective(text, last_side)

    async def _shown_by(self, found: Weighed) -> Proposition | None:
        """The person's own words where they are short enough to say back."""
        finding = claims.finding_in(found.stance.text) or claims.claimed_in(found.stance.text)
        if not self._llm or (finding and _is_a_thesis(finding)):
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
        claim = claims.claimed_in(text)
        stated = sides.restated(claim, topic.proposition) if claim else 0
        if found.strength <= rules.EVIDENCE_ABOVE:
            return replace(found, direction=stated or last_side)
        new, old = _substance(text), {_substance(each.text): each.direction for each in earlier}
        if new in old:
            return replace(found, direction=old[new], novelty=0.0)
        last_side = last_side or next(iter(old.values()), 0)
        plainly = claim and _is_a_thesis(claim) and stated and not sides.takes_back(text)
        direction = stated if plainly else await self._side(found, topic.proposition, last_side)
        # Opposites embed alike, so only an argument for the same side can make this one old.
        cosine = await self._meanings.of([new, *old])
        likest = max((cosine(new, each) for each in old if old[each] == direction), default=0.0)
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
        "UPDATE stances SET topic_id = :topic, direction = :direction, strength = :strength,"
        " novelty = :novelty, step = :step, state = :state, disagreed = :disagreed WHERE memory_id = :memory",
        row,
    )
    tx.record("beliefs", "ess", interaction=stance.interaction, kind=stance.kind, by=found.by, **row)
    return why_not


def _substance(text: str) -> str:
    """Without the bare claim that heads it, which is no evidence, and makes all arguments for it alike."""
    first, *others = words.sentences(text) or [text]
    is_bare = others and claims.claimed_in(first) and not arguments.grounds(first, contested=True)
    return " ".join(others) if is_bare and arguments.grounds(" ".join(others), contested=True) else text


def _is_a_thesis(claim: Proposition) -> bool:
    """And not a detail of the evidence, such as "the trial lasted nine months"."""
    brief = len(claim.text.split()) <= _BRIEF_WORDS and not any(map(str.isdigit, claim.text))
    return brief and (claim.contentious or propositions.takes_a_side(claim.text))
