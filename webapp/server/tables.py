"""Live tables. Each is the one authority on its game: it has a command worked out, saves, then broadcasts."""

import logging
import pickle
import secrets
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary, finalize

import gevent
from gevent.lock import Semaphore

from webapp.engine.history.game import Destination
from webapp.engine.history.tree import root_node
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Json
from webapp.formats.archive import Archive, KeptPhoto, to_json
from webapp.formats.photos import clean_photo
from webapp.formats.scenario import Scenario
from webapp.server.commands import BaseCommand, Go
from webapp.server.jobs import Job
from webapp.server.keys import Role, require
from webapp.server.store import Store, WrittenAhead
from webapp.server.table_work import Result, Snapshot, answer, forget, pickled_scene, work_out
from webapp.server.watched_file import WatchedFile
from webapp.server.worker import Remote
from webapp.server.workers import Affinity, Workers
from webapp.study.grading import solve
from webapp.study.table_state import SavedState

T = TypeVar("T")

MOST_QUESTIONS = 3
"""At once for one table, which so cannot take every worker."""

log = logging.getLogger(__name__)
_MOST_WAITING = 3
_WORK_AHEAD_AFTER = 0.1
"""Seconds, in which a browser on the same computer draws the last step."""


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("Someone else just changed the table, so that was not done.")


@contextmanager
def saving() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        log.error("A change could not be saved: %s", error)
        cause = (isinstance(error, OSError) and error.strerror) or error
        advice = "Check that the disk of the computer that runs Hexplain has room."
        raise Refusal(f"That could not be saved, so it was not done: {cause}. {advice}") from None


class Photos(NamedTuple):
    """A table's, for a worker to fetch from."""

    store: Store
    table_id: int

    def find(self, ids: Iterable[str]) -> list[KeptPhoto]:
        """One that the table no longer has is left out."""
        return [found for it in sorted(set(ids)) if (found := self.store.photo(self.table_id, it))]


class Progress(NamedTuple):
    """For a worker to report to, while it works out a long command."""

    store: Store
    table_id: int
    job: Job
    ahead: WrittenAhead

    def report(self, steps: int, nodes: Mapping[int, str]) -> None:
        self.job.refuse_if_stopped()  # That spares the worker, and all that it has cached.
        self.job.steps = steps
        with saving():
            self.store.write_ahead(self.table_id, nodes, self.ahead)

    def wait(self) -> None:
        """Calls are not awaited, so a worker makes this one to hear at once how its report went."""


class Table:
    def __init__(self, store: Store, workers: Workers, snapshot: Snapshot) -> None:
        self._store, self._workers, self.snapshot = store, workers, snapshot
        self.photos = Remote(Photos(store, snapshot.table_id))
        self._scene: bytes | None = None
        self._ahead: dict[Destination, Result] = {}
        self._affinity = Affinity()
        self._changing, self._asking = Semaphore(), Semaphore(MOST_QUESTIONS)
        self._jobs: list[Job] = []

    @property
    def id(self) -> int:
        return self.snapshot.table_id

    @property
    def version(self) -> int:
        return self.snapshot.version

    @property
    def title(self) -> str:
        return self.snapshot.title

    def scene(self) -> Json:
        """The first call waits for a worker. What it returns is always of the version then current."""
        if self._scene is None:
            with self.stoppable(Job()) as job, self._changing:
                self._make_scene(job)
        assert self._scene is not None
        scene: Json = pickle.loads(self._scene)
        return scene

    def _make_scene(self, job: Job) -> bytes:
        if self._scene is None:
            self._scene = self._run(answer, job, pickled_scene, self.title)
        return self._scene

    def ask(self, function: Callable[..., T], *arguments: object, job: Job | None = None) -> T:
        """Runs `function(state, *arguments)` in a worker, on the table's `TableState`. See `Workers`."""
        with self.stoppable(job or Job()) as job, self._asking:
            answered: T = self._run(answer, job, function, *arguments)
        return answered

    def apply(
        self, command: BaseCommand, who: str, role: Role, broadcast: Callable[[Json], None], job: Job
    ) -> None:
        require(role, command.needs)
        with self.stoppable(job), self._changing:
            if self._store.has_applied(self.id, command.id):
                return
            if command.seen != self.version:
                raise Stale
            job.holds_table = True
            progress = Progress(self._store, self.id, job, WrittenAhead())
            try:
                known = self._ahead.get(command.to) if isinstance(command, Go) else None
                result = known or self._work_out(command, who, role, progress)
                with saving():
                    self._store.save(self.id, command.id, result.update, progress.ahead)
            except Exception:
                self._store.take_back(self.id, progress.ahead)
                raise
            self.snapshot, self._scene, self._ahead = result.after, result.scene, {}
            broadcast({"version": self.version, "changes": result.changes})
        if isinstance(command, Go) and command.is_relative:
            gevent.spawn_later(_WORK_AHEAD_AFTER, self._work_ahead, command, self.version)

    def _work_out(self, command: BaseCommand, who: str, role: Role, progress: Progress) -> Result:
        scene = self._make_scene(progress.job)
        return self._run(
            work_out, progress.job, Remote(progress, is_awaited=False), command, who, role, scene
        )

    def _work_ahead(self, step: Go, version: int) -> None:
        """Whoever steps mostly does so again. If that would fail, they hear of it when they try."""
        if self._workers.last_affinity is not self._affinity:  # A wrong guess would slow the other tables.
            return
        with suppress(Exception), self.stoppable(Job()) as job, self._changing:
            if self.version == version:
                progress = Progress(self._store, self.id, job, WrittenAhead())
                self._ahead = {step.to: self._work_out(step, "", step.needs, progress)}

    def _run(self, function: Callable[..., T], job: Job, *arguments: object) -> T:
        table = self.snapshot, Remote(self._store)
        return self._workers.run(function, *table, *arguments, job=job, affinity=self._affinity)

    @contextmanager
    def stoppable(self, job: Job) -> Iterator[Job]:
        self._jobs.append(job)
        try:
            yield job
        finally:
            self._jobs.remove(job)

    def stop_work(self) -> None:
        for job in self._jobs:
            job.stop()


