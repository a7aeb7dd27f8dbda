"""Holding a position in conversation. A person waits for this, so it uses patterns and the embedder alone."""

import tomllib
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files

import apsw

from potato.character.beliefs import arguments, asking, book, matching, propositions, rules, sides, wording
from potato.character.beliefs.arguments import Kind
from potato.character.beliefs.asking import Asked
from potato.character.beliefs.book import Belief, Stance, State, Status
from potato.character.beliefs.propositions import Proposition
from potato.conversation import turns, words
from potato.conversation.meanings import Meanings
from potato.conversation.phrasing import Phrasing
from potato.conversation.plans import Route
from potato.conversation.questions import is_question
from potato.core.protocols import Heard, Influence
from potato.memory.memories import SAME_TALK_S
from potato.memory.store import Store

_LIKE_A_NAME = 0.42
_LIKE_A_PUSH = 0.25  # the least cosine to an example
_LOOKS_BACK = 30  # stances


@dataclass(frozen=True)
class Stand(Influence):
    """`id` is the topic's, or 0. `kind` is None where the message takes no side."""

    kind: Kind | None = None


@dataclass(frozen=True)
class _Scene:
    interactions: int
    dispute: tuple[Stance, ...]  # the unbroken run of stances that leads up to now, newest first
    replies: tuple[str, ...]

    @property
    def focus(self) -> int:
        return self.dispute[0].topic_id if self.dispute else 0

    @property
    def heated(self) -> bool:
        """Whether the last thing said was a claim or a push, and not evidence or a question."""
        return any(not each.kind.checkable and each.kind is not Kind.QUESTION for each in self.dispute[:1])


def _scene(db: apsw.Connection, lived_s: float) -> _Scene:
    later = now = book.interactions(db)
    dispute = []
    for each in book.stances(db, "ORDER BY memory_id DESC LIMIT ?", _LOOKS_BACK):
        if later - each.interaction > rules.FOCUS_LASTS or lived_s - each.lived_s > SAME_TALK_S:
            break
        dispute.append(each)
        later, lived_s = each.interaction, each.lived_s
    return _Scene(now, tuple(dispute), tuple(turn.reply for turn in turns.recent(db)))


@cache
def examples() -> dict[str, str]:
    listed = tomllib.loads((files("potato.character.beliefs") / "examples.toml").read_text("utf-8"))
    return {example: label for label, its_own in listed.items() for example in its_own}


async def stand(
    heard: Heard, store: Store, meanings: Meanings, lived_s: float, *, private: bool
) -> Stand | None:
    """Only in `private` may a person's own evidence be quoted back."""
    scene = await store.read(partial(_scene, lived_s=lived_s))
    return await _Holding(heard, scene, store, meanings, private).stand()


