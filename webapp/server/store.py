"""Tables on disk, in SQLite."""

import errno
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from gevent.event import AsyncResult

from webapp.engine.definition.documents import adapter
from webapp.engine.model.errors import Refusal
from webapp.formats.archive import Archive, Heading, KeptPhoto, LogEntry, Part
from webapp.formats.compact_json import compact_json
from webapp.formats.json_stream import fits_in_a_member
from webapp.formats.photos import Photo
from webapp.server.database import Database, Statement
from webapp.server.kept_monsters import KeptMonsters
from webapp.server.keys import ROLES, Keys, issue_statements, new_key
from webapp.study.table_state import SavedState

SCHEMA_VERSION = 5
FILE_NAME = "tables.sqlite3"
LARGEST_TABLE = 1_000_000_000
"""Bytes of history, so that a player's link cannot fill the disk."""
_ROW = 100
"""Roughly the bytes that a row takes beside its values."""
_BATCH = 1_000_000
"""Bytes that long work reads or writes at once, so that other tables get their turn."""
_PAGE = 64
_DELETED = "The host has deleted this table."
_LAST_TABLE = "SELECT seq FROM sqlite_sequence WHERE name = 'tables'"
_DROP_NODES = "DELETE FROM nodes WHERE table_id = ? AND id >= ?"
_ENTRY = "who, text, is_ruling, is_replaced, node"

_Item = tuple[int, str] | LogEntry | KeptPhoto
"""The tuple is a node's id and body."""


class Update(NamedTuple):
    """What a command changes. The state and the nodes are JSON."""

    title: str
    state: str
    nodes: Mapping[int, str]
    """Those that were not written ahead."""
    node_count: int
    log: Sequence[LogEntry]
    is_replaced: Mapping[int, bool]
    """The nodes that left the game, or came back into it."""


@dataclass
class WrittenAhead:
    """By one command. A long turn written all at once would keep every other table from the disk."""

    size: int = 0
    last: "AsyncResult[None] | None" = None


class TableRecord(NamedTuple):
    id: int
    title: str
    ruleset: str
    version: int
    saved: SavedState
    updated: float
    size: int
    node_count: int


def exportable(value: object) -> str:
    """What an import could not read back is never saved."""
    if not fits_in_a_member(body := compact_json(value)):
        raise Refusal("That is too large to be saved as one step, so it was not done.")
    return body


def _entry(who: str, text: str, is_ruling: int, is_replaced: int, node: int | None) -> LogEntry:
    return LogEntry(who, text, bool(is_ruling), bool(is_replaced), node)


def _insert(table_id: int, item: _Item) -> Statement:
    if isinstance(item, LogEntry):
        values = table_id, *vars(item).values()
        return f"INSERT INTO log (table_id, {_ENTRY}) VALUES (?, ?, ?, ?, ?, ?)", values
    if isinstance(item, KeptPhoto):
        return "INSERT OR REPLACE INTO photos VALUES (?, ?, ?, ?)", (table_id, *vars(item).values())
    return "INSERT OR REPLACE INTO nodes VALUES (?, ?, ?)", (table_id, *item)


def _size(*statements: Statement) -> int:
    texts = (it for _, values in statements for it in values if isinstance(it, (str, bytes)))
    return _ROW * len(statements) + sum(map(len, texts))


