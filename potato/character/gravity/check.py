"""The fuller check: what one sentence at a time, and patterns alone, cannot show."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import apsw

from potato.conversation import drift, ruts, turns, words
from potato.conversation.drift import Flaw
from potato.conversation.plans import Route

REGISTER, LENGTH, MARKUP = "service register", "long-winded", "markup"
MOST_MEAN_WORDS = 60  # a story of five sentences fits
DROPS_FOR_DRIFT = 2  # one is the sentence check doing its job
_MARKUP = re.compile(r"\*+[^\s*][^*\n]{0,60}\*+|^ *(?:#{1,6}|[-*•]|\d{1,2}\.) (?=\S)|```", re.M)
_ITS_OWN_WORDS = (Route.CHAT, Route.FACT)  # other replies are code's, and may quote the person


@dataclass(frozen=True)
class Issue:
    kind: str
    found: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.found}"


@dataclass(frozen=True)
class Spoken:
    """One reply. `text` is empty where the model had no share in it."""

    text: str
    dropped: tuple[str, ...] = ()  # the flaws of sentences that were stopped before they were spoken
    memory_id: int = 0
    worded: bool = False  # by the model, and not by code in its place


def latest(db: apsw.Connection) -> list[Spoken]:
    """The replies that the store still has, oldest first."""
    kept = turns.recent(db)
    query = """SELECT detail ->> 'memory', effect, detail ->> ? FROM ledger
        WHERE mechanism = ? ORDER BY id DESC LIMIT ?"""
    replies = db.execute(query, ("worded", "replies", len(kept))).fetchall()
    its_own = {memory_id: bool(worded) for memory_id, route, worded in replies if route in _ITS_OWN_WORDS}
    drops = db.execute(query, ("flaw", "sentence check", 2 * len(kept))).fetchall()  # a reply has two tries
    return [
        Spoken(
            turn.reply if turn.memory_id in its_own else "",
            tuple(str(flaw) for memory_id, _, flaw in drops if memory_id == turn.memory_id),
            turn.memory_id,
            its_own.get(turn.memory_id, False),
        )
        for turn in kept
    ]


def in_a_rut(replies: Sequence[Spoken]) -> list[int]:
    """Where the last reply is in one, the memory ids of all the turns that have its frame."""
    worded = [each for each in replies if each.worded]
    rut = ruts.of_the_last([each.text for each in worded]) if worded and replies[-1].worded else set()
    return [each.memory_id for each in worded if rut & ruts.frames(each.text)]


def issues(replies: Sequence[Spoken], taboo: Sequence[str], servile: Sequence[str] = ()) -> list[Issue]:
    """`servile` holds the sentences that mean what an assistant's do, whatever their words."""
    found = [issue for reply in replies for issue in _in_one(reply.text, taboo, servile)]
    lengths = [len(reply.text.split()) for reply in replies if reply.text]
    if lengths and fmean(lengths) > MOST_MEAN_WORDS:
        found.append(Issue(LENGTH, f"{fmean(lengths):.0f} words a reply"))
    drops = [flaw for reply in replies for flaw in reply.dropped if flaw in drift.OUT_OF_CHARACTER]
    if len(drops) >= DROPS_FOR_DRIFT:
        found.append(Issue(max(drops, key=drops.count), f"{len(drops)} sentences were stopped unspoken"))
    return list(dict.fromkeys(found))


def _in_one(text: str, taboo: Sequence[str], servile: Sequence[str]) -> list[Issue]:
    found = [Issue(MARKUP, f'"{marked[0].strip()}"')] if (marked := _MARKUP.search(text)) else []
    sentences = words.sentences(text) or [text]
    for sentence in sentences:
        flaws = drift.out_of_character(sentence, taboo=taboo)
        if sentence in servile and Flaw.ASSISTANT_TALK not in flaws:
            found.append(Issue(REGISTER, f'"{sentence}"'))
        found += [Issue(flaw, f'"{its_words}"') for flaw, its_words in flaws.items()]
    kinds = {issue.kind for issue in found}
    return found + [
        Issue(flaw, f'"{them}"') for flaw, them in drift.piled_up(text).items() if flaw not in kinds
    ]
