-- The last exchanges. The only place where Potato's own replies are kept.
CREATE TABLE turns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,  -- what the person said
    reply TEXT NOT NULL DEFAULT '',  -- what was really spoken
    about TEXT NOT NULL DEFAULT '[]'  -- the ids of the memories that the reply drew on
);

-- Any reply made since a memory was written may repeat it, in words that no search would find.
CREATE TRIGGER turns_follow_erasure AFTER DELETE ON memories BEGIN
    DELETE FROM turns WHERE memory_id >= old.id;
END;
