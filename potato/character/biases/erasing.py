"""What must go from the Bias Log when a person's words are erased."""

import json
from collections.abc import Sequence

import apsw

from potato.character.biases import log
from potato.character.biases.bias import Bias
from potato.character.biases.evidence import subject_terms
from potato.conversation import words
from potato.memory import memories
from potato.memory.memories import Kind
from potato.memory.transaction import Transaction


def follow(tx: Transaction, ids: Sequence[int]) -> list[int]:
    """Drop the quotes that could repeat these memories. Returns the biases that must be erased with them."""
    doomed = [
        memory for memory in memories.by_id(tx.db, ids) if memory.kind in (Kind.CONVERSATION, Kind.EPISODE)
    ]
    if not doomed:
        return []
    terms = frozenset[str]().union(*(subject_terms(memory.text) for memory in doomed))
    resting = [
        bias.id
        for bias in log.every(tx.db)
        if _only_shown_in(tx.db, bias, ids) or _only_heard_in(tx.db, bias, terms, ids)
    ]
    tx.db.execute("DELETE FROM bias_quotes WHERE memory_id >= ?", (doomed[0].id,))  # as with the turns
    return resting


def _only_shown_in(db: apsw.Connection, bias: Bias, ids: Sequence[int]) -> bool:
    sources = {memory.id for memory in memories.linked(db, bias.id) if memory.kind is Kind.CONVERSATION}
    return bool(sources) and sources <= set(ids)


def _only_heard_in(db: apsw.Connection, bias: Bias, terms: frozenset[str], ids: Sequence[int]) -> bool:
    """Whether its target has a word of these memories that nobody has said otherwise."""
    clause = (
        "WHERE kind = 'conversation' AND id IN (SELECT rowid FROM keywords(?))"
        " AND id NOT IN (SELECT value FROM json_each(?)) LIMIT 1"
    )
    return any(
        words.term(word) in terms and not memories.select(db, clause, f'"{word}"', json.dumps(ids))
        for word in words.plain(bias.target).split()
    )
