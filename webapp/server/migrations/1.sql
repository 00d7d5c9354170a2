CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    ruleset TEXT NOT NULL,
    version INTEGER NOT NULL DEFAULT 0,
    state TEXT NOT NULL,
    updated REAL NOT NULL
);

CREATE TABLE nodes (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (table_id, id)
);

-- The ids of the commands that have been applied.
CREATE TABLE commands (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id TEXT NOT NULL,
    PRIMARY KEY (table_id, id)
) WITHOUT ROWID;

CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    who TEXT NOT NULL,
    text TEXT NOT NULL,
    is_ruling INTEGER NOT NULL
);
CREATE INDEX log_by_table ON log (table_id);

-- The owner's key has no table.
CREATE TABLE keys (
    key TEXT PRIMARY KEY,
    table_id INTEGER REFERENCES tables ON DELETE CASCADE,
    role TEXT NOT NULL,
    UNIQUE (table_id, role)
);

-- The keys that each browser has shown.
CREATE TABLE key_rings (
    browser TEXT NOT NULL,
    key TEXT NOT NULL REFERENCES keys ON DELETE CASCADE,
    PRIMARY KEY (browser, key)
) WITHOUT ROWID;
