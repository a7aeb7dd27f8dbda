-- Whom Potato knows by sight. It keeps embeddings, and never a picture.
CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE
);

CREATE TABLE faces (
    id INTEGER PRIMARY KEY,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    embedding BLOB NOT NULL
);
CREATE INDEX faces_by_person ON faces (person_id);
