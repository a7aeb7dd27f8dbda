-- One row for each time that a fact was told.
CREATE TABLE facts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    built_on INTEGER REFERENCES facts ON DELETE CASCADE,
    slot TEXT NOT NULL,
    value TEXT NOT NULL,
    denied INTEGER NOT NULL,
    statement TEXT NOT NULL,
    quote TEXT NOT NULL,
    replaces TEXT,
    terms TEXT NOT NULL
);
CREATE INDEX facts_by_memory ON facts (memory_id);
CREATE INDEX facts_by_source ON facts (built_on);
CREATE INDEX facts_by_slot ON facts (slot);
CREATE INDEX facts_by_replaced_slot ON facts (replaces);

-- Worked out, not stored, so that erasing a correction brings back what it replaced.
CREATE VIEW current_facts AS
SELECT * FROM facts
WHERE NOT EXISTS (SELECT 1 FROM facts AS later WHERE later.slot = facts.slot AND later.id > facts.id)
AND NOT EXISTS (SELECT 1 FROM facts AS later WHERE later.replaces = facts.slot AND later.id > facts.id);
