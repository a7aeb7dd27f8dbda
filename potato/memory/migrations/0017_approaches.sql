-- What Potato said unasked. A row goes with the memory that it quotes.
CREATE TABLE approaches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lived_s REAL NOT NULL,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,  -- with the kind, it names the subject, so that none is brought up twice
    memory_id INTEGER REFERENCES memories ON DELETE CASCADE,
    text TEXT NOT NULL,
    theme TEXT NOT NULL
);
CREATE INDEX approaches_by_memory ON approaches (memory_id);
CREATE INDEX approaches_by_age ON approaches (lived_s);

-- A question that a person's words made it curious about. Empty once asked, or where it was unfit.
CREATE TABLE wonders (
    memory_id INTEGER PRIMARY KEY REFERENCES memories ON DELETE CASCADE,
    question TEXT NOT NULL
);

-- A corrected fact borrows words from an earlier memory, and is erased with that one too.
CREATE TRIGGER approaches_follow_facts AFTER DELETE ON facts BEGIN
    DELETE FROM approaches WHERE memory_id = old.memory_id;
    DELETE FROM wonders WHERE memory_id = old.memory_id;
END;
