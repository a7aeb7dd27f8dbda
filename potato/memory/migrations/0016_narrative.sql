-- Condensing: from the observation `after_id` on, one entry shares the place of another.
CREATE TABLE joins (
    after_id INTEGER NOT NULL,
    entry_id INTEGER NOT NULL REFERENCES observations ON DELETE CASCADE,
    into_id INTEGER NOT NULL REFERENCES observations ON DELETE CASCADE
);
CREATE INDEX joins_by_entry ON joins (entry_id);
CREATE INDEX joins_by_place ON joins (into_id);

-- Observations that the guard doubted. Their entries stay out of the prompt until the owner says yes.
CREATE TABLE held_observations (id INTEGER PRIMARY KEY REFERENCES observations ON DELETE CASCADE);
