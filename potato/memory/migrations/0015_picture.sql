-- What the picture of a person and the self-narrative are made of. Their entries are worked out from these
-- rows and never stored, so erasing a memory takes back exactly what it gave.
CREATE TABLE observations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    store TEXT NOT NULL,  -- picture or narrative
    memory_id INTEGER REFERENCES memories ON DELETE CASCADE,
    person TEXT NOT NULL,  -- as in memories.speaker
    section TEXT NOT NULL,  -- a dimension or a chapter
    form TEXT NOT NULL,
    key TEXT NOT NULL,
    polarity INTEGER NOT NULL,
    text TEXT NOT NULL,
    subject TEXT NOT NULL,
    vector BLOB NOT NULL,
    lived_s REAL NOT NULL,
    wall_s REAL
);
CREATE INDEX observations_by_memory ON observations (memory_id);
CREATE INDEX observations_by_store ON observations (store);
