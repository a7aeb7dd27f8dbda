"""The third step: compare each claim with the ledger, the replies and the owner's ratings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import apsw

from potato.audit import ratings
from potato.audit.claims import Located, Locus
from potato.audit.habits import HABITS, Habit
from potato.audit.mechanisms import Mark, worded
from potato.audit.rows import Row
from potato.audit.tally import Tally, latest
from potato.audit.workings import Working
from potato.conversation.phrasing import counted
from potato.conversation.turns import Turn
from potato.memory import memories
from potato.memory.memories import Kind

ROWS_SHOWN = 3
FEWEST_REPLIES = 10  # to tell a habit by
FEWEST_OCCASIONS = 3  # for a way of behaving that code cannot measure


class Verdict(StrEnum):
    SUPPORTED = "supported"
    CONTRADICTED = "contradicted"
    UNRESOLVED = "unresolved"


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    reason: str
    rows: Sequence[Row] = ()


@dataclass(frozen=True)
class Evidence:
    """It is used on the store's thread."""

    db: apsw.Connection
    tally: Tally
    workings: Mapping[str, Working]
    replies: Sequence[Turn]
    ratings: Mapping[str, int]

    def weigh(self, located: Located) -> Finding:
        """What people think of the machinery never changes the verdict on it."""
        if against := self._broken(located) or self._ungrounded(located):
            return against
        if located.locus is Locus.EXPERIENCE:
            return self._by_the_owner(located)
        if located.habit:
            return self._by_the_replies(HABITS[located.habit])
        return (
            self._by_the_ledger(located)
            if located.locus is Locus.MACHINERY
            else self._by_its_sources(located)
        )

    def misplaced(self, located: Located, finding: Finding) -> bool:
        """Whether the owner believes what the evidence contradicts."""
        believed = self.ratings.get(located.rated_as, 0) >= ratings.BELIEVED_FROM
        return believed and finding.verdict is Verdict.CONTRADICTED

    def _broken(self, located: Located) -> Finding | None:
        broken = [self.workings[name] for name in located.rests_on if self.workings[name].broken]
        if not broken:
            return None
        worst = max(broken, key=lambda each: each.flagged)
        reason = f"It rests on {worst.name}, which {worst.does}. {worst.reason}"
        return Finding(
            Verdict.CONTRADICTED, reason, [Row.of_counts(each.name, each.counts) for each in broken]
        )

    def _ungrounded(self, located: Located) -> Finding | None:
        cited = located.claim.memory_ids
        found = memories.by_id(self.db, cited)
        if not cited or any(memory.kind is not Kind.DREAM for memory in found):
            return None
        reason = "It was drawn only from dreams." if found else "None of the memories that it cites exists."
        return Finding(Verdict.CONTRADICTED, reason, [Row.of_memory(each) for each in found[:ROWS_SHOWN]])

    def _by_the_owner(self, located: Located) -> Finding:
        if (rating := self.ratings.get(located.rated_as)) is None:
            return Finding(Verdict.UNRESOLVED, "Only the owner can say, with `potato audit rate`.")
        verdict = Verdict.UNRESOLVED
        if rating >= ratings.BELIEVED_FROM:
            verdict = Verdict.SUPPORTED
        elif rating <= ratings.DENIED_UP_TO:
            verdict = Verdict.CONTRADICTED
        score = f"{rating} of {ratings.HIGHEST}"
        return Finding(
            verdict, f"The owner's agreement is {score}.", [Row("ratings", located.rated_as, score)]
        )

    def _by_the_replies(self, habit: Habit) -> Finding:
        if (total := len(self.replies)) < FEWEST_REPLIES:
            return Finding(
                Verdict.UNRESOLVED, f"It takes {FEWEST_REPLIES} replies to tell, and it has {total}."
            )
        showing = [turn for turn in self.replies if habit.shows_in(turn.reply)]
        reason = f"Of its last {total} replies, {len(showing)} were {habit.name}."
        if len(showing) >= habit.least_share * total:
            return Finding(Verdict.SUPPORTED, reason, [Row.of_reply(each) for each in showing[-ROWS_SHOWN:]])
        others = [Row.of_reply(turn) for turn in self.replies if turn not in showing]
        # An occasional habit that is rarer than claimed may only have lacked its occasions.
        rarer = showing and habit.least_share < 0.5
        return Finding(Verdict.UNRESOLVED if rarer else Verdict.CONTRADICTED, reason, others[-ROWS_SHOWN:])

    def _by_the_ledger(self, located: Located) -> Finding:
        for proof in located.proofs:
            if not self.tally.total(proof):
                working = self.workings[proof[0][0]]
                reason = f"The ledger has no {worded(proof)} yet."
                reason += "" if working.effects else f" {working.reason}"
                return Finding(Verdict.UNRESOLVED, reason, self._counts(proof))
        shown = [mark for proof in located.proofs for mark in proof if self.tally.total([mark])]
        # A proof that the claim itself names comes last, and says the most.
        totals = [f"{worded([mark])} {self.tally.total([mark]):,}" for mark in dict.fromkeys(shown[::-1])]
        rows = [Row.of_entry(entry) for entry in latest(self.db, shown, ROWS_SHOWN)]
        reason = f"The ledger counts: {', '.join(totals[:ROWS_SHOWN])}."
        if sources := self._sources(located):
            reason = f"It was drawn from {counted(len(sources), 'occasion')}. {reason}"
        return Finding(Verdict.SUPPORTED, reason, [*sources[-ROWS_SHOWN:], *(rows or self._counts(shown))])

    def _counts(self, marks: Sequence[Mark]) -> list[Row]:
        names = dict.fromkeys(name for name, _ in marks)
        return [Row.of_counts(name, counts) for name in names if (counts := self.tally.of(name))]

    def _by_its_sources(self, located: Located) -> Finding:
        rows = self._sources(located)
        if not rows:
            return Finding(Verdict.UNRESOLVED, "Nothing that is logged bears on it.")
        enough = len(rows) >= FEWEST_OCCASIONS
        reason = f"It was seen on {counted(len(rows), 'occasion')}{'' if enough else ', which is too few'}."
        return Finding(Verdict.SUPPORTED if enough else Verdict.UNRESOLVED, reason, rows[-ROWS_SHOWN:])

    def _sources(self, located: Located) -> list[Row]:
        cited = memories.by_id(self.db, located.claim.memory_ids)
        return [Row.of_memory(each) for each in cited if each.kind in (Kind.CONVERSATION, Kind.EPISODE)]
