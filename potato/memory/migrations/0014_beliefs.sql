-- A proposition, drawn from the message that first raised it. Potato's position on it is not stored: it is
-- the sum of the committed steps in `stances`, so an erased argument takes its weight with it.
CREATE TABLE topics (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    proposition TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'open',  -- or 'reverted' by the owner, or 'blocked' by the guard
    confidence REAL NOT NULL DEFAULT 0,
    reinforced_at INTEGER NOT NULL DEFAULT 0  -- counted in interactions, like every time in these tables
);
CREATE INDEX topics_by_memory ON topics (memory_id);

-- A message that takes a side. Its words are its memory's.
CREATE TABLE stances (
    memory_id INTEGER PRIMARY KEY REFERENCES memories ON DELETE CASCADE,
    interaction INTEGER NOT NULL,
    kind TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'waiting',
    topic_id INTEGER REFERENCES topics ON DELETE CASCADE,
    direction INTEGER NOT NULL DEFAULT 0,  -- 1 for the proposition, -1 against, 0 unclear
    strength REAL NOT NULL DEFAULT 0,
    novelty REAL NOT NULL DEFAULT 0,
    step REAL NOT NULL DEFAULT 0,
    disagreed INTEGER NOT NULL DEFAULT 0,
    committed_at INTEGER
);
CREATE INDEX stances_by_topic ON stances (topic_id);
CREATE INDEX stances_by_state ON stances (state);

CREATE TABLE snapshots (
    version INTEGER PRIMARY KEY AUTOINCREMENT,
    interaction INTEGER NOT NULL,
    cause TEXT NOT NULL
);
CREATE TABLE snapshot_lines (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    version INTEGER NOT NULL REFERENCES snapshots ON DELETE CASCADE,
    topic_id INTEGER REFERENCES topics ON DELETE CASCADE,  -- NULL for a habit
    sort TEXT NOT NULL,  -- 'view', 'past' or 'habit'
    side INTEGER NOT NULL,
    text TEXT NOT NULL,
    held INTEGER NOT NULL  -- it waits for the owner's yes
);
CREATE INDEX snapshot_lines_by_version ON snapshot_lines (version);
CREATE INDEX snapshot_lines_by_topic ON snapshot_lines (topic_id);

-- When a topic's wording is erased, the arguments that others brought to it are weighed afresh.
CREATE TRIGGER stances_outlive_their_topic BEFORE DELETE ON topics WHEN old.status = 'open' BEGIN
    UPDATE stances SET state = 'waiting', topic_id = NULL, step = 0, committed_at = NULL
    WHERE topic_id = old.id AND memory_id != old.memory_id AND state IN ('staged', 'committed');
END;
CREATE TRIGGER snapshot_follows_erasure AFTER DELETE ON stances WHEN old.committed_at IS NOT NULL BEGIN
    DELETE FROM snapshot_lines WHERE topic_id = old.topic_id OR topic_id IS NULL;
END;