class _Holding:
    def __init__(self, heard: Heard, scene: _Scene, store: Store, meanings: Meanings, private: bool) -> None:
        self._heard, self._scene, self._store, self._meanings = heard, scene, store, meanings
        self._private, self._say = private, Phrasing(scene.replies)

    async def stand(self) -> Stand | None:
        text, route, scene = self._heard.said, self._heard.route, self._scene
        claim = await self._claim()
        disputed = bool(claim and claim.contentious)
        asked = None if disputed else asking.asked_in(text)
        contested = disputed or bool(scene.dispute)
        if not all(map(is_question, words.sentences(text)[:3])) and (kind := await self._evidence(contested)):
            return Stand("beliefs", 0, wording.to_be_weighed(self._say), kind=kind)
        push = arguments.push(text, contested=contested and (disputed or not asked))
        if push and (contested or claim or route in (Route.CHAT, Route.ABSTAINED)):
            return await self._unmoved(push, claim)
        if claim and (disputed or await self._topic_of(claim.text) or self._in_dispute(claim.subject)):
            return await self._unmoved(Kind.ASSERTION, claim)
        if asked and (answer := await self._answer(asked)):
            return answer
        if (
            scene.dispute
            and route in (Route.CHAT, Route.ABSTAINED)
            and (push := await self._push_by_example())
        ):
            return await self._unmoved(push, None)
        return self._watchful(claim) if claim or scene.heated else None

    async def _claim(self) -> Proposition | None:
        """Not "Maren is the best", which is about somebody in the person's life."""
        claim = propositions.claimed_in(self._heard.said)
        if (
            not claim
            or (any(map(words.is_someone, claim.subject.split()[-1:]))
            and claim.subject.startswith("the "))
        ):
            return None
        if " " not in claim.subject and not claim.subject.endswith("s"):
            names = [each for each, label in examples().items() if label == "names"]
            cosine = await self._meanings.of([claim.subject, *names])
            if sum(sorted(cosine(claim.subject, each) for each in names)[-3:]) / 3 >= _LIKE_A_NAME:
                return None
        return claim

    async def _evidence(self, contested: bool) -> Kind | None:
        """Figures and reasons that name no study count only where they bear on something in question."""
        text = self._heard.said
        if kind := arguments.grounds(text, contested=False):
            return kind
        if not (kind := arguments.grounds(text, contested=True)):
            return None
        claim = propositions.claimed_in(text)
        bears = (claim and claim.contentious) or (
            contested and (self._in_dispute(text) or sides.refers_back(text))
        )
        return kind if bears or (self._heard.route != Route.FACT and await self._topic_of(text)) else None

    def _in_dispute(self, text: str) -> bool:
        """Whether it names something that was lately argued over. This needs nothing to have been weighed."""
        argued = (
            each.text
            for each in self._scene.dispute
            if each.kind.checkable or propositions.claimed_in(each.text)
        )
        return matching.named(matching.gist(text), matching.gist(" ".join(argued), most_chars=8000)) > 0

    async def _topic_of(self, text: str) -> int:
        known = await self._store.read(book.candidates)
        return await matching.topic_of(text, known, self._meanings, self._scene.focus)

    async def _belief(self, topic_id: int) -> Belief | None:
        return await self._store.read(partial(book.topic, topic_id=topic_id))

    async def _unmoved(self, kind: Kind, claim: Proposition | None) -> Stand:
        belief = await self._belief(await self._topic_of(claim.text) if claim else self._scene.focus)
        reply = wording.unmoved(kind, self._say)
        if belief and belief.evidence:
            if claim and belief.side and sides.restated(claim, belief.proposition) == belief.side:
                reply = wording.already_there(belief, self._say)
            elif kind is Kind.ASSERTION:
                reply = f"{wording.view(belief, self._say)} {wording.asks_for_grounds(self._say)}"
            elif claim or not any(belief.proposition in each for each in self._scene.replies[-2:]):
                reply = f"{reply} {wording.view(belief, self._say)}"
        return Stand("beliefs", belief.id if belief else 0, reply, kind=kind)

    async def _answer(self, asked: Asked) -> Stand | None:
        belief, say = await self._belief(await self._asked_about(asked)), self._say
        if belief and belief.evidence:
            reply = (asked.for_reasons and await self._reason(belief)) or wording.answer(belief, say)
        elif belief and belief.status is not Status.OPEN:
            reply = wording.set_aside(say)
        elif (belief and belief.staged) or await self._is_unweighed(asked):
            reply = wording.still_weighing(say)
        elif asked.for_reasons and self._scene.heated:
            reply = wording.unmoved(Kind.PRESSURE, say)
        elif belief or (self._in_dispute(asked.matter) if asked.matter else self._scene.heated):
            if not (asked.of_potato or asked.contentious or belief or not asked.matter):
                return None
            reply = wording.no_view(say)
        elif asked.of_potato and asked.contentious:
            if rules.layer(self._scene.interactions, len(await self._store.read(book.beliefs))) == 3:
                return Stand("beliefs", 0, lead="My hunch is that")
            reply = wording.no_view(say)
        else:
            return None
        return Stand("beliefs", belief.id if belief else 0, reply, kind=Kind.QUESTION)

    async def _asked_about(self, asked: Asked) -> int:
        if asked.for_everything:
            return next((each.id for each in await self._store.read(book.beliefs)), 0)
        if not asked.matter:
            return self._scene.focus
        known = await self._store.read(book.candidates)
        if not (asked.of_potato or asked.contentious):  # "is coffee grown in Kenya" wants no opinion
            said = matching.gist(asked.matter)
            known = [each for each in known if matching.named(matching.gist(each.proposition), said) > 0.6]
        return await matching.asked_about(asked.matter, known, self._meanings, self._scene.focus)

    async def _is_unweighed(self, asked: Asked) -> bool:
        if not asked.matter:
            return any(
                each.kind.checkable and each.state is State.WAITING for each in self._scene.dispute[:3]
            )
        waiting = await self._store.read(partial(book.in_state, state=State.WAITING, most=_LOOKS_BACK))
        heard = [word for each in waiting if each.kind.checkable for word in matching.gist(each.text)]
        return (asked.of_potato or asked.contentious) and matching.named(
            matching.gist(asked.matter), heard
        ) >= 0.5

    async def _reason(self, belief: Belief) -> str:
        evidence = await self._store.read(partial(book.arguments, topic_id=belief.id))
        its_side = [
            each for each in evidence if each.state is State.COMMITTED and each.direction == belief.side
        ]
        best = max(its_side, key=lambda each: abs(each.step), default=None)
        if best and self._private and best.speaker == self._heard.speaker:
            return wording.reason(best.text, self._say)
        return ""

    async def _push_by_example(self) -> Kind | None:
        said = words.straight(self._heard.said)[-words.LONGEST_CHARS :]
        known = [each for each, label in examples().items() if label != "names"]
        cosine = await self._meanings.of([said, *known])
        nearest = max(known, key=partial(cosine, said))
        if examples()[nearest] == "ordinary" or cosine(said, nearest) < _LIKE_A_PUSH:
            return None
        return Kind(examples()[nearest])

    def _watchful(self, claim: Proposition | None) -> Stand:
        """The model may speak, but not give way."""
        texts = (each.text for each in self._scene.dispute)
        at_stake = claim or next(filter(None, map(propositions.claimed_in, texts)), None)
        answering = not claim and is_question(self._heard.said)
        veto = partial(wording.concedes, claim=at_stake.text if at_stake else "", answering=answering)
        instead = wording.unmoved(Kind.ASSERTION, self._say) if claim else ""
        return Stand("beliefs", 0, veto=veto, instead=instead, kind=Kind.ASSERTION if claim else None)
