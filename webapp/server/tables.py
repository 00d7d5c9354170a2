"""Live tables. Each is the one authority on its game: it applies a command, saves, then broadcasts."""

import logging
import sqlite3
import time
from collections.abc import Callable
from functools import cached_property, partial
from typing import cast
from weakref import WeakValueDictionary

import gevent
from gevent.lock import RLock

from webapp.engine import patches
from webapp.engine.errors import Refusal
from webapp.engine.fields import Json
from webapp.engine.game import Game
from webapp.engine.history import History, root_node
from webapp.engine.questions import Topic
from webapp.formats.scenario import Scenario
from webapp.rulesets import load_ruleset
from webapp.server.commands import Automate, Command
from webapp.server.scene import scene_of
from webapp.server.store import Store, TableRecord

log = logging.getLogger(__name__)

_LONGEST_HOLD = 0.01
"""Seconds for which working out a turn may keep other tables waiting."""


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("Someone else just changed the table, so that was not done.")


def _breather() -> Callable[[], None]:
    last = time.monotonic()

    def breathe() -> None:
        nonlocal last
        if time.monotonic() - last > _LONGEST_HOLD:
            gevent.sleep(0.001)  # sleep(0) would not let the loop poll its sockets.
            last = time.monotonic()

    return breathe


class Table:
    def __init__(self, store: Store, record: TableRecord) -> None:
        self.key, self.title, self.version = record.key, record.title, record.version
        self._store, self._id = store, record.id
        history = History(load_ruleset(record.ruleset), partial(store.node, record.id))
        self.game = Game(history, record.cursor, store.node_count(record.id), _breather())
        self.automatic = cast(list[Topic], record.automatic.split())
        self._lock = RLock()

    @cached_property
    def scene(self) -> Json:
        return scene_of(self.game, self.automatic)

    def apply(self, command: Command, broadcast: Callable[[Json], None]) -> None:
        if self._is_repeat(command):
            return
        automatic = sorted(set(command.topics)) if isinstance(command, Automate) else self.automatic
        change = command.change(
            self.game, automatic
        )  # This may be slow and yield, so it is outside the lock.
        with self._lock:
            if self._is_repeat(command):
                return
            before, game = self.scene, self.game.after(change)
            try:
                self._store.save(self._id, command.id, change, automatic)
            except sqlite3.Error as error:
                log.error("A change to %s could not be saved: %s", self.title, error)
                raise Refusal(f"That could not be saved, so it was not done: {error}.") from None
            self.game, self.automatic, self.version = game, automatic, self.version + 1
            del self.scene
            broadcast({"version": self.version, "changes": patches.diff(before, self.scene)})

    def _is_repeat(self, command: Command) -> bool:
        """Also refuses a new command that was meant for an earlier version."""
        if self._store.has_applied(self._id, command.id):
            return True
        if command.seen != self.version:
            raise Stale
        return False


class Tables:
    """A table stays in memory for as long as someone is at it."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._live: WeakValueDictionary[str, Table] = WeakValueDictionary()

    def start(self, scenario: Scenario) -> str:
        """The new table's key."""
        position = scenario.position
        try:
            return self.store.create(
                position.title or "Untitled battle", position.ruleset, root_node(position)
            )
        except sqlite3.Error as error:
            raise Refusal(f"The table could not be saved: {error}.") from None

    def open(self, key: str) -> Table | None:
        if (table := self._live.get(key)) is None and (record := self.store.find(key)):
            table = self._live[key] = Table(self.store, record)
        return table
