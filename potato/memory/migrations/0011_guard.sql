-- What the owner reverted, so that no mechanism brings it back. Where it was drawn from a person's words,
-- it is erased with them.
CREATE TABLE barred (
    id INTEGER PRIMARY KEY,
    text TEXT NOT NULL,
    memory_id INTEGER REFERENCES memories ON DELETE CASCADE
);
CREATE INDEX barred_by_memory ON barred (memory_id);
