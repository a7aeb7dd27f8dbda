-- Small JSON state by key. Like the ledger it holds ids, never people's words.
CREATE TABLE saved (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- What each mechanism changed, written in the same transaction as the change.
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    lived_s REAL NOT NULL,
    wall_s REAL,
    mechanism TEXT NOT NULL,
    effect TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX ledger_by_mechanism ON ledger (mechanism);

-- Chances and no-ops, by lived day.
CREATE TABLE counters (
    day INTEGER NOT NULL,
    mechanism TEXT NOT NULL,
    reason TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (day, mechanism, reason)
) WITHOUT ROWID;
