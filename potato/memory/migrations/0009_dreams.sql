-- A dream's words are its memory's, so erasing that, or anything it was made from, leaves nothing here.
CREATE TABLE dreams (
    memory_id INTEGER PRIMARY KEY REFERENCES memories ON DELETE CASCADE,
    score REAL NOT NULL,
    judged_by TEXT NOT NULL,
    nightmare INTEGER NOT NULL,
    residue REAL NOT NULL,  -- the fear that it left
    told INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX dreams_untold ON dreams (memory_id) WHERE nightmare AND NOT told;
