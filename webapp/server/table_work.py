"""A worker's side of a table: it reads the history, and works out what a command would change."""

import pickle
import secrets
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Protocol, TypeVar

from webapp.engine.history import patches
from webapp.engine.history.tree import History, Node
from webapp.engine.model.fields import Json
from webapp.formats.archive import LogEntry, read_node
from webapp.rulesets import ruleset_for
from webapp.server.commands import Automate, BaseCommand, RenameTable, Undo
from webapp.server.keys import Role, require
from webapp.server.store import Store, Update, exportable
from webapp.server.table_scene import table_scene
from webapp.server.workers import LONGEST_IDLE
from webapp.study.table_state import REAL, SavedState, TableState

T = TypeVar("T")

MOST_TABLES_CACHED = 1000
_REPORT_EVERY = 0.2
_LARGEST_REPORT = 400_000


@dataclass(frozen=True)
class Snapshot:
    """All that the server holds of a table's game. Its nodes never change, so they can be fetched later."""

    cache_key: str
    table_id: int
    title: str
    version: int
    saved: SavedState
    node_count: int
    ticket: str = ""
    """Names the working out that made the newest nodes."""


class Result(NamedTuple):
    after: Snapshot
    update: Update
    scene: bytes
    """Pickled, which takes a fifth of the memory."""
    changes: patches.Patch


class _Pages:
    """Fetches nodes from the server many at a time, as a history is mostly read backwards."""

    def __init__(self, table_id: int, store: Store) -> None:
        self._table_id, self.store = table_id, store
        self._bodies: dict[int, str] = {}

    def node(self, node_id: int) -> Node:
        if node_id not in self._bodies:
            self._bodies = self.store.bodies_up_to(self._table_id, node_id)
        return read_node(self._bodies.pop(node_id))


class Progress(Protocol):
    def report(self, steps: int, nodes: Mapping[int, str]) -> None: ...

    def wait(self) -> None: ...


class _PackedNode(Node):
    """Its step stays JSON until it is read. As objects, a long turn's steps take five times the memory."""

    def __init__(self, node: Node, body: str) -> None:
        vars(self).update(vars(node), body=body)
        del vars(self)["step"]

    @cached_property
    def step(self) -> Json:
        return read_node(vars(self).pop("body")).step


class _NewNodes:
    """Sends a long turn's nodes on as they are made, so that the disk works while the worker does."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._made: dict[int, Node] = {}
        self._unsent: dict[int, str] = {}
        self._size, self._sent_at = 0, time.monotonic()

    def add(self, node: Node) -> Node:
        body = self._unsent[node.id] = exportable(node)
        self._made[node.id], self._size = _PackedNode(node, body), self._size + len(body)
        is_slow = time.monotonic() - self._sent_at > _REPORT_EVERY
        if is_slow or self._size > _LARGEST_REPORT:
            self._progress.report(len(self._made), self._unsent)
            if is_slow:  # A worker that is slow to hear of a Stop is killed.
                self._progress.wait()
            self._unsent, self._size, self._sent_at = {}, 0, time.monotonic()
        return self._made[node.id]

    def unsent(self, kept: Iterable[Node]) -> dict[int, str]:
        """A command need not keep the very nodes that it made."""
        return self._unsent | {it.id: exportable(it) for it in kept if self._made.get(it.id) is not it}


class _CachedTable:
    def __init__(self, table_id: int, store: Store) -> None:
        self.pages = _Pages(table_id, store)
        self.history = History(ruleset_for, self.pages.node)
        self.unconfirmed: dict[str, tuple[Node, ...]] = {}
        """By ticket, the last nodes made here. They count once the server has saved them."""
        self.used_at = time.monotonic()


_cached: dict[str, _CachedTable] = {}
"""The least recently used comes first."""


def _open(snapshot: Snapshot, store: Store) -> tuple[_CachedTable, TableState]:
    key, now = snapshot.cache_key, time.monotonic()
    table = _cached.pop(key) if key in _cached else _CachedTable(snapshot.table_id, store)
    _cached[key] = table
    table.pages.store, table.used_at = store, now
    while len(_cached) > MOST_TABLES_CACHED or now - next(iter(_cached.values())).used_at > LONGEST_IDLE:
        del _cached[next(iter(_cached))]
    table.history.keep_at_hand(table.unconfirmed.pop(snapshot.ticket, ()))
    return table, TableState(table.history, snapshot.saved, snapshot.node_count)


def forget(cache_key: str) -> None:
    _cached.pop(cache_key, None)


def answer(snapshot: Snapshot, store: Store, function: Callable[..., T], *arguments: object) -> T:
    return function(_open(snapshot, store)[1], *arguments)


def pickled_scene(state: TableState, title: str) -> bytes:
    return pickle.dumps(table_scene(state, state.game) | {"title": title})


def work_out(
    snapshot: Snapshot,
    store: Store,
    progress: Progress,
    command: BaseCommand,
    who: str,
    role: Role,
    scene: bytes,
) -> Result:
    """The scene is made too, so that a change which cannot be shown is never saved."""
    table, before = _open(snapshot, store)
    if role != "host" and command.overrides_host(before):
        require(role, "host")
    made = _NewNodes(progress)
    after = command.apply(replace(before, on_step=made.add), who)
    title, is_replaced = _title_after(command, before, after) or snapshot.title, _replacements(before, after)
    entries = _log(command, who, before, after, is_replaced)
    bodies = made.unsent(after.unsaved)
    update = Update(title, exportable(after.saved), bodies, after.node_count, entries, is_replaced)
    shown, ticket = table_scene(after, after.game) | {"title": title}, snapshot.ticket
    if after.unsaved:
        table.unconfirmed = {(ticket := secrets.token_hex(8)): after.unsaved}
    return Result(
        replace(
            snapshot,
            title=title,
            version=snapshot.version + 1,
            saved=after.saved,
            node_count=after.node_count,
            ticket=ticket,
        ),
        update,
        pickle.dumps(shown),
        patches.diff(pickle.loads(scene), shown),
    )


def _title_after(command: BaseCommand, before: TableState, after: TableState) -> str | None:
    """If it changes: by the name in the lobby, or by the real game's title in the editor."""
    if isinstance(command, RenameTable):
        return command.title
    old, new = (it.history.position(it.saved.cursor.head).title for it in (before, after))
    return new if new != old else None


def _replacements(before: TableState, after: TableState) -> dict[int, bool]:
    """True for each node that has left its line of play, and False for each that has joined one."""
    is_replaced: dict[int, bool] = {}
    for line in set(before.lines) & set(after.lines):
        left, joined = after.history.since_parting(*(it.game_of(line).cursor.head for it in (before, after)))
        is_replaced |= {node.id: True for node in left} | {node.id: False for node in joined}
    return is_replaced


def _log(
    command: BaseCommand, who: str, before: TableState, after: TableState, is_replaced: dict[int, bool]
) -> list[LogEntry]:
    if not (text := command.logged(before.game, after.game)):
        return []
    joined = (node for node, has_left in is_replaced.items() if not has_left)
    # These two stay true, whatever becomes of the steps that they led to.
    node = None if isinstance(command, Undo | Automate) else min(joined, default=None)
    if after.saved.line != REAL:
        return [LogEntry(who, f"What-if {after.saved.line}: {text}", node=node)]
    return [LogEntry(who, text, command.is_ruling(before.game), node=node)]
