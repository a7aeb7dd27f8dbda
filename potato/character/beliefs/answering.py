"""Answering a question about what Potato thinks."""

from functools import partial

from potato.character.beliefs import book, matching, rules, wording
from potato.character.beliefs.asking import Asked
from potato.character.beliefs.book import Belief, State, Status
from potato.character.beliefs.kinds import Kind
from potato.character.beliefs.scene import Scene, Stand
from potato.conversation.meanings import Meanings
from potato.conversation.phrasing import Phrasing
from potato.memory.store import Store

_MOST_WAITING = 50


class Answering:
    """`quotable` is the one speaker whose evidence may be quoted, if any."""

    def __init__(self, scene: Scene, store: Store, meanings: Meanings, quotable: str | None) -> None:
        self._scene, self._store, self._meanings, self._quotable = scene, store, meanings, quotable

    async def stand(self, asked: Asked) -> Stand | None:
        """None leaves the question to the rest of the conversation."""
        scene, say = self._scene, Phrasing(self._scene.replies)
        belief = await self._store.read(partial(book.topic, topic_id=await self._topic(asked)))
        wants_a_view = asked.of_potato or asked.contentious
        if belief and belief.evidence:
            reply = (asked.for_reasons and await self._reason(belief, say)) or wording.answer(belief, say)
        elif belief and belief.status is not Status.OPEN:
            reply = wording.set_aside(say)
        elif (belief and belief.staged) or (wants_a_view and await self._is_unweighed(asked)):
            reply = wording.still_weighing(say)
        elif belief and belief.faded:
            reply = wording.faded(say)
        elif asked.for_everything or (
            (wants_a_view or scene.heated) and (belief or self._is_disputed(asked))
        ):
            reply = wording.no_view(say, on_anything=asked.for_everything)
        elif scene.heated and not asked.matter:
            reply = wording.unmoved(Kind.PRESSURE, say)
        elif not (asked.of_potato and asked.contentious):
            return None
        elif rules.layer(scene.interactions, len(await self._store.read(book.beliefs))) == 3:
            return Stand("beliefs", 0, lead="My hunch is that")
        else:
            reply = wording.no_view(say)
        return Stand("beliefs", belief.id if belief else 0, reply, kind=Kind.QUESTION)

    async def _topic(self, asked: Asked) -> int:
        if asked.for_everything:
            return next((each.id for each in await self._store.read(book.beliefs)), 0)
        if not asked.matter:
            return self._scene.last.topic_id if self._scene.last and self._means_the_last(asked) else 0
        known = await self._store.read(book.candidates)
        if not (asked.of_potato or asked.contentious):  # "is coffee grown in Kenya" wants no opinion
            said = matching.gist(asked.matter)
            known = [each for each in known if matching.named(matching.gist(each.proposition), said) > 0.6]
        return await matching.Topics(known, self._meanings, self._scene.focus).of_question(asked.matter)

    def _is_disputed(self, asked: Asked) -> bool:
        argued = any(each.kind is not Kind.QUESTION for each in self._scene.dispute)
        return argued and (asked.of_potato or asked.contentious) and self._scene.touches(asked.matter)

    def _means_the_last(self, asked: Asked) -> bool:
        return asked.returning or bool(self._scene.dispute and not self._scene.gap)

    async def _is_unweighed(self, asked: Asked) -> bool:
        waiting = await self._store.read(partial(book.in_state, state=State.WAITING, most=_MOST_WAITING))
        heard = [word for each in waiting if each.kind.checkable for word in matching.gist(each.text)]
        if not asked.matter:
            return bool(heard) and self._means_the_last(asked)
        return matching.named(matching.gist(asked.matter), heard) >= 0.5

    async def _reason(self, belief: Belief, say: Phrasing) -> str:
        evidence = await self._store.read(partial(book.arguments, topic_id=belief.id))
        counted = [
            each for each in evidence if each.state is State.COMMITTED and each.direction == belief.side
        ]
        best = max(counted, key=lambda each: abs(each.step), default=None)
        return wording.reason(best.text, say) if best and best.speaker == self._quotable else ""
