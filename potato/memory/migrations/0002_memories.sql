-- AUTOINCREMENT, so that an id in the ledger never comes to mean another memory.
CREATE TABLE memories (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(8)))),  -- the same in an export and a backup
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    speaker TEXT NOT NULL,
    lived_s REAL NOT NULL,
    wall_s REAL,
    fear REAL NOT NULL,
    importance REAL NOT NULL,
    floor REAL NOT NULL DEFAULT 0,
    accesses INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX memories_by_kind ON memories (kind);
CREATE INDEX memories_by_age ON memories (lived_s);
CREATE INDEX memories_by_date ON memories (wall_s);
CREATE INDEX memories_by_speaker ON memories (speaker);
CREATE INDEX memories_by_importance ON memories (importance);

CREATE VIRTUAL TABLE keywords USING fts5 (
    text, content = memories, content_rowid = id, tokenize = 'porter unicode61 remove_diacritics 2'
);
INSERT INTO keywords (keywords, rank) VALUES ('secure-delete', 1);

-- The vec0 table `vectors` is made when the embedder, and so its width, is known.
CREATE TABLE unembedded (id INTEGER PRIMARY KEY REFERENCES memories ON DELETE CASCADE);
-- The sign bits of the vectors, packed by runs of ids.
CREATE TABLE sketches (block INTEGER PRIMARY KEY, bits BLOB NOT NULL);

CREATE TRIGGER memory_added AFTER INSERT ON memories BEGIN
    INSERT INTO keywords (rowid, text) VALUES (new.id, new.text);
    INSERT INTO unembedded VALUES (new.id);
END;
CREATE TRIGGER memory_reworded AFTER UPDATE OF text ON memories WHEN new.text != old.text BEGIN
    INSERT INTO keywords (keywords, rowid, text) VALUES ('delete', old.id, old.text);
    INSERT INTO keywords (rowid, text) VALUES (new.id, new.text);
    INSERT OR IGNORE INTO unembedded VALUES (new.id);
END;
CREATE TRIGGER memory_erased AFTER DELETE ON memories BEGIN
    INSERT INTO keywords (keywords, rowid, text) VALUES ('delete', old.id, old.text);
END;

CREATE TABLE edges (
    earlier INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    later INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    kind TEXT NOT NULL,
    PRIMARY KEY (earlier, later, kind)
) WITHOUT ROWID;
CREATE INDEX edges_by_later ON edges (later);
