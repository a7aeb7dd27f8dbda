"""The steps of one sleep. Each commits together with the note that it is done, so none is applied twice."""

from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Any

from potato.core.config.memory import TraumaConfig
from potato.memory import fears, importance
from potato.memory.transaction import Transaction, saved_in

SAVED_KEY = "sleep"


class Stage(StrEnum):
    AWAKE = "awake"
    FADED = "faded"  # the dream is next
    DREAMT = "dreamt"  # consolidation and the backup are next, and both bear repeating


@dataclass(frozen=True)
class Night:
    """The sleep in progress, or else the last one."""

    number: int = 0
    stage: Stage = Stage.AWAKE
    day_began_s: float = 0.0  # lived time from which memories are this night's "today"
    began_s: float = 0.0
    slept_s: float | None = None  # when the last finished sleep ended
    rehearsal_owed: bool = False

    @classmethod
    def from_json(cls, fields: dict[str, Any] | None) -> "Night":
        return cls(**{**fields, "stage": Stage(fields["stage"])}) if fields else cls()


def current(tx: Transaction) -> Night:
    return Night.from_json(saved_in(tx.db, SAVED_KEY))


def begin(tx: Transaction, cap: int) -> tuple[int, int]:
    """Fall asleep. Returns how many memories faded, and how many were pruned."""
    from potato.memory import erasure

    last = current(tx)
    if last.stage is not Stage.AWAKE:
        return 0, 0
    tx.record("sleep", "began", sleep=last.number + 1)
    _note(tx, number=last.number + 1, stage=Stage.FADED, day_began_s=last.began_s, began_s=tx.lived_s)
    return importance.decay(tx), len(erasure.prune(tx, cap))


def claim_dream(tx: Transaction) -> bool:
    """Whether this sleep is still without its dream, which it then counts as had."""
    if current(tx).stage is not Stage.FADED:
        return False
    _note(tx, stage=Stage.DREAMT)
    return True


def end(tx: Transaction) -> None:
    night = current(tx)
    if night.stage is not Stage.AWAKE:
        tx.record("sleep", "ended", sleep=night.number)
        _note(tx, stage=Stage.AWAKE, slept_s=tx.lived_s, rehearsal_owed=True)


def rehearse(tx: Transaction, rules: TraumaConfig) -> int:
    """The last sleep's quiet recalls, for a caller that knows it is safe. Returns how many fears eased."""
    if not current(tx).rehearsal_owed:
        return 0
    _note(tx, rehearsal_owed=False)
    return fears.rehearse(tx, rules)


def _note(tx: Transaction, **changes: Any) -> None:
    tx.save(SAVED_KEY, asdict(replace(current(tx), **changes)))
