"""Tables on disk, in SQLite."""

import json
import secrets
import sqlite3
import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

from webapp.engine.errors import Refusal
from webapp.engine.game import Change
from webapp.engine.history import Cursor, Node

SCHEMA_VERSION = 1
FILE_NAME = "tables.sqlite3"

_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    ruleset TEXT NOT NULL,
    version INTEGER NOT NULL DEFAULT 0,
    head INTEGER NOT NULL DEFAULT 0,
    view INTEGER NOT NULL DEFAULT 0,
    tip INTEGER NOT NULL DEFAULT 0,
    automatic TEXT NOT NULL,
    updated REAL NOT NULL
);
CREATE TABLE nodes (
    table_id INTEGER NOT NULL REFERENCES tables,
    id INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (table_id, id)
);
CREATE TABLE commands (
    table_id INTEGER NOT NULL REFERENCES tables,
    id TEXT NOT NULL,
    PRIMARY KEY (table_id, id)
) WITHOUT ROWID;
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


@dataclass(frozen=True)
class TableRecord:
    id: int
    key: str
    """The unguessable part of the table's link."""
    title: str
    ruleset: str
    version: int
    head: int
    view: int
    tip: int
    automatic: str
    """The topics of question that answer themselves, with spaces between."""
    updated: float

    @property
    def cursor(self) -> Cursor:
        return Cursor(self.head, self.view, self.tip)


class Store:
    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(folder / FILE_NAME, timeout=1)
            self._prepare(folder)
        except OSError as error:
            raise Refusal(f"{folder}: tables cannot be kept here: {error.strerror}.") from None
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Refusal(
                    f"Another Hexplain is using {folder}. Stop it, or give this one its own --data."
                ) from None
            raise Refusal(f"{folder / FILE_NAME} cannot be opened: {error}.") from None

    def _prepare(self, folder: Path) -> None:
        # Live tables are cached in memory, so a second writer would corrupt their histories.
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = NORMAL")
        self._db.executescript("BEGIN EXCLUSIVE; COMMIT;")
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA_VERSION:
            self.close()
            raise Refusal(f"The tables in {folder} were saved by a newer Hexplain. Upgrade to open them.")
        if version == 0:
            self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def create(self, title: str, ruleset: str, root: Node) -> str:
        """The new table's key."""
        key = secrets.token_hex(12)
        with self._db:
            (table_id,) = self._db.execute(
                "INSERT INTO tables (key, title, ruleset, automatic, updated)"
                " VALUES (?, ?, ?, ?, ?) RETURNING id",
                (key, title, ruleset, "chance", time.time()),
            ).fetchone()
            self._add_nodes(table_id, [root])
        return key

    def find(self, key: str) -> TableRecord | None:
        row = self._db.execute("SELECT * FROM tables WHERE key = ?", (key,)).fetchone()
        return TableRecord(*row) if row else None

    def latest_first(self) -> list[TableRecord]:
        return [TableRecord(*row) for row in self._db.execute("SELECT * FROM tables ORDER BY updated DESC")]

    def node(self, table_id: int, node_id: int) -> Node:
        query = "SELECT body FROM nodes WHERE table_id = ? AND id = ?"
        body = json.loads(self._db.execute(query, (table_id, node_id)).fetchone()[0])
        return Node(**{**body, "undo": body["undo"] and Cursor(**body["undo"])})

    def node_count(self, table_id: int) -> int:
        query = "SELECT max(id) + 1 FROM nodes WHERE table_id = ?"
        return int(self._db.execute(query, (table_id,)).fetchone()[0])

    def has_applied(self, table_id: int, command_id: str) -> bool:
        query = "SELECT 1 FROM commands WHERE table_id = ? AND id = ?"
        return self._db.execute(query, (table_id, command_id)).fetchone() is not None

    def save(self, table_id: int, command_id: str, change: Change, automatic: Iterable[str]) -> None:
        """All of it or none of it."""
        cursor = change.cursor
        with self._db:
            self._add_nodes(table_id, change.nodes)
            self._db.execute("INSERT INTO commands VALUES (?, ?)", (table_id, command_id))
            self._db.execute(
                "UPDATE tables SET version = version + 1, head = ?, view = ?, tip = ?, automatic = ?,"
                " updated = ? WHERE id = ?",
                (cursor.head, cursor.view, cursor.tip, " ".join(automatic), time.time(), table_id),
            )

    def _add_nodes(self, table_id: int, nodes: Iterable[Node]) -> None:
        rows = (
            (table_id, node.id, json.dumps(vars(node), default=asdict, separators=(",", ":")))
            for node in nodes
        )
        self._db.executemany("INSERT INTO nodes VALUES (?, ?, ?)", rows)
