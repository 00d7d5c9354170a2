"""A game in play: a history, a place in it, and what each command would change."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Literal

from webapp.engine.errors import Refusal
from webapp.engine.history import Cursor, History, Node
from webapp.engine.position import AnyPosition
from webapp.engine.procedures import ENEMY_TURN, Call
from webapp.engine.runner import Pause, Reply, Runner
from webapp.engine.steps import Step

Destination = Literal["first", "previous", "next", "last"] | int


class LookingBack(Refusal):
    """An edit from an earlier view, which must be confirmed as a correction."""


@dataclass(frozen=True)
class Change:
    cursor: Cursor
    nodes: tuple[Node, ...] = ()


@dataclass(frozen=True)
class Game:
    """Commands change nothing themselves. Store a change's nodes, then take `after(change)`."""

    history: History
    cursor: Cursor
    node_count: int
    breathe: Callable[[], None] = lambda: None
    """Called after each step is worked out, so that a long turn can let other work run."""

    def after(self, change: Change) -> "Game":
        return replace(self, cursor=change.cursor, node_count=self.node_count + len(change.nodes))

    @property
    def head(self) -> Node:
        return self.history.node(self.cursor.head)

    @property
    def view(self) -> Node:
        return self.history.node(self.cursor.view)

    @property
    def position(self) -> AnyPosition:
        return self.history.position(self.cursor.view)

    @cached_property
    def _line(self) -> list[Node]:
        """From the start of the viewed chapter to the tip."""
        start = self.view.chapter
        return [*takewhile(lambda node: node.depth >= start, self.history.back_from(self.cursor.tip))][::-1]

    @cached_property
    def chapter(self) -> list[Node]:
        """The steps of the enemy turn or the action in view."""
        return [node for node in self._line if node.chapter == self.view.chapter]

    @property
    def is_mid_turn(self) -> bool:
        return self.history.position(self.cursor.head).turn is not None or self.head.bookmark is not None

    def go(self, to: Destination) -> Change:
        """Moves the view. A number is a step of the chapter, from 1. Passing the head takes it along."""
        node = self._find(to)
        head = node if node.depth > self.head.depth else self.head
        return Change(Cursor(head.id, node.id, self.cursor.tip))

    def _find(self, to: Destination) -> Node:
        if to == "previous":
            if self.view.parent is None:
                raise Refusal("This is the start of the game.")
            return self.history.node(self.view.parent)
        if to == "next":
            if self.cursor.view == self.cursor.tip:
                raise Refusal("This is the last step.")
            return self._line[self.view.depth - self.view.chapter + 1]
        if to == "last":
            at_end = self.view.id == self.chapter[-1].id and self.view.depth < self.head.depth
            return self.head if at_end else self.chapter[-1]
        number = 1 if to == "first" else to
        if not 1 <= number <= len(self.chapter):
            raise Refusal(f"There is no step {number}; the last is step {len(self.chapter)}.")
        return self.chapter[number - 1]

    def undo(self) -> Change:
        """Back to before the last turn, edit or answer. The dice go back too, so nothing is rerolled."""
        if self.head.undo is None:
            raise Refusal("There is nothing to undo.")
        return Change(self.head.undo)

    def start_turn(self, runner: Runner) -> Change:
        if self.is_mid_turn:
            raise Refusal("The enemies have not finished this turn. Step to its end first.")
        events = runner.run(self.history.position(self.cursor.head), Call(ENEMY_TURN))
        return self._change(self._record(self.head, events, self.head.depth + 1), shown=1)

    def edit(self, runner: Runner, call: Call, correcting: bool = False) -> Change:
        """Runs a procedure on the viewed position. The rest of a turn in progress is worked out again."""
        self._confirm(correcting)
        events = list(runner.run(self.position, call))
        chapter = self.view.chapter if self.position.turn else self.view.depth + 1
        nodes = self._record(self.view, _with_rest_of_turn(runner, events), chapter)
        return self._change(nodes, shown=len(events))

    def answer(self, runner: Runner, reply: Reply, correcting: bool = False) -> Change:
        if self.view.bookmark is None:
            raise Refusal("No question is open.")
        self._confirm(correcting)
        bookmark = self.history.bookmark(self.view).answered(reply)
        events = runner.resume(bookmark)
        if not bookmark.is_in_turn:
            events = _with_rest_of_turn(runner, list(events))
        return self._change(self._record(self.view, events, self.view.chapter), shown=1)

    def _confirm(self, correcting: bool) -> None:
        if self.cursor.view != self.cursor.head and not correcting:
            raise LookingBack(
                "You are looking at an earlier step. A change here replaces what came after it."
            )

    def _record(self, parent: Node, events: Iterable[Step | Pause], chapter: int) -> tuple[Node, ...]:
        undo = replace(self.cursor, view=self.cursor.head)
        nodes = []
        for node in self.history.record(parent, events, self.node_count, chapter, undo):
            nodes.append(node)
            self.breathe()
        return tuple(nodes)

    @staticmethod
    def _change(nodes: tuple[Node, ...], shown: int) -> Change:
        head = nodes[shown - 1].id
        return Change(Cursor(head, head, nodes[-1].id), nodes)


def _with_rest_of_turn(runner: Runner, events: list[Step | Pause]) -> Iterator[Step | Pause]:
    yield from events
    if isinstance(last := events[-1], Step) and last.position.turn:
        yield from runner.run(last.position, Call(ENEMY_TURN))
