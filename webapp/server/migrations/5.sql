-- A long turn's nodes are written as they are made. Those from this id on are not yet part of the table.
ALTER TABLE tables ADD COLUMN node_count INTEGER NOT NULL DEFAULT 0;
UPDATE tables SET node_count = (SELECT coalesce(max(id) + 1, 0) FROM nodes WHERE table_id = tables.id);
