-- How far the owner agrees with a claim. The latest of each counts, and the rest are its history.
CREATE TABLE ratings (
    id INTEGER PRIMARY KEY,
    claim TEXT NOT NULL,
    rating INTEGER NOT NULL CHECK (rating BETWEEN 1 AND 5),
    lived_s REAL NOT NULL,
    wall_s REAL
);
