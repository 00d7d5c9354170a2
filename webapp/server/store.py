"""Tables on disk, in SQLite."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from webapp.engine.documents import adapter
from webapp.engine.errors import Refusal
from webapp.engine.history import Node
from webapp.formats.archive import Archive, KeptPhoto, LogEntry, to_json
from webapp.formats.photos import Photo
from webapp.server.keys import ROLES, Keys, new_key
from webapp.study.sitting import TableState

SCHEMA_VERSION = 2
FILE_NAME = "tables.sqlite3"


class TableRecord(NamedTuple):
    id: int
    title: str
    ruleset: str
    version: int
    state: TableState
    updated: float


def encoded(nodes: Iterable[Node], breathe: Callable[[], None] = lambda: None) -> dict[int, str]:
    """Done before saving, since a long turn takes a while and a transaction must not yield."""
    bodies = {}
    for node in nodes:
        bodies[node.id] = to_json(node)
        breathe()
    return bodies


class Store:
    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(folder / FILE_NAME, timeout=1)
            self._prepare(folder)
            self.keys = Keys(self._db)
        except OSError as error:
            raise Refusal(f"{folder}: tables cannot be kept here: {error.strerror}.") from None
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                advice = "Stop it, or give this one its own folder with --data."
                raise Refusal(f"Another Hexplain is using {folder}. {advice}") from None
            raise Refusal(f"{folder / FILE_NAME} cannot be opened: {error}.") from None

    def _prepare(self, folder: Path) -> None:
        # Live tables are cached in memory, so a second writer would corrupt their histories.
        for pragma in (
            "locking_mode = EXCLUSIVE",
            "journal_mode = WAL",
            "synchronous = NORMAL",
            "foreign_keys = ON",
        ):
            self._db.execute(f"PRAGMA {pragma}")
        self._db.executescript("BEGIN EXCLUSIVE; COMMIT;")
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA_VERSION:
            self.close()
            raise Refusal(f"The tables in {folder} were saved by a newer Hexplain. Upgrade to open them.")
        for number in range(version + 1, SCHEMA_VERSION + 1):
            script = files(__package__).joinpath(f"migrations/{number}.sql").read_text(encoding="utf-8")
            self._db.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")

    def close(self) -> None:
        self._db.close()

    def create(self, archive: Archive) -> str:
        """Returns the host's key."""
        with self._db:
            table_id = self._db.execute(
                "INSERT INTO tables (title, ruleset, state, updated) VALUES (?, ?, ?, ?)",
                (archive.title, archive.ruleset, to_json(archive.state), time.time()),
            ).lastrowid
            assert table_id is not None
            self._append(table_id, encoded(archive.nodes), archive.log)
            for photo in archive.photos:
                self._put_photo(table_id, photo)
            return {role: self.keys.issue(table_id, role) for role in ROLES}["host"]

    def archive(self, table_id: int) -> Archive:
        record = self.record(table_id)
        nodes = [self.node(table_id, node_id) for node_id in range(self.node_count(table_id))]
        rows = self._db.execute("SELECT id, media_type, data FROM photos WHERE table_id = ?", (table_id,))
        photos = [KeptPhoto(*row) for row in rows]
        return Archive(record.title, record.ruleset, record.state, nodes, self.log(table_id)[::-1], photos)

    def add_photo(self, table_id: int, photo: Photo) -> str:
        with self._db:
            self._put_photo(table_id, kept := KeptPhoto(new_key(), photo.media_type, photo.data))
        return kept.id

    def photo_ids(self, table_id: int) -> list[str]:
        """The oldest first."""
        query = "SELECT id FROM photos WHERE table_id = ? ORDER BY rowid"
        return [photo_id for (photo_id,) in self._db.execute(query, (table_id,))]

    def drop_photos(self, table_id: int, ids: Iterable[str]) -> None:
        with self._db:
            self._db.executemany(
                "DELETE FROM photos WHERE table_id = ? AND id = ?", ((table_id, it) for it in ids)
            )

    def _put_photo(self, table_id: int, photo: KeptPhoto) -> None:
        row = table_id, photo.id, photo.media_type, photo.data
        self._db.execute("INSERT OR REPLACE INTO photos VALUES (?, ?, ?, ?)", row)

    def photo(self, table_id: int, photo_id: str) -> KeptPhoto | None:
        query = "SELECT id, media_type, data FROM photos WHERE table_id = ? AND id = ?"
        row = self._db.execute(query, (table_id, photo_id)).fetchone()
        return KeptPhoto(*row) if row else None

    def rename(self, table_id: int, title: str) -> None:
        with self._db:
            self._db.execute("UPDATE tables SET title = ? WHERE id = ?", (title, table_id))

    def delete(self, table_id: int) -> None:
        with self._db:
            self._db.execute("DELETE FROM tables WHERE id = ?", (table_id,))

    def record(self, table_id: int) -> TableRecord:
        record = TableRecord(*self._db.execute("SELECT * FROM tables WHERE id = ?", (table_id,)).fetchone())
        return record._replace(state=adapter(TableState).validate_json(str(record.state)))

    def node(self, table_id: int, node_id: int) -> Node:
        query = "SELECT body FROM nodes WHERE table_id = ? AND id = ?"
        node: Node = adapter(Node).validate_json(self._db.execute(query, (table_id, node_id)).fetchone()[0])
        return node

    def node_count(self, table_id: int) -> int:
        query = "SELECT max(id) + 1 FROM nodes WHERE table_id = ?"
        return int(self._db.execute(query, (table_id,)).fetchone()[0])

    def log(self, table_id: int, most: int = -1) -> list[LogEntry]:
        """The latest first."""
        query = "SELECT who, text, is_ruling FROM log WHERE table_id = ? ORDER BY id DESC LIMIT ?"
        return [
            LogEntry(who, text, bool(ruling))
            for who, text, ruling in self._db.execute(query, (table_id, most))
        ]

    def has_applied(self, table_id: int, command_id: str) -> bool:
        query = "SELECT 1 FROM commands WHERE table_id = ? AND id = ?"
        return self._db.execute(query, (table_id, command_id)).fetchone() is not None

    def save(
        self,
        table_id: int,
        command_id: str,
        state: TableState,
        nodes: Mapping[int, str],
        log: Iterable[LogEntry],
    ) -> None:
        """All of it or none of it."""
        with self._db:
            self._append(table_id, nodes, log)
            self._db.execute("INSERT INTO commands VALUES (?, ?)", (table_id, command_id))
            self._db.execute(
                "UPDATE tables SET version = version + 1, state = ?, updated = ? WHERE id = ?",
                (to_json(state), time.time(), table_id),
            )

    def _append(self, table_id: int, nodes: Mapping[int, str], log: Iterable[LogEntry]) -> None:
        self._db.executemany(
            "INSERT INTO nodes VALUES (?, ?, ?)", ((table_id, *row) for row in nodes.items())
        )
        entries = ((table_id, entry.who, entry.text, entry.is_ruling) for entry in log)
        self._db.executemany("INSERT INTO log VALUES (NULL, ?, ?, ?, ?)", entries)
