"""Whether each mechanism works, by what it had the chance to do and what it did."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from graphlib import TopologicalSorter

from potato.audit.mechanisms import Expectation, Mechanism, catalogue, worded
from potato.audit.tally import Tally
from potato.conversation.phrasing import counted


class State(StrEnum):
    WORKING = "working"
    IDLE = "idle"  # it has had nothing to do, or too little to tell
    EXCUSED = "excused"  # each of its chances has a reason for passing, such as being turned off
    STARVED = "starved"  # one that it needs is broken
    SILENT = "silent"  # it had its chances and never had their effect
    STOPPED = "stopped"  # it has had its chances since it last did


@dataclass(frozen=True)
class Working:
    name: str
    does: str
    chances: int
    runs: int
    effects: int
    missed: int  # chances with no excuse, since the last day on which it had their effect
    state: State
    reason: str
    counts: dict[str, int]

    @property
    def flagged(self) -> bool:
        return self.state in (State.SILENT, State.STOPPED)

    @property
    def broken(self) -> bool:
        return self.flagged or self.state is State.STARVED


def assess(tally: Tally) -> dict[str, Working]:
    """Only the first broken link of a chain is flagged."""
    mechanisms, found = catalogue(), dict[str, Working]()
    for name in TopologicalSorter({name: each.needs for name, each in mechanisms.items()}).static_order():
        found[name] = _unless_starved(_by_itself(mechanisms[name], tally), mechanisms[name], found)
    return {name: found[name] for name in mechanisms}


def _by_itself(mechanism: Mechanism, tally: Tally) -> Working:
    effects, first = tally.total(mechanism.effects), mechanism.expects[:1]
    given = sum(tally.total(each.given) for each in first)
    excused = sum(tally.total(each.unless) for each in first)
    # An effect shows that there was a run, and a run that there was a chance, whether or not it was counted.
    runs = max(tally.total(mechanism.runs), min(effects, 1))
    chances = max(given, runs)
    missed = max((_missed(each, tally) for each in mechanism.expects), default=0)
    counts = tally.of(mechanism.name)

    if unmet := next((each for each in mechanism.expects if _is_unmet(each, tally)), None):
        state, reason = _complaint(unmet, tally)
    elif effects:
        state, reason = State.WORKING, f"It has had {counted(effects, 'effect')}."
    elif given and excused >= given:
        whys = (f"{mark[1]} ({count})" for mark in first[0].unless if (count := tally.total([mark])))
        state, reason = State.EXCUSED, f"It had reason not to act: {', '.join(whys)}."
    elif missed:
        state, reason = State.IDLE, f"{counted(missed, 'chance')} passed, which is too few to tell by."
    else:
        state, reason = State.IDLE, "It has found nothing to change." if runs else "It has had nothing to do."
    return Working(mechanism.name, mechanism.does, chances, runs, effects, missed, state, reason, counts)


def _missed(expected: Expectation, tally: Tally) -> int:
    since = tally.last_day(expected.then)
    return max(0, tally.total(expected.given, since) - tally.total(expected.unless, since))


def _is_unmet(expected: Expectation, tally: Tally) -> bool:
    return _missed(expected, tally) >= (expected.again if tally.total(expected.then) else expected.within)


def _complaint(expected: Expectation, tally: Tally) -> tuple[State, str]:
    chances = counted(_missed(expected, tally), "chance")
    wanted = worded(expected.then)
    if (day := tally.last_day(expected.then)) is None:
        return State.SILENT, f"It had {chances}, and the ledger has no {wanted}."
    return State.STOPPED, f"It has had {chances} since day {day + 1} of its life, with no {wanted}."


def _unless_starved(working: Working, mechanism: Mechanism, upstream: Mapping[str, Working]) -> Working:
    broken = [name for name in mechanism.needs if upstream[name].broken]
    if not broken or working.state in (State.WORKING, State.EXCUSED):
        return working
    return replace(working, state=State.STARVED, reason=f"It needs {broken[0]}, which is not working.")
