-- An amendment's words are its memory's, so a revert or an erasure leaves only numbers here.
CREATE TABLE amendments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    memory_id INTEGER UNIQUE REFERENCES memories ON DELETE SET NULL,
    status TEXT NOT NULL,
    momentum REAL NOT NULL,
    by_model INTEGER NOT NULL,  -- else code worded it
    doubt TEXT NOT NULL,  -- why the guard would not pass it
    told INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE amendment_biases (
    amendment_id INTEGER NOT NULL REFERENCES amendments,
    bias_id INTEGER NOT NULL REFERENCES biases ON DELETE CASCADE,
    PRIMARY KEY (amendment_id, bias_id)
) WITHOUT ROWID;
CREATE INDEX amendments_by_bias ON amendment_biases (bias_id);

-- The evolution log. Unlike the ledger, it is never folded into counts.
CREATE TABLE evolution (
    id INTEGER PRIMARY KEY,
    lived_s REAL NOT NULL,
    wall_s REAL,
    event TEXT NOT NULL,
    amendment_id INTEGER REFERENCES amendments,
    detail TEXT NOT NULL  -- never anybody's words
);

CREATE TRIGGER amendment_erased AFTER UPDATE OF memory_id ON amendments
WHEN new.memory_id IS NULL AND new.status != 'reverted' BEGIN
    UPDATE amendments SET status = 'erased' WHERE id = new.id;
END;
