-- One row for each threat class.
CREATE TABLE fears (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    threat TEXT NOT NULL UNIQUE,
    fear_at_encoding REAL NOT NULL,
    peak REAL NOT NULL,
    weight REAL NOT NULL,
    exposures INTEGER NOT NULL,
    trauma INTEGER NOT NULL,
    floor REAL NOT NULL,
    highest_floor REAL NOT NULL,
    exposed_lived_s REAL,
    helped_day INTEGER NOT NULL DEFAULT 0,
    helped INTEGER NOT NULL DEFAULT 0
);

-- An episode outlives the words of its memory: a trauma is permanent.
CREATE TABLE episodes (
    fear_id INTEGER NOT NULL REFERENCES fears ON DELETE CASCADE,
    opened_lived_s REAL NOT NULL,
    peak REAL NOT NULL,
    memory_id INTEGER REFERENCES memories ON DELETE SET NULL,
    PRIMARY KEY (fear_id, opened_lived_s)
) WITHOUT ROWID;
CREATE INDEX episodes_by_memory ON episodes (memory_id);
