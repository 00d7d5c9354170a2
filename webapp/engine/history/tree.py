"""History: a tree of results.

A node stores what changed, never a command to run again, so correcting a rule leaves old games as they were.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple
from weakref import proxy

from webapp.engine.decisions.bookmarks import Bookmark, Call, Reply
from webapp.engine.decisions.steps import Step, write_step
from webapp.engine.definition.documents import (
    RulesetFinder,
    SeriesReader,
    SeriesWriter,
    read_position,
)
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.history import patches
from webapp.engine.history.position_patches import patch_between
from webapp.engine.history.secrets import secrets_of
from webapp.engine.model.fields import Answer, Json
from webapp.engine.model.position import AnyPosition
from webapp.engine.turns.runner import Pause

WHOLE_EVERY = 50
"""Nodes this far apart hold the whole position, so that opening a long game reads only a few."""
WHOLE_AT_LEAST_EVERY = 8 * WHOLE_EVERY
"""With very many units, whole positions would otherwise be most of a history."""
_MANY_UNITS = 250


@dataclass(frozen=True)
class Cursor:
    """Three nodes on one line from the root."""

    head: int = 0
    """The real game."""
    view: int = 0
    """What everyone is looking at: the head, or a step before it."""
    tip: int = 0
    """The last step worked out. Those beyond the head are provisional."""


@dataclass(frozen=True)
class Node:
    id: int
    parent: int | None
    depth: int
    chapter: int
    """The depth at which its enemy turn, or its action between turns, began."""
    is_stepped: bool
    """Whether its chapter is stepped through, as a turn is, or shown all at once."""
    step: Json
    change: patches.Patch
    whole: Json | None = None
    undo: Cursor | None = None
    """Where the game stood before the command that made it."""
    bookmark: Json | None = None
    """For a question: how to resume."""
    origin: Json | None = None
    """How to run the activation again, on the first step that it gave. Only "why not?" does that."""
    rolled: tuple[Answer, ...] | None = None
    """What chance gave since the node before, typed in or not. None if an earlier release stored it."""

    @property
    def is_hosts(self) -> bool:
        """Whether only a host could have made it."""
        return self.step["kind"] in ("edit", "battle")

    @property
    def throws_dice(self) -> bool:
        return any(change["path"].startswith(("/thrown", "/rolls")) for change in self.change)

    @property
    def alters_the_board(self) -> bool:
        """Whether someone must move a piece or mark damage on the real board."""
        moved = (re.fullmatch(r"/units(/\d+(/at|/hp)?)?", change["path"]) for change in self.change)
        return self.step["kind"] in ("move", "deploy", "remove", "capture", "end") or any(moved)


class Chapter(NamedTuple):
    depth: int
    is_stepped: bool


def root_node(position: AnyPosition) -> Node:
    step = {"kind": "start", "text": position.description.strip() or "The board is set."}
    return Node(0, None, 0, 0, False, step, [], whole=SeriesWriter().write(position))


class History:
    """An edit may change the game itself, so each position has a ruleset of its own."""

    def __init__(self, ruleset_for: RulesetFinder, fetch: Callable[[int], Node]) -> None:
        self.ruleset_for = ruleset_for
        self._fetch, self._reader = lru_cache(maxsize=4096)(fetch), SeriesReader(ruleset_for)
        self._newest: dict[int, Node] = {}
        self._last_document: dict[int, Json] = {}
        """By its node. The next one wanted is mostly a step or two on."""
        own: History = proxy(
            self
        )  # With no cycle, a long turn's nodes are freed as soon as they are dropped.
        self.position = lru_cache(maxsize=8)(lambda node_id: own._reader.read(own.document(node_id)))
        self.between: Callable[[int, int], list[Node]] = lru_cache(maxsize=2)(
            lambda depth, last: [*takewhile(lambda node: node.depth >= depth, own.back_from(last))][::-1]
        )
        """The line that leads to `last`, from a depth on. Each step of a long turn asks for the same."""
        self.secrets: Callable[[int], frozenset[str]] = lru_cache(maxsize=4096)(
            lambda node_id: secrets_of(own.ruleset_at(node_id), own.position(node_id))
        )

    def node(self, node_id: int) -> Node:
        return self._newest.get(node_id) or self._fetch(node_id)

    def ruleset_at(self, node_id: int) -> AnyRuleset:
        return self.ruleset_for(self.position(node_id))

    def keep_at_hand(self, nodes: Sequence[Node]) -> None:
        """The last command's nodes are about to be read, and fetching a long turn back would take long."""
        self._newest = {node.id: node for node in nodes} or self._newest

    def back_from(self, node_id: int | None) -> Iterator[Node]:
        """A node, then each of its ancestors."""
        while node_id is not None:
            node = self.node(node_id)
            yield node
            node_id = node.parent

    def with_unsaved(self, nodes: Sequence[Node]) -> "History":
        if not nodes:
            return self
        history = History(self.ruleset_for, self.node)
        history._reader = self._reader
        history.keep_at_hand(nodes)
        own = history.secrets
        history.secrets = lambda node_id: (self.secrets if node_id < nodes[0].id else own)(node_id)
        return history

    def leads_to(self, node: Node, last: int) -> bool:
        return next(other for other in self.back_from(last) if other.depth <= node.depth).id == node.id

    def since_parting(self, one: int, other: int) -> tuple[list[Node], list[Node]]:
        """The nodes that lead only to `one`, and those that lead only to `other`."""
        lines: tuple[list[Node], list[Node]] = [self.node(one)], [self.node(other)]
        while lines[0][-1].id != lines[1][-1].id:
            deeper = max(lines, key=lambda line: line[-1].depth)
            deeper.append(self.node(deeper[-1].parent or 0))
        return lines[0][-2::-1], lines[1][-2::-1]

    def uncovers(self, node: Node, secrets: frozenset[str]) -> bool:
        """Whether it is the step that brings any of these to light."""
        if not secrets or node.parent is None:
            return False
        return not secrets & self.secrets(node.parent) <= self.secrets(node.id)

    def document(self, node_id: int) -> Json:
        changes: patches.Patch = []
        for node in self.back_from(node_id):
            if (base := self._last_document.get(node.id, node.whole)) is not None:
                self._last_document = {node_id: patches.apply(base, changes)}
                return self._last_document[node_id]
            changes[:0] = node.change
        raise LookupError("the root of a history holds a whole position")

    def bookmark(self, node: Node) -> Bookmark:
        assert node.bookmark is not None
        return self._read_bookmark(node.bookmark, node.id)

    def origin(self, node: Node) -> Bookmark:
        assert node.origin is not None
        assert node.parent is not None
        return self._read_bookmark(node.origin, node.parent)

    def _read_bookmark(self, written: Json, base: int) -> Bookmark:
        document = patches.apply(self.document(base), written["start"])
        start = read_position(self.ruleset_for(document), document)
        call = Call.parse(written["call"]) if written["call"] else None
        return Bookmark(start, call, tuple(map(Reply, written["replies"])), written["steps_seen"])

    def record(
        self,
        parent: Node,
        events: Iterable[Step | Pause],
        first_id: int,
        chapter: Chapter,
        undo: Cursor | None,
    ) -> Iterator[Node]:
        """The nodes that continue from `parent`. They are not part of the history until they are stored."""
        last, writer = None, SeriesWriter()

        def patch_to(position: AnyPosition) -> patches.Patch:
            if last is None:  # An earlier release may have written the parent's document.
                return patches.diff(self.document(parent.id), writer.write(position))
            return patch_between(last, position, writer)

        for node_id, event in enumerate(events, first_id):
            step = event if isinstance(event, Step) else event.as_step()
            origin = _write_bookmark(step.origin, patch_to) if step.origin else None
            change, last, depth = patch_to(event.position), event.position, parent.depth + 1
            apart = WHOLE_AT_LEAST_EVERY if len(last.units) > _MANY_UNITS else WHOLE_EVERY
            parent = Node(
                id=node_id,
                parent=parent.id,
                depth=depth,
                chapter=chapter.depth,
                is_stepped=chapter.is_stepped,
                step=write_step(step),
                change=change,
                whole=None if depth % apart else writer.write(last),
                undo=undo,
                bookmark=_write_pause(event, patch_to) if isinstance(event, Pause) else None,
                origin=origin,
                rolled=event.rolled,
            )
            yield parent


def _write_pause(pause: Pause, patch_to: Callable[[AnyPosition], patches.Patch]) -> Json:
    return _write_bookmark(pause.bookmark, patch_to) | {"typed": list(pause.typed)}


def _write_bookmark(bookmark: Bookmark, patch_to: Callable[[AnyPosition], patches.Patch]) -> Json:
    return {
        "start": patch_to(bookmark.start),
        "call": bookmark.call and str(bookmark.call),
        "replies": [reply.value for reply in bookmark.replies],
        "steps_seen": bookmark.steps_seen,
    }
