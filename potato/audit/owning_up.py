"""Short spoken answers to "do you really...?", from the same evidence as the audit's verdicts."""

from collections.abc import Sequence

import apsw

from potato.audit.accounts import quotation
from potato.audit.verdicts import Finding, Verdict
from potato.conversation.phrasing import ago, counted, listed
from potato.conversation.speakers import UNNAMED
from potato.memory import memories

_SEE_THE_AUDIT = "My audit shows that {what} is not working."


def remembers(db: apsw.Connection, finding: Finding, speaker: str, lived_s: float, *, discreet: bool) -> str:
    """Only the asker's own words are counted, and they are quoted unless it must be `discreet`."""
    if speaker == UNNAMED:
        return "No. I don't know who you are, so I have nothing of yours. Tell me your name."
    theirs = "WHERE kind = 'conversation' AND speaker = ? AND id NOT IN overheard"
    count, first_s = db.execute(f"SELECT count(*), min(lived_s) FROM memories {theirs}", (speaker,)).get
    if finding.verdict is Verdict.CONTRADICTED:
        return f"Not as I should. {_SEE_THE_AUDIT.format(what='part of my memory')}"
    if not count:
        return "No, not yet. I have no memory of anything you've told me."
    held = f"I hold {counted(count, 'thing')} you've said, going back to {ago(lived_s - first_s)}."
    telling = f"{theirs} AND id IN (SELECT memory_id FROM current_facts) ORDER BY id DESC LIMIT 1"
    if told := memories.select(db, telling, speaker):
        return f"Yes. {held}" if discreet else f"Yes. {held} One is: {quotation(told[0])}"
    return f"Only a little. {held} I know no facts about you yet."


def knows(finding: Finding, settled: Sequence[str], traits: int, *, discreet: bool) -> str:
    """`settled` are the asker's traits, each worded to follow "you are"."""
    if finding.verdict is Verdict.CONTRADICTED:
        return f"No. {_SEE_THE_AUDIT.format(what='the part of me that learns about people')}"
    if settled and discreet:
        return "A little, but I won't describe you in company."
    if settled:
        return f"A little. More than once, you've given me reason to think you are {listed(settled[:2])}."
    if traits:
        return f"Not yet. I have {counted(traits, 'first impression')} of you, and nothing settled."
    return "No, not yet. I have no picture of what you are like."


def grows(finding: Finding, entries: int, amendments: int) -> str:
    if finding.verdict is Verdict.CONTRADICTED:
        return f"No. {_SEE_THE_AUDIT.format(what='the part of me that should change')}"
    if not (entries or amendments):
        return "No, not yet. My records show no change in who I am."
    return (
        f"A little. I have noticed {counted(entries, 'thing')} about myself, "
        f"and my soul has {counted(amendments, 'amendment') if amendments else 'no amendment'}."
    )
