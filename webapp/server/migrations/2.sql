-- Pictures under the grid. A position names one by its id.
CREATE TABLE photos (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id TEXT NOT NULL,
    media_type TEXT NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (table_id, id)
);
