"""Growing curious while idle: from one of the owner's interests to a question about the world.

The question says nothing of the person, so the model cannot put anything false in their mouth.
"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from contextlib import aclosing
from typing import TYPE_CHECKING

import apsw

from potato.companion.approaches import callbacks, told
from potato.companion.approaches.subjects import theme
from potato.companion.approaches.told import Told
from potato.conversation import drift, words
from potato.inference.chat import Message
from potato.memory.transaction import Transaction

if TYPE_CHECKING:
    from potato.inference.llm import Llm

MOST_TOKENS = 20
MOST_WAITING = 2
_EXAMPLES = {
    "I keep bees.": "How do bees find their way home?",
    "I work as a baker.": "How does a baker get up so early?",
    "I grew up in Venice.": "Why doesn't Venice float away?",
    "I love chess.": "Why is the king so slow in chess?",
}
_A_QUESTION = re.compile(r"(?:Why|How|What|Where|Who|Which|When|Do|Does|Can|Is|Are)(?: [\w'-]+,?){2,14}\?")
_OF_A_PERSON = re.compile(r"\b(?:i|me|my|we|our|you|your)\b")


def next_interest(db: apsw.Connection) -> Told | None:
    """None while enough questions are waiting to be asked."""
    if db.execute("SELECT count(*) FROM wonders WHERE question != ''").get >= MOST_WAITING:
        return None
    done = {memory_id for (memory_id,) in db.execute("SELECT memory_id FROM wonders")}
    for fact, slot, value in told.lasting(db, math.inf):
        new = fact.memory.id not in done and callbacks.is_an_interest(slot, value)
        if new and not told.overtaken(db, fact, told.since(db, fact)):
            return fact
    return None


async def question(llm: Llm, interest: str) -> str:
    from potato.inference.sampling import Sampling

    messages = [Message("system", "You are a curious little potato. Ask one short, simple question.")]
    for example, asked in _EXAMPLES.items():
        messages += [Message("user", example), Message("assistant", asked)]
    messages.append(Message("user", f"{words.capitalised(interest.rstrip('.!'))}."))
    personal = (llm.chat.tokens(word) for word in (" you", " your", " I", " my", " we"))
    sampling = Sampling(
        MOST_TOKENS, 0.5, min_p=0.1, banned=frozenset(each[0] for each in personal if len(each) == 1)
    )
    written = ""
    stream = llm.generate(llm.chat.prompt(messages), sampling, job=True, start=llm.chat.start(messages))
    async with aclosing(stream) as pieces:
        async for piece in pieces:
            if "?" in (written := written + piece):
                break
    return words.straight(written)


def is_fit(asked: str, interest: str, taboo: Sequence[str]) -> bool:
    """One plain question on that subject, about nobody in the room, with no name of the model's own."""
    said = words.plain(asked)
    if not _A_QUESTION.fullmatch(asked) or _OF_A_PERSON.search(said) or told.GRAVE.search(said):
        return False
    on_the_subject = any(word[:4] in said for word in words.content(interest) if theme(word))
    return on_the_subject and not drift.SentenceCheck(taboo=taboo, known=interest).flaw(asked)


def keep(tx: Transaction, memory_id: int, asked: str) -> None:
    """Does nothing where the person's words have been erased meanwhile."""
    tx.db.execute("INSERT OR IGNORE INTO wonders SELECT id, ? FROM memories WHERE id = ?", (asked, memory_id))
    tx.record("approaches", "wondered" if asked else "unfit question", memory=memory_id)
