-- The first step that an entry put into the game, and whether that step has since left it.
ALTER TABLE log ADD COLUMN node INTEGER;
ALTER TABLE log ADD COLUMN is_replaced INTEGER NOT NULL DEFAULT 0;
CREATE INDEX log_by_node ON log (table_id, node);

-- Roughly the bytes of a table's history.
ALTER TABLE tables ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
UPDATE tables SET size = (SELECT coalesce(sum(length(body)), 0) FROM nodes WHERE table_id = tables.id);

-- With row ids, which tell the order in which browsers showed a key.
ALTER TABLE key_rings RENAME TO unordered_key_rings;
CREATE TABLE key_rings (
    browser TEXT NOT NULL,
    key TEXT NOT NULL REFERENCES keys ON DELETE CASCADE,
    UNIQUE (browser, key)
);
CREATE INDEX key_rings_by_key ON key_rings (key);
INSERT INTO key_rings SELECT browser, key FROM unordered_key_rings;
DROP TABLE unordered_key_rings;
