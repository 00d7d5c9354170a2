"""Live tables. Each is the one authority on its game: it applies a command, saves, then broadcasts."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from weakref import WeakValueDictionary

import gevent
from gevent.lock import RLock

from webapp.engine import patches
from webapp.engine.errors import Refusal
from webapp.engine.fields import Json
from webapp.engine.game import Game
from webapp.engine.history import History, root_node
from webapp.formats.archive import Archive, LogEntry, TableState
from webapp.formats.scenario import Scenario
from webapp.rulesets import load_ruleset
from webapp.server.commands import Automate, Command
from webapp.server.scene import scene_of
from webapp.server.store import Store, TableRecord

log = logging.getLogger(__name__)

_LONGEST_HOLD = 0.01
"""Seconds for which long work may keep other tables waiting."""


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("Someone else just changed the table, so that was not done.")


def breather() -> Callable[[], None]:
    """Call the result often during long work."""
    last = time.monotonic()

    def breathe() -> None:
        nonlocal last
        if time.monotonic() - last > _LONGEST_HOLD:
            gevent.sleep(0.001)  # sleep(0) would not let the loop poll its sockets.
            last = time.monotonic()

    return breathe


@contextmanager
def saving() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        log.error("A change could not be saved: %s", error)
        raise Refusal(f"That could not be saved, so it was not done: {error}.") from None


class Table:
    def __init__(self, store: Store, record: TableRecord) -> None:
        self.id, self.version, self.automatic = record.id, record.version, record.state.automatic
        self._store = store
        history = History(load_ruleset(record.ruleset), partial(store.node, record.id))
        self.game = Game(
            history, record.state.cursor, store.node_count(record.id), record.state.redo, breather()
        )
        self._lock = RLock()

    @cached_property
    def scene(self) -> Json:
        return scene_of(self.game, self.automatic)

    def apply(self, command: Command, who: str, broadcast: Callable[[Json], None]) -> None:
        if self._is_repeat(command):
            return
        automatic = tuple(sorted(set(command.topics))) if isinstance(command, Automate) else self.automatic
        change = command.change(
            self.game, automatic
        )  # This may be slow and yield, so it is outside the lock.
        with self._lock:
            if self._is_repeat(command):
                return
            # The scene is made first, so that a change which cannot be shown is never saved.
            before, preview = self.scene, self.game.preview(change)
            scene, text = scene_of(preview, automatic), command.logged(self.game, preview)
            entries = [LogEntry(who, text, command.is_ruling(self.game))] if text else []
            with saving():
                self._store.save(
                    self.id,
                    command.id,
                    TableState(change.cursor, change.redo, automatic),
                    change.nodes,
                    entries,
                )
            self.game, self.automatic, self.scene = self.game.after(change), automatic, scene
            self.version += 1
            broadcast({"version": self.version, "changes": patches.diff(before, scene)})

    def _is_repeat(self, command: Command) -> bool:
        """Also refuses a new command that was meant for an earlier version."""
        if self._store.has_applied(self.id, command.id):
            return True
        if command.seen != self.version:
            raise Stale
        return False


class Tables:
    """A table stays in memory for as long as someone is at it."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._live: WeakValueDictionary[int, Table] = WeakValueDictionary()

    def start(self, scenario: Scenario) -> str:
        """Returns the host's key."""
        position = scenario.position
        return self.add(
            Archive(
                position.title or "Untitled battle", position.ruleset, TableState(), [root_node(position)]
            )
        )

    def add(self, archive: Archive) -> str:
        with saving():
            return self.store.create(archive)

    def open(self, table_id: int) -> Table:
        if (table := self._live.get(table_id)) is None:
            table = self._live[table_id] = Table(self.store, self.store.record(table_id))
        return table
