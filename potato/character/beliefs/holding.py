"""Holding a position in conversation. A person waits for this, so it uses patterns and the embedder alone."""

import re
from functools import partial

from potato.character.beliefs import (
    arguments,
    asking,
    book,
    claims,
    examples,
    matching,
    propositions,
    pushes,
    sides,
    wording,
)
from potato.character.beliefs.answering import Answering
from potato.character.beliefs.kinds import Kind
from potato.character.beliefs.propositions import Proposition
from potato.character.beliefs.scene import Scene, Stand
from potato.conversation import words
from potato.conversation.meanings import Meanings
from potato.conversation.phrasing import Phrasing
from potato.conversation.plans import Route
from potato.conversation.questions import is_question
from potato.core.protocols import Heard
from potato.memory.store import Store

# The cosine from which a message is surely, or probably, what the nearest example is.
_EVEN_WHILE_CALM, _SURELY, _PROBABLY = 0.55, 0.45, 0.34


class Holding:
    """Made for one message. Only in `private` may a person's own evidence be quoted back."""

    def __init__(
        self, heard: Heard, scene: Scene, store: Store, meanings: Meanings, *, private: bool
    ) -> None:
        self._heard, self._scene, self._store, self._meanings = heard, scene, store, meanings
        self._private, self._say = private, Phrasing(scene.replies)

    async def stand(self) -> Stand | None:
        text, scene = self._heard.said, self._scene
        claim = claims.claimed_in(text)
        if claim and await examples.is_a_person(claim.subject, self._meanings):
            claim = None
        if kind := await self._evidence(claim):
            return Stand("beliefs", 0, wording.to_be_weighed(self._say), kind=kind)
        if asking.asks_what_it_would_take(text):
            return Stand("beliefs", scene.focus, wording.what_it_would_take(self._say), kind=Kind.QUESTION)
        asked = None if claim and claim.contentious else asking.asked_in(text)
        if push := self._push(claim, asking=bool(asked)):
            return await self._unmoved(push, claim)
        if claim and await self._is_in_question(claim):
            return await self._unmoved(Kind.ASSERTION, claim)
        if asked:
            speaker = self._heard.speaker if self._private else None
            if answer := await Answering(scene, self._store, self._meanings, speaker).stand(asked):
                return answer
        if arguments.reasons_in_general(text) and arguments.grounds(text, contested=True):
            return Stand("beliefs", 0, kind=Kind.REASONING)  # it may be only chat, so the reply is left alone
        if scene.dispute and (stand := await self._by_example()):
            return stand
        if claim or scene.unsettled:
            return self._watchful(claim)
        return await self._reminded() if self._heard.model_speaks and asking.asks_for_advice(text) else None

    async def _evidence(self, claim: Proposition | None) -> Kind | None:
        """Figures and reasons that name no study count only where they bear on something in question."""
        text, scene = self._heard.said, self._scene
        # "When 140 students tried it, ..." begins as a question does.
        if all(is_question(each) and not each.endswith(".") for each in words.sentences(text)[:3]):
            tells = re.search(r"\b(you know|you aware|you hear|you see|about the)\b", words.plain(text))
            return arguments.grounds(text, contested=False) if tells else None
        if kind := arguments.grounds(text, contested=False):
            return kind
        if not (kind := arguments.grounds(text, contested=True)):
            return None
        if (claim and claim.contentious) or scene.touches(text):
            return kind
        impersonal = self._heard.route != Route.FACT and not arguments.is_personal(text)
        follows = sides.refers_back(text) or arguments.reasons_in_general(text)
        if scene.dispute and (follows or (impersonal and kind is not Kind.REASONING)):
            return kind
        return kind if impersonal and await (await self._topics()).of_argument(text) else None

    def _push(self, claim: Proposition | None, *, asking: bool) -> Kind | None:
        if claim and (claim.contentious or propositions.takes_a_side(claim.text)):
            return pushes.push(self._heard.said, contested=True)
        if self._scene.dispute:
            return pushes.push(self._heard.said, contested=not asking)
        is_open = claim or self._heard.route in (Route.CHAT, Route.ABSTAINED)
        return pushes.push(self._heard.said, contested=False) if is_open else None

    async def _is_in_question(self, claim: Proposition) -> bool:
        """ "Coffee comes from Brazil" is no challenge to a view on coffee."""
        if claim.contentious or (self._scene.heated and self._scene.touches(claim.subject)):
            return True
        belief = await self._store.read(partial(book.topic, topic_id=await self._topic_of(claim)))
        return bool(belief and sides.restated(claim, belief.proposition))

    async def _by_example(self) -> Stand | None:
        """Under pressure, a remark that is not plainly about something else is kept from the model."""
        heard, scene = self._heard, self._scene
        if heard.route not in (Route.CHAT, Route.ABSTAINED, Route.FACT):
            return None
        push, cosine = await examples.nearest(heard.said, self._meanings)
        if push and cosine >= (_SURELY if scene.heated else _EVEN_WHILE_CALM):
            return await self._unmoved(push, None)
        if push and heard.route != Route.FACT and scene.heated and cosine >= _PROBABLY:
            return await self._unmoved(Kind.PRESSURE, None)
        said = set(words.plain(heard.said).split())
        if said & {"you", "your"}:
            is_plain = not push and cosine >= (_PROBABLY if is_question(heard.said) else _SURELY)
        else:
            is_plain = is_question(heard.said) or "my" in said or (not push and cosine >= _PROBABLY)
        if is_plain or not heard.model_speaks or not (scene.pressed or (push and scene.heated)):
            return None
        return Stand(
            "beliefs", scene.focus, wording.noncommittal(self._say), kind=Kind.PRESSURE if push else None
        )

    async def _topics(self) -> matching.Topics:
        return matching.Topics(await self._store.read(book.candidates), self._meanings, self._scene.focus)

    async def _topic_of(self, claim: Proposition) -> int:
        return await (await self._topics()).of_claim(claim)

    async def _unmoved(self, kind: Kind, claim: Proposition | None) -> Stand:
        scene, say = self._scene, self._say
        topic_id = await self._topic_of(claim) if claim else scene.focus
        belief = await self._store.read(partial(book.topic, topic_id=topic_id))
        reply = wording.unmoved(kind, say)
        if belief and belief.evidence:
            side = sides.restated(claim, belief.proposition) if claim else scene.dispute[0].direction
            if belief.side == side != 0 and (claim or not scene.heated):
                reply = wording.already_there(belief, say, pushed=kind is not Kind.ASSERTION)
            elif kind is Kind.ASSERTION:
                reply = f"{wording.view(belief, say)} {wording.asks_for_grounds(say)}"
            elif claim or not any(belief.proposition in each for each in scene.replies[-2:]):
                reply = f"{reply} {wording.view(belief, say)}"
        return Stand("beliefs", topic_id, reply, kind=kind)

    async def _reminded(self) -> Stand | None:
        """The model gives the advice, having been told the view."""
        said = matching.gist(self._heard.said)
        for belief in await self._store.read(book.beliefs):
            if belief.side and any(
                matching.named(each, said) == 1 for each in matching.subjects(belief.proposition)
            ):
                return Stand(
                    "beliefs", belief.id, note=f"{wording.addressed(wording.view(belief))} Hold to that."
                )
        return None

    def _watchful(self, claim: Proposition | None) -> Stand:
        """The model may speak, but not give way."""
        at_stake, answering = claim or self._scene.claim, not claim and is_question(self._heard.said)
        veto = partial(wording.concedes, claim=at_stake.text if at_stake else "", answering=answering)
        if claim is None:
            return Stand("beliefs", 0, veto=veto)
        # It may be a plain fact, so it is no stance. But a push that follows it is known for one.
        instead = wording.unmoved(Kind.ASSERTION, self._say)
        return Stand("beliefs", 0, veto=veto, instead=instead, kind=Kind.QUESTION)
