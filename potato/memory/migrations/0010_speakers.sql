-- A fact belongs to whoever said its memory. The copy lets one index find a person's slot.
ALTER TABLE facts ADD COLUMN speaker TEXT NOT NULL DEFAULT '';
CREATE TRIGGER fact_added AFTER INSERT ON facts BEGIN
    UPDATE facts SET speaker = memories.speaker FROM memories
    WHERE facts.id = new.id AND memories.id = new.memory_id AND memories.speaker != '';
END;

DROP INDEX facts_by_slot;
DROP INDEX facts_by_replaced_slot;
CREATE INDEX facts_by_slot ON facts (slot, speaker);
CREATE INDEX facts_by_replaced_slot ON facts (replaces, speaker);

DROP VIEW current_facts;
CREATE VIEW current_facts AS
SELECT * FROM facts
WHERE NOT EXISTS (
    SELECT 1 FROM facts AS later
    WHERE later.slot = facts.slot AND later.speaker = facts.speaker AND later.id > facts.id
) AND NOT EXISTS (
    SELECT 1 FROM facts AS later
    WHERE later.replaces = facts.slot AND later.speaker = facts.speaker AND later.id > facts.id
);

ALTER TABLE timers ADD COLUMN speaker TEXT NOT NULL DEFAULT '';

-- Who spoke last, so that a restart does not take a guest for the owner. Times are lived.
CREATE TABLE floor (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    speaker TEXT NOT NULL,
    named INTEGER NOT NULL,
    spoke_s REAL NOT NULL,
    guest_s REAL NOT NULL
);

-- A guest's name goes with the last of their words.
CREATE TRIGGER floor_follows_erasure AFTER DELETE ON memories
WHEN old.speaker != '' AND NOT EXISTS (SELECT 1 FROM memories WHERE speaker = old.speaker) BEGIN
    UPDATE floor SET speaker = 'guest', named = 0 WHERE speaker = old.speaker;
    DELETE FROM timers WHERE speaker = old.speaker;
END;

-- Words that may not have been meant for Potato, such as a television's. They are evidence of nothing.
CREATE TABLE overheard (memory_id INTEGER PRIMARY KEY REFERENCES memories ON DELETE CASCADE);
