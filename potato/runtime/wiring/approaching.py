"""One approach, from what is on Potato's mind to the mouth."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from potato.companion.approaches import choosing, history, thoughts
from potato.companion.approaches.callbacks import Now
from potato.companion.approaches.choosing import TRIGGERS, Approach, Occasion
from potato.companion.approaches.subjects import Kind, Subject, theme
from potato.core.feelings import FRIGHTENED
from potato.memory.transaction import Transaction
from potato.sleep import diary, telling

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

NAME = "approaches"


async def approach(robot: Robot) -> bool:
    """Whether it spoke. Nothing stood in its way when this was called."""
    part, time = robot.approaches, robot.time
    own, private = await _on_its_mind(robot), part.alone_with_the_owner
    occasion = Occasion(
        Now(time.lived(), time.wall() or 0.0, time.zone),
        part.moment().silent_s,
        part.state.next_trigger,
        private,
        robot.feeling.now().mood in FRIGHTENED,
        own,
    )
    choice = await robot.store.read(partial(choosing.choose, occasion=occasion))
    robot.store.count(NAME, "ran")
    for stop in choice.stops:
        robot.store.count(NAME, stop)
    if choice.approach is None:
        robot.store.count(NAME, "nothing to say")
        return False
    if part.hindrance() or private > part.alone_with_the_owner:
        robot.store.count(NAME, "the moment passed")
        return False
    return await _say(robot, choice.approach)


async def _on_its_mind(robot: Robot) -> list[Subject]:
    own = list(thoughts.fears(robot.fears.weights()))
    if dream := await robot.sleep.worth_telling():
        kind, wording = (Kind.NIGHTMARE, telling.unasked) if dream.nightmare else (Kind.DREAM, telling.asked)
        own.insert(
            0,
            Subject(kind, str(dream.id), wording(dream, robot.time.lived()), theme(dream.excerpt), dream.id),
        )
    return own


async def _say(robot: Robot, chosen: Approach) -> bool:
    subject, now_s = chosen.subject, robot.time.lived()
    following = (TRIGGERS.index(chosen.trigger) + 1) % len(TRIGGERS)
    save = robot.approaches.change(
        lambda state: replace(state.generated(now_s).spoke(now_s), next_trigger=following)
    )

    def keep(tx: Transaction) -> bool:
        save(tx)
        if subject.kind is Kind.NIGHTMARE:
            diary.tell(tx)
        return history.add(tx, chosen)

    if not await robot.store.write(keep):
        return False
    # Before the words are out, since a person may answer over them.
    robot.talk.said_unasked(subject.text, () if subject.memory_id is None else (subject.memory_id,))
    await robot.mouth.say(subject.text)
    robot.ears.listening.expect_an_answer()
    return True
