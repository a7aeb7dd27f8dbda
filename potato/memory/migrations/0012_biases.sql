-- A bias's description is its memory's text.
CREATE TABLE biases (
    memory_id INTEGER PRIMARY KEY REFERENCES memories ON DELETE CASCADE,
    category TEXT NOT NULL,
    direction TEXT NOT NULL,
    target TEXT NOT NULL,
    strength REAL NOT NULL,
    detections INTEGER NOT NULL DEFAULT 1,
    reinforcements INTEGER NOT NULL DEFAULT 0,
    status TEXT NOT NULL DEFAULT 'active',
    first_s REAL NOT NULL,  -- lived times of the first and the last detection
    last_s REAL NOT NULL
);
CREATE INDEX biases_by_status ON biases (status, last_s);

-- The last five replies in which each bias showed.
CREATE TABLE bias_quotes (
    bias_id INTEGER NOT NULL REFERENCES biases ON DELETE CASCADE,
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,  -- what the person had said
    quote TEXT NOT NULL,
    PRIMARY KEY (bias_id, memory_id)
) WITHOUT ROWID;
CREATE INDEX bias_quotes_by_memory ON bias_quotes (memory_id);

-- What detection needs to know of each recent turn.
CREATE TABLE exchanges (
    turn_id INTEGER PRIMARY KEY REFERENCES turns ON DELETE CASCADE,
    worded INTEGER NOT NULL,  -- how many leading characters of the reply were the model's own
    noted INTEGER,  -- the bias whose note it carried
    examined INTEGER NOT NULL DEFAULT 0
);
