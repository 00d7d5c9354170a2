"""Live tables. Each is the one authority on its game: it applies a command, saves, then broadcasts."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from weakref import WeakValueDictionary

from gevent.lock import RLock

from webapp.engine import patches
from webapp.engine.errors import Refusal
from webapp.engine.fields import Json
from webapp.engine.game import Game
from webapp.engine.history import History, root_node
from webapp.formats.archive import Archive, LogEntry
from webapp.formats.scenario import Scenario
from webapp.rulesets import load_ruleset
from webapp.server.commands import BaseCommand
from webapp.server.store import Store, TableRecord, encoded
from webapp.server.table_scene import table_scene
from webapp.server.toil import Toil, breather
from webapp.server.watching import WatchedFile
from webapp.study.marking import solve
from webapp.study.sitting import REAL, Sitting, TableState

log = logging.getLogger(__name__)


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("Someone else just changed the table, so that was not done.")


@contextmanager
def saving() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        log.error("A change could not be saved: %s", error)
        raise Refusal(f"That could not be saved, so it was not done: {error}.") from None


class Table:
    def __init__(self, store: Store, record: TableRecord) -> None:
        self.id, self.version = record.id, record.version
        self._store = store
        history = History(load_ruleset(record.ruleset), partial(store.node, record.id))
        self.sitting = Sitting(history, record.state, store.node_count(record.id), breather())
        self._lock = RLock()
        self._toils: list[Toil] = []

    @property
    def game(self) -> Game:
        return self.sitting.game

    @cached_property
    def scene(self) -> Json:
        return table_scene(self.sitting, self.game)

    def apply(self, command: BaseCommand, who: str, broadcast: Callable[[Json], None], toil: Toil) -> None:
        if self._is_repeat(command):
            return
        self._toils.append(toil)
        try:  # This may be slow and yield, so it is outside the lock.
            after = command.apply(replace(self.sitting, breathe=toil.count_step), who)
            bodies = encoded(after.unsaved, self.sitting.breathe)
        finally:
            self._toils.remove(toil)
        with self._lock:
            if self._is_repeat(command):
                return
            # The scene is made first, so that a change which cannot be shown is never saved.
            before, scene = self.scene, table_scene(after, after.game)
            with saving():
                self._store.save(self.id, command.id, after.state, bodies, self._log(command, who, after))
            self._follow_title(after)
            self.sitting = replace(self.sitting, state=after.state, node_count=after.node_count)
            self.sitting.history.keep_at_hand(after.unsaved)
            self.scene = scene
            self.version += 1
            broadcast({"version": self.version, "changes": patches.diff(before, scene)})

    def stop_work(self) -> None:
        for toil in self._toils:
            toil.is_stopped = True

    def _follow_title(self, after: Sitting) -> None:
        old, new = (it.history.position(it.state.cursor.head).title for it in (self.sitting, after))
        if new and new != old:
            with suppress(sqlite3.Error):  # The edit itself is saved, and the lobby can keep the old name.
                self._store.rename(self.id, new)

    def _log(self, command: BaseCommand, who: str, after: Sitting) -> list[LogEntry]:
        if not (text := command.logged(self.game, after.game)):
            return []
        if after.state.line != REAL:
            return [LogEntry(who, f"What-if {after.state.line}: {text}")]
        return [LogEntry(who, text, command.is_ruling(self.game))]

    def _is_repeat(self, command: BaseCommand) -> bool:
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
        self.watched: dict[int, WatchedFile] = {}
        self._live: WeakValueDictionary[int, Table] = WeakValueDictionary()

    def start(self, scenario: Scenario, lesson: str = "") -> str:
        """Returns the host's key."""
        if scenario.position.lesson:
            solve(scenario.ruleset, scenario.position, breather())  # A faulty one is refused now.
        position, state = replace(scenario.position, photo=None, real_until=None), TableState(lesson=lesson)
        return self.add(
            Archive(position.title or "Untitled battle", position.ruleset, state, [root_node(position)])
        )

    def add(self, archive: Archive) -> str:
        with saving():
            return self.store.create(archive)

    def open(self, table_id: int) -> Table:
        if (table := self._live.get(table_id)) is None:
            table = self._live[table_id] = Table(self.store, self.store.record(table_id))
        return table
