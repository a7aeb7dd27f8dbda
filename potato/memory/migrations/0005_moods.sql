-- A coarse history of feelings: a row holds until the next. Sensor samples are never stored.
CREATE TABLE moods (
    lived_s REAL PRIMARY KEY,
    wall_s REAL,
    mood TEXT NOT NULL,
    distress REAL NOT NULL,
    valence REAL NOT NULL,
    cause TEXT  -- the kind of the strongest
) WITHOUT ROWID;
