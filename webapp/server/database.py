"""An SQLite file that is whole at every instant, so that a copy of it alone is a backup.

SQLite changes a file in place, and after a kill in mid-commit only its journal can make the file whole again.
So a commit goes to a spare, which is synced and then renamed over the file. The file that it replaces is the
next spare, one commit behind, so that a commit costs only what it changes.

The disk is waited for in a thread, and all the writes that arrive meanwhile share the next commit.
"""

import os
import shutil
import sqlite3
import sys
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import gevent
from gevent.event import AsyncResult

from webapp.server.threads import in_thread

Statement = tuple[str, Sequence[Any]]
"""SQL and its values. It is run on both files, so it must not depend on the time or on chance."""


_Write = tuple[Sequence[Statement], "AsyncResult[None]"]


class Database:
    def __init__(self, path: Path) -> None:
        self._path = path = path.resolve()
        self._spare, self._outgoing = (path.with_name(f"{path.name}-{end}") for end in ("spare", "outgoing"))
        self._spare_lacks: Sequence[Statement] | None = None
        """None if there is no spare to trust."""
        self._lock = sqlite3.connect(path.with_name(f"{path.name}-lock"), timeout=1)
        self._lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
        self._reader, self._reading = self._open(), threading.Lock()
        self._waiting: list[_Write] = []
        self._writer = gevent.spawn(self._write_all)

    def _open(self) -> sqlite3.Connection:
        return sqlite3.connect(self._path, timeout=1, check_same_thread=False)

    def close(self) -> None:
        while not self._writer.dead:
            self._writer.join()
        self._reader.close()
        if self._spare_lacks is not None:
            self._drop_spare()
        self._lock.close()

    def read(self, query: str, *values: Any) -> list[Any]:
        with self._reading:
            return self._reader.execute(query, values).fetchall()

    def value(self, query: str, *values: Any) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.read(query, *values)), None)

    def free_bytes(self) -> int:
        return shutil.disk_usage(self._path.parent).free

    def write(self, *statements: Statement) -> None:
        """All of them or none, and on the disk when this returns."""
        self.start_writing(*statements).get()

    def start_writing(self, *statements: Statement) -> "AsyncResult[None]":
        """Writes are made in the order in which they were started."""
        done: AsyncResult[None] = AsyncResult()
        self._waiting.append((statements, done))
        if self._writer.dead:
            self._writer = gevent.spawn(self._write_all)
        return done

    def _write_all(self) -> None:
        while self._waiting:
            writes, self._waiting = self._waiting, []
            self._write_together(writes)

    def _write_together(self, writes: Sequence[_Write]) -> None:
        try:
            in_thread(self._commit, [statement for statements, _ in writes for statement in statements])
        except Exception as error:
            if len(writes) == 1:
                writes[0][1].set_exception(error)
            else:  # One's fault must not fail the others.
                for write in writes:
                    self._write_together([write])
        else:
            for _, done in writes:
                done.set(None)

    def _commit(self, statements: Sequence[Statement]) -> None:
        try:
            if self._spare_lacks is None:
                self.read("PRAGMA journal_mode = DELETE")  # This takes in any write-ahead log.
            self._commit_to_spare(statements)
            with suppress(OSError):  # With no hard links, as on FAT, every commit starts from a fresh copy.
                os.link(self._path, self._outgoing)
            with self._reading:
                self._reader.close()  # Not every system can replace an open file.
                try:
                    self._spare.replace(self._path)
                finally:
                    self._reader = self._open()
        except BaseException:
            self._drop_spare()
            raise
        self._spare_lacks = None
        with suppress(OSError):  # The old file may be written to only once the rename is known to be on disk.
            _sync_name(self._path)
            self._outgoing.replace(self._spare)
            self._spare_lacks = statements

    def _commit_to_spare(self, statements: Sequence[Statement]) -> None:
        if self._spare_lacks is None:
            self._drop_spare()
            shutil.copy(self._path, self._spare)
        with closing(sqlite3.connect(self._spare, timeout=1)) as spare:
            spare.executescript(
                "PRAGMA journal_mode = OFF; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                "PRAGMA foreign_keys = ON; BEGIN;"
            )
            for statement in (*(self._spare_lacks or ()), *statements):
                spare.execute(*statement)
            # SQLite syncs only after a write, and a fresh copy needs it whatever the statements did.
            spare.execute("PRAGMA application_id = 0")
            spare.commit()

    def _drop_spare(self) -> None:
        self._spare_lacks = None
        for path in (self._spare, self._outgoing):
            path.unlink(missing_ok=True)


def _sync_name(path: Path) -> None:
    handle = os.open(path, os.O_RDWR) if sys.platform == "win32" else os.open(path.parent, os.O_RDONLY)
    try:
        if sys.platform == "darwin":  # There, fsync stops at the drive's cache.
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
        os.fsync(handle)
    finally:
        os.close(handle)
