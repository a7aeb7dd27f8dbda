-- A countdown is due at a lived time, which no step of the clock moves; "at six" is due at a wall time.
CREATE TABLE timers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    memory_id INTEGER REFERENCES memories ON DELETE CASCADE,  -- the request, where it was spoken
    label TEXT NOT NULL,
    length_s REAL,
    due_lived_s REAL,
    due_wall_s REAL,
    CHECK ((due_lived_s IS NULL) != (due_wall_s IS NULL))
);
