"""Live tables. Each is the one authority on its game: it applies a command, saves, then broadcasts."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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
from webapp.server.commands import Automate, BaseCommand, Undo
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


class RenameTable(BaseCommand):
    """Made by the lobby. It is no step of the game, so it works at any moment and Undo leaves it alone."""

    title: str

    def apply(self, sitting: Sitting, who: str) -> Sitting:
        return sitting


@contextmanager
def saving() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        log.error("A change could not be saved: %s", error)
        cause = (isinstance(error, OSError) and error.strerror) or error
        advice = "Check that the disk of the computer that runs Hexplain has room."
        raise Refusal(f"That could not be saved, so it was not done: {cause}. {advice}") from None


def _replacements(before: Sitting, after: Sitting) -> dict[int, bool]:
    """True for each node that has left its line of play, and False for each that has joined one."""
    is_replaced = {}
    for line in set(before.lines) & set(after.lines):
        old, new = before.game_of(line).head, after.game_of(line).head
        while old.id != new.id:  # A parent's id is below its child's, so the two meet where they forked.
            if old.id > new.id:
                is_replaced[old.id], old = True, after.history.node(old.parent or 0)
            else:
                is_replaced[new.id], new = False, after.history.node(new.parent or 0)
    return is_replaced


class Table:
    def __init__(self, store: Store, record: TableRecord) -> None:
        self.id, self.version, self.title = record.id, record.version, record.title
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
        return table_scene(self.sitting, self.game) | {"title": self.title}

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
            title = self._title_after(command, after)
            before, scene = self.scene, table_scene(after, after.game) | {"title": title}
            is_replaced = _replacements(self.sitting, after)
            entries = self._log(command, who, after, is_replaced)
            with saving():
                self._store.save(self.id, command.id, title, after.state, bodies, entries, is_replaced)
            self.sitting = replace(self.sitting, state=after.state, node_count=after.node_count)
            self.sitting.history.keep_at_hand(after.unsaved)
            self.scene, self.title = scene, title
            self.version += 1
            broadcast({"version": self.version, "changes": patches.diff(before, scene)})

    def stop_work(self) -> None:
        for toil in self._toils:
            toil.is_stopped = True

    def _title_after(self, command: BaseCommand, after: Sitting) -> str:
        """Whichever was changed last: the name in the lobby, or the real game's title in the editor."""
        if isinstance(command, RenameTable):
            return command.title
        old, new = (it.history.position(it.state.cursor.head).title for it in (self.sitting, after))
        return new if new and new != old else self.title

    def _log(
        self, command: BaseCommand, who: str, after: Sitting, is_replaced: dict[int, bool]
    ) -> list[LogEntry]:
        if not (text := command.logged(self.game, after.game)):
            return []
        joined = (node for node, has_left in is_replaced.items() if not has_left)
        # These two stay true, whatever becomes of the steps that they led to.
        node = None if isinstance(command, Undo | Automate) else min(joined, default=None)
        if after.state.line != REAL:
            return [LogEntry(who, f"What-if {after.state.line}: {text}", node=node)]
        return [LogEntry(who, text, command.is_ruling(self.game), node=node)]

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
            return self.store.create(archive, breather())

    def open(self, table_id: int) -> Table:
        if (table := self._live.get(table_id)) is None:
            table = self._live[table_id] = Table(self.store, self.store.record(table_id))
        return table