class Store:
    def __init__(self, folder: Path) -> None:
        try:
            with ExitStack() as on_failure:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # The file holds every key.
                # Live tables are cached in memory, so its lock keeps a second server from corrupting them.
                self._db = Database(folder / FILE_NAME)
                on_failure.callback(self.close)
                self._upgrade(folder)
                self.keys, self.monsters = Keys(self._db), KeptMonsters(self._db)
                self._drop_unfinished()
                self._table_ids = count(1 + (self._db.value(_LAST_TABLE) or 0))
                on_failure.pop_all()
        except OSError as error:
            raise Refusal(f"{folder}: tables cannot be kept here: {error.strerror}.") from None
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                advice = "Stop it, or give this one its own folder with --data."
                raise Refusal(f"Another Hexplain is using {folder}. {advice}") from None
            raise Refusal(f"{folder / FILE_NAME} cannot be opened: {error}.") from None

    def _upgrade(self, folder: Path) -> None:
        if (version := self._db.value("PRAGMA user_version")) > SCHEMA_VERSION:
            raise Refusal(f"The tables in {folder} were saved by a newer Hexplain. Upgrade to open them.")
        script = "".join(
            files(__package__).joinpath(f"migrations/{number}.sql").read_text(encoding="utf-8")
            for number in range(version + 1, SCHEMA_VERSION + 1)
        )
        if script:
            script += f"PRAGMA user_version = {SCHEMA_VERSION}"
            self._db.write(*((sql, ()) for sql in script.split(";\n")))

    def _drop_unfinished(self) -> None:
        """What a kill left of an import, a copy or a deletion."""
        for (table_id,) in self._db.read("SELECT id FROM tables EXCEPT SELECT table_id FROM keys"):
            self._clear(table_id)

    def _clear(self, table_id: int) -> None:
        with suppress(OSError, sqlite3.Error):  # Failing that, it goes at the next start.
            self._drop_nodes(table_id, 0)
            self._db.write(("DELETE FROM tables WHERE id = ?", (table_id,)))

    def _drop_nodes(self, table_id: int, first: int) -> None:
        end = self._db.value("SELECT max(id) + 1 FROM nodes WHERE table_id = ?", table_id) or 0
        for start in reversed(range(first, end, 8 * _PAGE)):
            self._db.write((_DROP_NODES, (table_id, start)))

    def close(self) -> None:
        self._db.close()

    def create(self, parts: Iterator[Part]) -> str:
        """Returns the host's key. A long history goes in batches, and nobody has a key until the last."""
        heading, table_id, node_ids = next(parts), next(self._table_ids), count()
        assert isinstance(heading, Heading)
        row = table_id, heading.title, heading.ruleset, exportable(heading.state), time.time()
        batch: list[Statement] = [
            ("INSERT INTO tables (id, title, ruleset, state, updated) VALUES (?, ?, ?, ?, ?)", row)
        ]
        keys, size, written = {role: new_key() for role in ROLES}, 0, 0
        try:
            for part in parts:
                assert not isinstance(part, Heading)
                item = (next(node_ids), part) if isinstance(part, str) else part
                batch.append(statement := _insert(table_id, item))
                size += _size(statement)
                if size - written > _BATCH:
                    # It stops short of a full disk, where there would be no room to take the table out again.
                    if self._db.free_bytes() < 8 * (size - written):
                        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
                    self._db.write(*batch)
                    batch, written = [], size
            self._db.write(
                *batch,
                ("UPDATE tables SET size = ?, node_count = ? WHERE id = ?", (size, next(node_ids), table_id)),
                *(it for role, key in keys.items() for it in issue_statements(table_id, role, key)),
            )
        except BaseException:
            if written:
                self._clear(table_id)
            raise
        return keys["host"]

    def archive(self, table_id: int) -> Archive:
        """As the table is now, though its steps and its log are fetched later, while play goes on."""
        record = self.record(table_id)
        nodes = map(partial(self._body, table_id), range(record.node_count))
        last = self._db.value("SELECT max(id) FROM log WHERE table_id = ?", table_id) or 0
        replaced = self._db.read("SELECT id FROM log WHERE table_id = ? AND is_replaced", table_id)
        log = self._log_up_to(table_id, last, {entry_id for (entry_id,) in replaced})
        rows = self._db.read(
            "SELECT id, media_type, data FROM photos WHERE table_id = ? ORDER BY rowid", table_id
        )
        return Archive(
            record.title, record.ruleset, record.saved, nodes, log, [KeptPhoto(*row) for row in rows]
        )

    def _log_up_to(self, table_id: int, last: int, replaced: set[int]) -> Iterator[LogEntry]:
        query = "SELECT id, who, text, is_ruling, node FROM log WHERE table_id = ? AND id > ? AND id <= ?"
        entry_id = 0
        while entry_id < last:
            rows = self._db.read(f"{query} ORDER BY id LIMIT 1000", table_id, entry_id, last)
            if not rows:
                raise Refusal(_DELETED)
            for entry_id, who, text, is_ruling, node in rows:
                yield _entry(who, text, is_ruling, entry_id in replaced, node)

    def add_photo(self, table_id: int, photo: Photo) -> str:
        self._db.write(_insert(table_id, kept := KeptPhoto(new_key(), photo.media_type, photo.data)))
        return kept.id

    def photo_ids(self, table_id: int) -> list[str]:
        """The oldest first."""
        query = "SELECT id FROM photos WHERE table_id = ? ORDER BY rowid"
        return [photo_id for (photo_id,) in self._db.read(query, table_id)]

    def drop_photos(self, table_id: int, ids: Iterable[str]) -> None:
        self._db.write(*(("DELETE FROM photos WHERE table_id = ? AND id = ?", (table_id, it)) for it in ids))

    def photo(self, table_id: int, photo_id: str) -> KeptPhoto | None:
        query = "SELECT id, media_type, data FROM photos WHERE table_id = ? AND id = ?"
        rows = self._db.read(query, table_id, photo_id)
        return KeptPhoto(*rows[0]) if rows else None

    def delete(self, table_id: int) -> None:
        """It is gone once its keys are. A long history then goes in batches."""
        self._db.write(("DELETE FROM keys WHERE table_id = ?", (table_id,)))
        self._clear(table_id)

    def record(self, table_id: int) -> TableRecord:
        record = TableRecord(*self._db.read("SELECT * FROM tables WHERE id = ?", table_id)[0])
        return record._replace(saved=adapter(SavedState).validate_json(str(record.saved)))

    def _body(self, table_id: int, node_id: int) -> str:
        body = self._db.value("SELECT body FROM nodes WHERE table_id = ? AND id = ?", table_id, node_id)
        if body is None:
            raise Refusal(_DELETED)
        return str(body)

    def bodies_up_to(self, table_id: int, last: int) -> dict[int, str]:
        """A node and some of those before it, as JSON."""
        bodies, size = {}, 0
        for node_id in range(last, max(last - _PAGE, -1), -1):
            bodies[node_id] = self._body(table_id, node_id)
            if (size := size + len(bodies[node_id])) > _BATCH:
                break
        return bodies

    def log(self, table_id: int, most: int = -1) -> list[LogEntry]:
        """The latest first."""
        query = f"SELECT {_ENTRY} FROM log WHERE table_id = ? ORDER BY id DESC LIMIT ?"
        return [_entry(*row) for row in self._db.read(query, table_id, most)]

    def names_in_log(self, table_id: int) -> set[str]:
        return {who for (who,) in self._db.read("SELECT DISTINCT who FROM log WHERE table_id = ?", table_id)}

    def has_applied(self, table_id: int, command_id: str) -> bool:
        return bool(
            self._db.read("SELECT 1 FROM commands WHERE table_id = ? AND id = ?", table_id, command_id)
        )

    def write_ahead(self, table_id: int, nodes: Mapping[int, str], ahead: WrittenAhead) -> None:
        """Starts writing nodes that will count once their command is saved."""
        added = [_insert(table_id, node) for node in nodes.items()]
        self._size_with(table_id, ahead, added)
        ahead.size, ahead.last = ahead.size + _size(*added), self._db.start_writing(*added)

    def take_back(self, table_id: int, ahead: WrittenAhead) -> None:
        """What a command wrote before it failed."""
        if ahead.last is not None:
            ahead.last.wait()
            first = self._db.value("SELECT node_count FROM tables WHERE id = ?", table_id) or 0
            with suppress(OSError, sqlite3.Error):  # Failing that, it goes with the table's next command.
                self._drop_nodes(table_id, first)

    def save(self, table_id: int, command_id: str, update: Update, ahead: WrittenAhead) -> None:
        """All of it or none of it."""
        added: list[Statement] = [
            *(_insert(table_id, item) for item in chain[_Item](update.nodes.items(), update.log)),
            ("INSERT INTO commands VALUES (?, ?)", (table_id, command_id)),
        ]
        size = self._size_with(table_id, ahead, added)
        mark = "UPDATE log SET is_replaced = ? WHERE table_id = ? AND node = ?"
        change = """
            UPDATE tables
            SET version = version + 1, title = ?, state = ?, updated = ?, size = ?, node_count = ?
            WHERE id = ?"""
        self._db.write(
            *((mark, (flag, table_id, node)) for node, flag in update.is_replaced.items()),
            *added,
            (_DROP_NODES, (table_id, update.node_count)),
            (change, (update.title, update.state, time.time(), size, update.node_count, table_id)),
        )

    def _size_with(self, table_id: int, ahead: WrittenAhead, added: Sequence[Statement]) -> int:
        """Raises if these may not be added, or what was written ahead is not on the disk."""
        if ahead.last is not None:
            ahead.last.get()
        query = "SELECT size FROM tables JOIN keys ON table_id = id WHERE id = ?"
        if (stored := self._db.value(query, table_id)) is None:
            raise Refusal(_DELETED)
        if (size := int(stored) + ahead.size + _size(*added)) > LARGEST_TABLE:
            advice = "To play on, the host can download the position and start a new table from it."
            raise Refusal(
                f"This table’s history has reached {LARGEST_TABLE // 10**9} GB, the limit. {advice}"
            )
        return size
