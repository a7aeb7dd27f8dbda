"""The three triggers in turn: the first subject that has a reason, and that no stop bars."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import apsw

from potato.companion.approaches import callbacks, history, subjects, thoughts, told
from potato.companion.approaches.callbacks import Now
from potato.companion.approaches.subjects import Kind, Reason, Subject, Trigger
from potato.core.timekeeper import DAY_S

TRIGGERS = tuple(Trigger)
BAD_NEWS_LASTS_S = 1.5 * DAY_S


@dataclass(frozen=True)
class Occasion:
    now: Now
    silent_s: float
    first_trigger: int
    private: bool  # only the owner is there to hear
    troubled: bool  # too frightened for anything but what frightens it
    own: Sequence[Subject] = ()  # its dreams and fears


@dataclass(frozen=True)
class Approach:
    subject: Subject
    trigger: Trigger
    reason: Reason


@dataclass
class Choice:
    approach: Approach | None = None
    stops: set[str] = field(default_factory=set)  # what barred the subjects before it


def choose(db: apsw.Connection, occasion: Occasion) -> Choice:
    now_s, choice = occasion.now.lived_s, Choice()
    earlier, raised = history.own_turns(db), history.raised(db, now_s)
    sombre = told.had_bad_news(db, now_s - BAD_NEWS_LASTS_S)
    for trigger, subject in _on_offer(db, occasion):
        if (subject.kind, subject.key) in raised:
            continue
        if occasion.troubled and subject.kind not in (Kind.NIGHTMARE, Kind.FEAR):
            choice.stops.add("frightened")
        elif sombre and subject.kind not in (Kind.PLAN, Kind.FEELING):
            choice.stops.add("bad news")
        elif (reason := subjects.reason(subject, earlier, occasion.silent_s)) is None:
            choice.stops.add("no reason")
        elif subjects.restates(subject, earlier):
            choice.stops.add("restates its last turn")
        elif subjects.repeats_a_theme(subject, earlier, now_s):
            choice.stops.add("repeats a theme")
        else:
            choice.approach = Approach(subject, trigger, reason)
            break
    return choice


def _on_offer(db: apsw.Connection, occasion: Occasion) -> Iterator[tuple[Trigger, Subject]]:
    """A nightmare will not wait for its trigger, and small talk is for when there is nothing else."""
    if occasion.private:
        nightmares = [each for each in occasion.own if each.kind is Kind.NIGHTMARE]
        yield from ((Trigger.THOUGHT, each) for each in nightmares)
        for at in range(len(TRIGGERS)):
            trigger = TRIGGERS[(occasion.first_trigger + at) % len(TRIGGERS)]
            yield from ((trigger, each) for each in _of(trigger, db, occasion) if each not in nightmares)
    if not history.made_small_talk(db, occasion.now.lived_s):
        yield from ((Trigger.THOUGHT, each) for each in thoughts.small_talk())


def _of(trigger: Trigger, db: apsw.Connection, occasion: Occasion) -> Iterator[Subject]:
    if trigger is Trigger.CONVERSATION:
        yield from callbacks.of_the_last_conversation(db, occasion.now)
    elif trigger is Trigger.MEMORY:
        yield from callbacks.of_memory(db, occasion.now)
    else:
        yield from thoughts.questions(db)
        yield from occasion.own