def first_archive(scenario: Scenario, lesson: str = "") -> Archive:
    """A table that has yet to be played."""
    if scenario.position.lesson:
        solve(scenario.ruleset, scenario.position)  # A faulty one is refused now.
    photos = list(_cleaned_photos(scenario))
    position = replace(scenario.position.with_only_photos([it.id for it in photos]), real_until=None)
    title, saved = position.title or "Untitled battle", SavedState(lesson=lesson)
    return Archive(title, position.ruleset, saved, [to_json(root_node(position))], photos=photos)


def with_own_dice(scenario: Scenario) -> Scenario:
    """Or every game of a sample would run the same."""
    return replace(scenario, position=replace(scenario.position, seed=secrets.randbits(48)))


def _cleaned_photos(scenario: Scenario) -> Iterator[KeptPhoto]:
    for photo_id in sorted(scenario.position.photo_ids & scenario.photos.keys()):
        try:
            photo = clean_photo(scenario.photos[photo_id])
        except Refusal:
            raise Refusal(f"The photo {photo_id} is damaged. Delete its line to do without it.") from None
        yield KeptPhoto(photo_id, photo.media_type, photo.data)


class Tables:
    """A table stays in memory, here and in the workers, for as long as someone is at it."""

    def __init__(self, store: Store, workers: Workers) -> None:
        self.store, self.workers = store, workers
        self.watched: dict[int, WatchedFile] = {}
        self.waiting: dict[str, Json] = {}
        """By the host's key, files from the lobby that the table's editor has yet to fetch."""
        self._live: WeakValueDictionary[int, Table] = WeakValueDictionary()

    def start(self, scenario: Scenario, lesson: str = "") -> str:
        """For a built-in scenario, or before serving. Others need `first_archive` in a worker, and `add`."""
        return self.add(first_archive(scenario, lesson))

    def keep_waiting(self, key: str, files: Json) -> None:
        """A browser fetches them at once, so only the latest few are kept."""
        self.waiting = dict([*self.waiting.items(), (key, files)][-_MOST_WAITING:])

    def add(self, archive: Archive) -> str:
        """Returns the host's key."""
        with saving():
            return self.store.create(archive.parts())

    def open(self, table_id: int) -> Table:
        if (table := self._live.get(table_id)) is None:
            record, key = self.store.record(table_id), secrets.token_hex(8)
            snapshot = Snapshot(key, table_id, record.title, record.version, record.saved, record.node_count)
            table = self._live[table_id] = Table(self.store, self.workers, snapshot)
            finalize(table, self.workers.tell_all, partial(forget, key))
        return table
