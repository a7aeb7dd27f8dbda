"""What a mechanism is handed when it writes."""

import json
from dataclasses import dataclass, field
from typing import Any

import apsw


@dataclass(frozen=True)
class Transaction:
    """Everything done through one of these is committed together, or not at all."""

    db: apsw.Connection
    lived_s: float
    wall_s: float | None  # None where the date is not trusted
    changed: dict[str, str] = field(default_factory=dict)

    def record(self, mechanism: str, effect: str, /, **detail: Any) -> None:
        """Add a row to the ledger. `detail` holds ids and numbers, never people's words."""
        self.db.execute(
            "INSERT INTO ledger (lived_s, wall_s, mechanism, effect, detail) VALUES (?, ?, ?, ?, ?)",
            (self.lived_s, self.wall_s, mechanism, effect, json.dumps(detail)),
        )

    def save(self, key: str, value: Any) -> None:
        """Keep a small JSON value for `Store.saved`."""
        self.changed[key] = json.dumps(value)
        self.db.execute("INSERT OR REPLACE INTO saved VALUES (?, ?)", (key, self.changed[key]))


def saved_in(db: apsw.Connection, key: str, default: Any = None) -> Any:
    """`Store.saved`, for code on the store's thread: it sees what its own transaction has saved."""
    value = db.execute("SELECT value FROM saved WHERE key = ?", (key,)).get
    return default if value is None else json.loads(value)
