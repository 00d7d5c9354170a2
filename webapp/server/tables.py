"""Live tables. Each is the one authority on its game: it applies a command, saves, then broadcasts."""

import logging
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from weakref import WeakValueDictionary

from gevent.lock import RLock

from webapp.engine.history import patches
from webapp.engine.history.game import Game
from webapp.engine.history.tree import History, root_node
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Json
from webapp.formats.archive import Archive, KeptPhoto, LogEntry
from webapp.formats.photos import clean_photo
from webapp.formats.scenario import Scenario
from webapp.rulesets import ruleset_for
from webapp.server.commands import Automate, BaseCommand, Undo
from webapp.server.jobs import Job, cpu_yielder, in_thread
from webapp.server.store import Store, TableRecord, encode_nodes
from webapp.server.table_scene import table_scene
from webapp.server.watched_file import WatchedFile
from webapp.study.grading import solve
from webapp.study.table_state import REAL, SavedState, TableState

log = logging.getLogger(__name__)
_MOST_WAITING = 3


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("Someone else just changed the table, so that was not done.")


class RenameTable(BaseCommand):
    """Made by the lobby. It is no step of the game, so it works at any moment and Undo leaves it alone."""

    title: str

    def apply(self, state: TableState, who: str) -> TableState:
        return state


@contextmanager
def saving() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        log.error("A change could not be saved: %s", error)
        cause = (isinstance(error, OSError) and error.strerror) or error
        advice = "Check that the disk of the computer that runs Hexplain has room."
        raise Refusal(f"That could not be saved, so it was not done: {cause}. {advice}") from None


def _replacements(before: TableState, after: TableState) -> dict[int, bool]:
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
        history = History(ruleset_for, partial(store.node, record.id))
        self.state = TableState(history, record.saved, store.node_count(record.id), cpu_yielder())
        self._lock = RLock()
        self._jobs: list[Job] = []

    @property
    def game(self) -> Game:
        return self.state.game

    @cached_property
    def scene(self) -> Json:
        return table_scene(self.state, self.game) | {"title": self.title}

    def apply(self, command: BaseCommand, who: str, broadcast: Callable[[Json], None], job: Job) -> None:
        if self._is_repeat(command):
            return
        self._jobs.append(job)
        try:  # This may be slow and yield, so it is outside the lock.
            after = command.apply(replace(self.state, yield_cpu=job.count_step), who)
            bodies = encode_nodes(after.unsaved, self.state.yield_cpu)
        finally:
            self._jobs.remove(job)
        with self._lock:
            if self._is_repeat(command):
                return
            # The scene is made first, so that a change which cannot be shown is never saved.
            title = self._title_after(command, after)
            before, scene = self.scene, table_scene(after, after.game) | {"title": title}
            is_replaced = _replacements(self.state, after)
            entries = self._log(command, who, after, is_replaced)
            with saving():
                self._store.save(self.id, command.id, title, after.saved, bodies, entries, is_replaced)
            self.state = replace(self.state, saved=after.saved, node_count=after.node_count)
            self.state.history.keep_at_hand(after.unsaved)
            self.scene, self.title = scene, title
            self.version += 1
            broadcast({"version": self.version, "changes": patches.diff(before, scene)})

    def stop_work(self) -> None:
        for job in self._jobs:
            job.is_stopped = True

    def _title_after(self, command: BaseCommand, after: TableState) -> str:
        """Whichever was changed last: the name in the lobby, or the real game's title in the editor."""
        if isinstance(command, RenameTable):
            return command.title
        old, new = (it.history.position(it.saved.cursor.head).title for it in (self.state, after))
        return new if new and new != old else self.title

    def _log(
        self, command: BaseCommand, who: str, after: TableState, is_replaced: dict[int, bool]
    ) -> list[LogEntry]:
        if not (text := command.logged(self.game, after.game)):
            return []
        joined = (node for node, has_left in is_replaced.items() if not has_left)
        # These two stay true, whatever becomes of the steps that they led to.
        node = None if isinstance(command, Undo | Automate) else min(joined, default=None)
        if after.saved.line != REAL:
            return [LogEntry(who, f"What-if {after.saved.line}: {text}", node=node)]
        return [LogEntry(who, text, command.is_ruling(self.game), node=node)]

    def _is_repeat(self, command: BaseCommand) -> bool:
        """Also refuses a new command that was meant for an earlier version."""
        if self._store.has_applied(self.id, command.id):
            return True
        if command.seen != self.version:
            raise Stale
        return False


def _cleaned_photos(scenario: Scenario) -> Iterator[KeptPhoto]:
    for photo_id in sorted(scenario.position.photo_ids & scenario.photos.keys()):
        try:
            photo = in_thread(clean_photo, scenario.photos[photo_id])
        except Refusal:
            raise Refusal(f"The photo {photo_id} is damaged. Delete its line to do without it.") from None
        yield KeptPhoto(photo_id, photo.media_type, photo.data)


class Tables:
    """A table stays in memory for as long as someone is at it."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.watched: dict[int, WatchedFile] = {}
        self.waiting: dict[str, Json] = {}
        """By the host's key, files from the lobby that the table's editor has yet to fetch."""
        self._live: WeakValueDictionary[int, Table] = WeakValueDictionary()

    def start(self, scenario: Scenario, lesson: str = "") -> str:
        """Returns the host's key."""
        if scenario.position.lesson:
            solve(scenario.ruleset, scenario.position, cpu_yielder())  # A faulty one is refused now.
        photos = list(_cleaned_photos(scenario))
        position = replace(scenario.position.with_only_photos([it.id for it in photos]), real_until=None)
        title, saved = position.title or "Untitled battle", SavedState(lesson=lesson)
        return self.add(Archive(title, position.ruleset, saved, [root_node(position)], photos=photos))

    def start_with_own_dice(self, scenario: Scenario) -> str:
        """Or every game of a sample would run the same."""
        return self.start(replace(scenario, position=replace(scenario.position, seed=secrets.randbits(48))))

    def keep_waiting(self, key: str, files: Json) -> None:
        """A browser fetches them at once, so only the latest few are kept."""
        self.waiting = dict([*self.waiting.items(), (key, files)][-_MOST_WAITING:])

    def add(self, archive: Archive) -> str:
        with saving():
            return self.store.create(archive, cpu_yielder())

    def open(self, table_id: int) -> Table:
        if (table := self._live.get(table_id)) is None:
            table = self._live[table_id] = Table(self.store, self.store.record(table_id))
        return table
