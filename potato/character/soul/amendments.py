"""Amendments in the store: staged, told, then applied or held, and perhaps reverted."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import apsw

from potato.character.biases import log
from potato.character.biases.bias import Bias
from potato.character.biases.bias import Status as BiasStatus
from potato.character.soul import evolution
from potato.memory import memories
from potato.memory.memories import BIRTH_IMPORTANCE, WITHHELD, Edge, Kind
from potato.memory.transaction import Transaction


class Status(StrEnum):
    STAGED = "staged"  # the owner has yet to hear of it
    HELD = "held"  # for the owner's yes
    APPLIED = "applied"
    REVERTED = "reverted"
    ERASED = "erased"  # with the words that it came from


@dataclass(frozen=True)
class Amendment:
    id: int
    memory_id: int | None  # None once its words are gone
    text: str
    status: Status
    momentum: float
    by_model: bool
    doubt: str  # the guard's
    told: bool
    biases: tuple[Bias, ...]  # the most often seen first

    @property
    def stands(self) -> bool:
        return self.status not in (Status.REVERTED, Status.ERASED)


def every(db: apsw.Connection, status: Status | None = None) -> list[Amendment]:
    """Oldest first."""
    rows = db.execute(
        "SELECT amendments.id, memory_id, coalesce(text, ''), status, momentum, by_model, doubt, told"
        " FROM amendments LEFT JOIN memories ON memories.id = memory_id WHERE status = coalesce(?, status)"
        " ORDER BY 1",
        (status and status.value,),
    )
    return [
        Amendment(
            id_, memory_id, text, Status(state), momentum, bool(by), doubt, bool(told), _biases(db, id_)
        )
        for id_, memory_id, text, state, momentum, by, doubt, told in rows
    ]


def by_id(db: apsw.Connection, amendment_id: int) -> Amendment | None:
    return next((each for each in every(db) if each.id == amendment_id), None)


def stage(
    tx: Transaction, bias_ids: Sequence[int], momentum: float, text: str, doubt: str, *, by_model: bool
) -> None:
    """Does nothing where a bias was acknowledged, reverted or erased while the words were being written."""
    if [bias.status for bias in log.by_id(tx.db, bias_ids)] != [BiasStatus.ACTIVE] * len(bias_ids):
        return
    memory_id = memories.add(tx, text, Kind.AMENDMENT)
    amendment_id = tx.db.execute(
        "INSERT INTO amendments (memory_id, status, momentum, by_model, doubt) VALUES (?, ?, ?, ?, ?)"
        " RETURNING id",
        (memory_id, Status.STAGED.value, momentum, by_model, doubt),
    ).get
    for bias_id in bias_ids:
        tx.db.execute("INSERT INTO amendment_biases VALUES (?, ?)", (amendment_id, bias_id))
        memories.link(tx.db, bias_id, memory_id, Edge.EVOLVED_FROM)
    worded = "The model worded it." if by_model else "Code worded it, since the model's words would not do."
    evolution.add(tx, "staged", amendment_id, f"Its momentum was {momentum:.2f}. {worded}")


def block(tx: Transaction, bias_ids: Sequence[int], reason: str) -> None:
    log.set_status(tx, bias_ids, BiasStatus.BLOCKED)
    evolution.add(tx, "blocked", None, f"Bias {', '.join(map(str, bias_ids))}: {reason}")


def told(tx: Transaction, amendment_id: int, notice: str, *, hold: bool) -> None:
    """The owner has heard the notice. Only now may the amendment be applied."""
    amendment = by_id(tx.db, amendment_id)
    if amendment is None or amendment.memory_id is None or amendment.status is not Status.STAGED:
        return
    memories.add(tx, notice, Kind.NOTICE, sources=[amendment.memory_id])
    tx.db.execute("UPDATE amendments SET told = 1 WHERE id = ?", (amendment.id,))
    evolution.add(tx, "told", amendment.id)
    if hold:
        _move(tx, amendment, Status.HELD, amendment.doubt or "soul.ask_first is on.")
    else:
        _apply(tx, amendment)


def approve(tx: Transaction, amendment_id: int, notice: str) -> None:
    """An owner who approves what is only staged has read it, which is as good as being told."""
    told(tx, amendment_id, notice, hold=True)
    if (amendment := by_id(tx.db, amendment_id)) and amendment.status is Status.HELD:
        evolution.add(tx, "approved", amendment.id)
        _apply(tx, amendment)


def revert(tx: Transaction, amendment: Amendment, bias_ids: Sequence[int]) -> None:
    """It has no effect from here on. Erasing its memory then takes its words."""
    _move(tx, amendment, Status.REVERTED)
    log.set_status(tx, bias_ids, BiasStatus.REVERTED)
    if amendment.memory_id is not None:
        memories.set_importance(tx.db, amendment.memory_id, WITHHELD)


def _apply(tx: Transaction, amendment: Amendment) -> None:
    assert amendment.memory_id is not None
    _move(tx, amendment, Status.APPLIED)
    memories.set_importance(tx.db, amendment.memory_id, BIRTH_IMPORTANCE[Kind.NOTICE])
    log.set_status(tx, [bias.id for bias in amendment.biases], BiasStatus.INTEGRATED)


def _move(tx: Transaction, amendment: Amendment, status: Status, why: str = "") -> None:
    tx.db.execute("UPDATE amendments SET status = ? WHERE id = ?", (status.value, amendment.id))
    evolution.add(tx, status.value, amendment.id, why)


def _biases(db: apsw.Connection, amendment_id: int) -> tuple[Bias, ...]:
    rows = db.execute("SELECT bias_id FROM amendment_biases WHERE amendment_id = ?", (amendment_id,))
    return tuple(sorted(log.by_id(db, [bias_id for (bias_id,) in rows]), key=lambda bias: -bias.detections))
