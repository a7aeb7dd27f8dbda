"""Timers and reminders: their table, and what Potato says of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import apsw

from potato.companion.requests import Request
from potato.companion.when import UNITS_S, When
from potato.conversation import words
from potato.conversation.perspective import turned
from potato.conversation.phrasing import ago, clock_time, counted, listed
from potato.conversation.speakers import OWNER, UNNAMED
from potato.core.timekeeper import Timekeeper
from potato.memory.transaction import Transaction

MOST = 50
LONGEST_S = 366 * 86_400.0
LATE_AFTER_S = 60.0


@dataclass(frozen=True)
class Timer:
    label: str
    due_lived_s: float
    due_wall_s: float | None = None  # set for a time of day, which follows the clock when that is put right
    length_s: float | None = None  # set for a countdown, which does not
    id: int = 0
    speaker: str = OWNER

    def left_s(self, time: Timekeeper) -> float:
        wall_s = time.wall()
        if self.due_wall_s is None or wall_s is None:
            return self.due_lived_s - time.lived()
        return self.due_wall_s - wall_s

    @property
    def is_reminder(self) -> bool:
        return self.label.startswith(("to ", "that ", "about "))

    @property
    def is_private(self) -> bool:
        """A kitchen timer is the household's."""
        return bool(self.label) and (self.is_reminder or self.length_s is None)

    def concerns(self, speaker: str) -> bool:
        return speaker == self.speaker or (speaker == OWNER and not self.is_private)

    @property
    def name(self) -> str:
        """Such as "10 minute timer for the pasta"."""
        if self.is_reminder:
            return f"reminder {turned(self.label)}"
        kind = (
            "alarm"
            if self.length_s is None
            else f"{re.sub(r'(?<=[a-z])s(?= |$)', '', length(self.length_s))} timer"
        )
        return f"{kind} {turned(self.label)}".strip()

    def due(self, time: Timekeeper) -> str:
        now = time.now()
        if self.due_wall_s is None or now is None:
            left_s = self.left_s(time)
            return f"in {length(max(1.0, left_s), most_units=2)}" if left_s > 0 else "now"
        moment = time.local(self.due_wall_s)
        days = (moment.date() - now.date()).days
        day = {0: "today", 1: "tomorrow"}.get(days, f"on {moment:%A}, {moment:%B} {moment.day}")
        return f"at {clock_time(moment)} {day}"

    def confirmation(self, time: Timekeeper) -> str:
        if self.is_reminder:
            return f"I'll remind you {self.due(time)} {turned(self.label)}."
        return (
            f"Your {self.name} is running."
            if self.length_s
            else f"Your {self.name} is set to go {self.due(time)}."
        )

    def announcement(self, late_s: float) -> str:
        whose = "" if self.speaker in (OWNER, UNNAMED) else f", {self.speaker}"
        if late_s > LATE_AFTER_S:
            return f"Sorry{whose}, this is late. Your {self.name} was due {ago(late_s)}."
        return (
            f"Ding{whose}! This is your {self.name}."
            if self.is_reminder or not self.length_s
            else f"Ding{whose}! Your {self.name} is done."
        )


class Cannot(Exception):
    """Its text is what Potato says instead of a promise."""


def planned(request: Request, when: When, time: Timekeeper, others: int) -> Timer:
    now, wall_s = time.now(), time.wall()
    if others >= MOST:
        raise Cannot(f"I can't keep more than {MOST} at once. Cancel some first.")
    if when.length_s is not None:
        timer = Timer(request.label, time.lived() + when.length_s, length_s=when.length_s)
    elif now is None or wall_s is None:
        raise Cannot("I can't, because nobody has set my clock. I can count minutes from now, though.")
    else:
        try:
            moment = when.moment(now.replace(tzinfo=None), waking=request.waking)
        except (ValueError, OverflowError):
            raise Cannot("I can't, because there's no such time.") from None
        due_wall_s = moment.replace(tzinfo=time.zone).timestamp()
        if due_wall_s <= wall_s:
            raise Cannot("I can't, because that time has already gone.")
        timer = Timer(request.label, time.lived() + due_wall_s - wall_s, due_wall_s)
    if not 0.9 <= timer.left_s(time) <= LONGEST_S:
        raise Cannot("I can't do that. Give me anything from a second to a year.")
    return timer


def length(seconds: float, most_units: int = 5) -> str:
    parts, left = [], round(seconds)
    for unit, each_s in UNITS_S.items():
        count, left = divmod(left, each_s)
        parts += [counted(count, unit)] if count else []
    return " ".join(parts[:most_units])


def summary(timers: Sequence[Timer], time: Timekeeper) -> str:
    if not timers:
        return "You have no timers or reminders."
    told = [f"your {timer.name} is due {timer.due(time)}" for timer in timers[:4]]
    more = [f"there are {len(timers) - 4} more"] if len(timers) > 4 else []
    return f"{words.capitalised(listed(told + more))}."


def meant(timers: Sequence[Timer], said: str, time: Timekeeper) -> list[Timer]:
    """Those that a request to cancel could mean."""
    asked = words.terms(said) - words.terms("both last latest set running")
    kinds = words.terms("timer reminder alarm countdown")

    def terms(timer: Timer) -> frozenset[str]:
        return words.terms(f"{timer.name} {timer.due(time) if timer.due_wall_s else ''}")

    fitting = [timer for timer in timers if asked - kinds <= terms(timer)]
    if "all" not in said.split() or asked & kinds != words.terms("timer"):
        fitting = [timer for timer in fitting if asked & kinds & terms(timer)] or fitting
    return (
        sorted(fitting, key=lambda timer: timer.id)[-1:]
        if re.search(r"\b(last|latest|that)\b", said)
        else fitting
    )


def every(db: apsw.Connection) -> list[Timer]:
    """The soonest first."""
    return [
        Timer(*row)
        for row in db.execute(
            "SELECT label, due_lived_s, due_wall_s, length_s, id, speaker FROM timers ORDER BY due_lived_s"
        )
    ]


def add(tx: Transaction, timer: Timer) -> int:
    timer_id: int = tx.db.execute(
        "INSERT INTO timers (label, due_lived_s, due_wall_s, length_s, speaker) VALUES (?, ?, ?, ?, ?)"
        " RETURNING id",
        (timer.label, timer.due_lived_s, timer.due_wall_s, timer.length_s, timer.speaker),
    ).get
    tx.record("timers", "set", timer=timer_id)
    return timer_id


def tie(tx: Transaction, timer_id: int, memory_id: int) -> None:
    """Its label is the person's words, so it is erased with them."""
    tx.db.execute(
        "UPDATE timers SET memory_id = (SELECT id FROM memories WHERE id = ?) WHERE id = ?",
        (memory_id, timer_id),
    )


def move(tx: Transaction, due_lived_s: dict[int, float]) -> None:
    tx.db.executemany(
        "UPDATE timers SET due_lived_s = ? WHERE id = ?", [(due, each) for each, due in due_lived_s.items()]
    )


def remove(tx: Transaction, timers: Sequence[Timer], why: str) -> None:
    for timer in timers:
        tx.db.execute("DELETE FROM timers WHERE id = ?", (timer.id,))
        tx.record("timers", why, timer=timer.id)
