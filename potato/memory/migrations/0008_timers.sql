-- AUTOINCREMENT, so that `timers cancel 3` never comes to mean another timer.
CREATE TABLE timers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    memory_id INTEGER REFERENCES memories ON DELETE CASCADE,  -- the request
    label TEXT NOT NULL,
    due_lived_s REAL NOT NULL,
    due_wall_s REAL,
    length_s REAL
);
CREATE INDEX timers_by_memory ON timers (memory_id);
