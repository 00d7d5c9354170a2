"""A game in play: a history, a place in it, and what each command would change."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from operator import attrgetter
from typing import Literal

from webapp.engine.decisions.bookmarks import Bookmark, Call, Reply
from webapp.engine.decisions.steps import Step, write_step
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.history.campaign import battle_on, next_battle_from
from webapp.engine.history.presses import is_shown, press_after
from webapp.engine.history.tree import Chapter, Cursor, History, Node
from webapp.engine.model.dice import Dice
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Json
from webapp.engine.model.position import AnyPosition
from webapp.engine.turns.calls import find_procedure, unfinished_call
from webapp.engine.turns.runner import ActivationFailed, Pause, Runner, answering
from webapp.words import listing

Destination = (
    Literal["start", "first", "previous", "next", "next-change", "next-action", "press", "last", "now"] | int
)


class LookingBack(Refusal):
    """An edit from an earlier view, which must be confirmed as a correction."""


@dataclass(frozen=True)
class Change:
    cursor: Cursor
    nodes: tuple[Node, ...] = ()
    redo: tuple[Cursor, ...] = ()


@dataclass(frozen=True)
class Game:
    """One line of play. Its commands change nothing themselves: each returns what would change."""

    history: History
    cursor: Cursor
    node_count: int
    redo_stack: tuple[Cursor, ...] = ()
    on_step: Callable[[Node], Node] = lambda node: node
    """Gets each step as it is worked out, so that a long turn is saved as it goes. Returns what to keep."""

    @property
    def head(self) -> Node:
        return self.history.node(self.cursor.head)

    @property
    def view(self) -> Node:
        return self.history.node(self.cursor.view)

    @property
    def position(self) -> AnyPosition:
        return self.history.position(self.cursor.view)

    @property
    def ruleset(self) -> AnyRuleset:
        """Of the position in view."""
        return self.history.ruleset_at(self.cursor.view)

    def _with_rules_of(self, runner: Runner, position: AnyPosition) -> Runner:
        return replace(runner, ruleset=self.history.ruleset_for(position))

    @cached_property
    def undone(self) -> tuple[Cursor, ...]:
        """Where Redo leads, the next last. Once the game has been stepped on, it would lose those steps."""
        if not self.redo_stack:
            return ()
        redone = self.history.node(self.redo_stack[-1].head)
        was_made_here = redone.undo is not None and redone.undo.head == self.cursor.head
        return self.redo_stack if was_made_here or self.history.leads_to(self.head, redone.id) else ()

    @cached_property
    def _line(self) -> list[Node]:
        """From the start of the viewed chapter to the tip."""
        return self.history.between(self.view.chapter, self.cursor.tip)

    @property
    def foreseeable(self) -> Node:
        """The last step worked out that gives away no dice to come, and nothing hidden."""
        history, secrets = self.history, self.history.secrets(self.cursor.head)
        provisional = history.between(self.head.depth + 1, self.cursor.tip)
        safe = takewhile(
            lambda node: not node.throws_dice and not history.uncovers(node, secrets), provisional
        )
        return [self.head, *safe][-1]

    @cached_property
    def chapter(self) -> list[Node]:
        """The steps of the enemy turn or the action in view."""
        return self._line[: bisect(self._line, self.view.chapter, key=attrgetter("chapter"))]

    def _unfinished(self, node: Node) -> Call | None:
        return unfinished_call(self.history.ruleset_at(node.id), self.history.position(node.id))

    @property
    def is_under_way(self) -> bool:
        """Whether the step in view is in the middle of a turn."""
        return self._unfinished(self.view) is not None

    def last_command(self) -> str:
        """What the turn, edit or answer that led to the head did, in words. Empty if it only asked."""
        made = [*takewhile(lambda node: node.undo == self.head.undo, self.history.back_from(self.head.id))][
            ::-1
        ]
        start = self.history.position(made[0].id)
        if made[0].is_stepped and made[0].depth == made[0].chapter and start.turn:
            if not start.turn.absent:
                return f"Began the enemies’ turn in round {start.round}."
            labels = self.history.ruleset_for(start).participants(start)
            names = listing([label for key, label in labels.items() if key not in start.sitting_out], most=4)
            return f"Activated {names}."
        told = [node for node in (made[:1] if made[0].is_stepped else made) if not node.bookmark]
        return " ".join(node.step["text"] for node in told)

    def last_change(self) -> str:
        return self.last_command() or f"Whatever led to “{self.head.step['text']}”"

    def just_undone(self) -> str:
        """What Redo would do, in words, until the view moves on from where Undo left it."""
        if not self.undone or self.history.node(self.undone[-1].head).undo != self.cursor:
            return ""
        return replace(self, cursor=self.undone[-1]).last_change()

    @property
    def is_mid_turn(self) -> bool:
        """A table started from a file that was saved mid-turn is not: it has no steps to finish."""
        has_steps_left = self._unfinished(self.head) is not None and self.cursor.head != self.cursor.tip
        return has_steps_left or self.head.bookmark is not None

    def go(self, to: Destination) -> Change:
        """Moves the view. A number is a step of the chapter, from 1. Passing the head takes it along."""
        node = self._find(to)
        head = node if node.depth > self.head.depth else self.head
        return Change(Cursor(head.id, node.id, self.cursor.tip), redo=self.undone)

    def _find(self, to: Destination) -> Node:
        if to == "now":
            return self.head
        if to == "start":
            return self.history.node(0)
        if to == "previous":
            if self.view.parent is None:
                raise Refusal("This is the start of the game.")
            return self.history.node(self.view.parent)
        if to in ("next", "next-change", "next-action", "press"):
            return self._find_ahead(to)
        if to == "last":
            at_end = self.view.id == self.chapter[-1].id and self.view.depth < self.head.depth
            return self.head if at_end else self.chapter[-1]
        number = to if isinstance(to, int) else 1
        if not 1 <= number <= len(self.chapter):
            raise Refusal(f"There is no step {number}; the last is step {len(self.chapter)}.")
        return self.chapter[number - 1]

    def _find_ahead(self, to: Destination) -> Node:
        index = self.view.depth - self.view.chapter
        if not (later := self._line[index + 1 :]):
            raise Refusal("This is the last step.")
        if to in ("next", "next-change"):
            return next((node for node in later if to == "next" or node.alters_the_board), later[-1])
        steps = press_after(self._line, index)
        return next((node for node in steps if to == "next-action" and is_shown(node)), steps[-1])

    def undo(self) -> Change:
        """Back to before the last turn, edit or answer. The dice go back too, so nothing is rerolled."""
        if self.head.undo is None:
            raise Refusal("There is nothing to undo.")
        return Change(self.head.undo, redo=(*self.undone, replace(self.cursor, view=self.cursor.head)))

    def redo(self) -> Change:
        if not self.undone:
            raise Refusal("There is nothing to redo.")
        return Change(self.undone[-1], redo=self.undone[:-1])

    def is_hosts_to_reach(self, head: int) -> bool:
        """Whether moving the head there would drop or bring back what only a host may do."""
        dropped, restored = self.history.since_parting(self.cursor.head, head)
        return any(node.is_hosts for node in (*dropped, *restored))

    def next_battle(self, board: AnyPosition | None = None) -> Change:
        history, head = self.history, self.cursor.head
        step = battle_on(history, head, board) if board else next_battle_from(history, head)
        return self._change(self._record(self.head, [step], Chapter(self.head.depth + 1, False)), shown=1)

    def play(self, steps: Iterable[Step], shown: int) -> Change:
        """Steps that are already worked out become one chapter, which is seen up to step `shown`."""
        return self._change(self._record(self.head, steps, Chapter(self.head.depth + 1, True)), shown)

    def what_if(self, runner: Runner, real_head: int) -> Change:
        """A new line from the step in view."""
        start, is_under_way = self.view, self.is_under_way
        position = self.position.with_dice(self._what_if_dice(real_head))
        text = "What if? Change anything. The real game stays as it is."
        first = Step("what-if", text, position, focus=start.step.get("focus") if is_under_way else None)
        chapter = Chapter(
            start.chapter if is_under_way and start.parent is not None else start.depth + 1, is_under_way
        )
        nodes = self._record_with(start, self._and_the_rest(runner, [first]), chapter, undo=None)
        asks_again = start.bookmark and nodes[-1].step["text"] == start.step["text"]
        return self._change(nodes, len(nodes) if asks_again and not any(it.rolled for it in nodes) else 1)

    def _what_if_dice(self, real_head: int) -> Dice:
        """They fall as the real ones have fallen since the step in view."""
        history, dice = self.history, self.position.dice
        if dice.real_until is not None:
            return dice
        undone, since = history.since_parting(self.cursor.view, real_head)
        if any(node.rolled is None and node.throws_dice for node in since):
            return dice.repeating_until(history.position(real_head).dice)
        shown = [result for node in since for result in node.rolled or ()]
        shown += (history.node(real_head).bookmark or {}).get("typed", ())
        return dice.repeating(shown[sum(len(node.rolled or ()) for node in undone) :])

    def run(self, runner: Runner, call: Call, correcting: bool = False) -> Change:
        if find_procedure(self.ruleset, call.procedure).is_stepped:
            return self._begin(runner, call)
        return self.edit(runner, runner.run(self.position, call), correcting)

    def _begin(self, runner: Runner, call: Call) -> Change:
        """A turn always follows the real game, wherever the view is."""
        if self.is_mid_turn:
            raise Refusal("Step to the end of what is under way first.")
        position = self.history.position(self.cursor.head)
        events = self._with_rules_of(runner, position).run(position, self._unfinished(self.head) or call)
        return self._change(self._record(self.head, events, Chapter(self.head.depth + 1, True)), shown=1)

    def edit(self, runner: Runner, made: Iterable[Step | Pause], correcting: bool) -> Change:
        """Changes the viewed position. The rest of a turn in progress is worked out again."""
        self._confirm(correcting)
        if self.view.bookmark and not self.is_under_way:
            raise Refusal("Answer the open question first, or undo what asked it.")
        events = list(made)
        if self.is_under_way and isinstance(first := events[0], Step):
            events[0] = replace(first, facts={**first.facts, "ruling": True})
        chapter = Chapter(self.view.chapter if self.is_under_way else self.view.depth + 1, self.is_under_way)
        return self._change(
            self._record(self.view, self._and_the_rest(runner, events), chapter), shown=len(events)
        )

    def answer(self, runner: Runner, reply: Reply, correcting: bool = False) -> Change:
        if self.view.bookmark is None:
            raise Refusal("No question is open.")
        self._confirm(correcting)
        bookmark, shown = self.history.bookmark(self.view), 1
        if self._is_still_asked(bookmark):
            events = runner.resume(bookmark.answered(reply))
        else:
            events = self._asked_afresh(runner, bookmark)
        if not runner.is_stepped(bookmark):
            edit = list(events)
            events, shown = self._and_the_rest(runner, edit), len(edit)
        chapter = Chapter(self.view.chapter, self.view.is_stepped)
        return self._change(self._record(self.view, events, chapter), shown)

    def _is_still_asked(self, bookmark: Bookmark) -> bool:
        """An earlier release may have stored the question. Its answer must not go to another one."""
        try:
            now = Runner(self.ruleset, answering(())).activate(bookmark).then
        except (Refusal, ActivationFailed):
            return False
        return (
            isinstance(now, Pause)
            and now.bookmark.steps_seen == bookmark.steps_seen
            and _gist(write_step(now.as_step()), now.position) == _gist(self.view.step, self.position)
        )

    def _asked_afresh(self, runner: Runner, bookmark: Bookmark) -> Iterator[Step | Pause]:
        """A turn carries on from what has been played, as after a ruling. A player's action starts again."""
        text = (
            "Hexplain has changed since that was asked, so the answer was not used. It is worked out again."
        )
        yield Step("outdated", text, self.position, focus=self.view.step.get("focus"))
        if runner.is_stepped(bookmark) and (call := self._unfinished(self.view)):
            yield from runner.run(self.position, call)
        else:
            yield from runner.resume(Bookmark(bookmark.start, bookmark.call))

    def rethink(self, runner: Runner) -> Change:
        """Works out the provisional steps again, for a runner that answers other questions than the last."""
        # A fall is announced after the blow that caused it, and working on from that blow would leave it out.
        provisional = self._line[self.head.depth - self.view.chapter + 1 :]
        *_, last = self.head, *takewhile(lambda node: node.step["kind"] == "remove", provisional)
        if last.bookmark or (call := self._unfinished(last)) is None:
            return Change(self.cursor, redo=self.undone)
        chapter = Chapter(last.chapter if last.is_stepped else last.depth + 1, True)
        position = self.history.position(last.id)
        events = self._with_rules_of(runner, position).run(position, call)
        nodes = self._record_with(last, events, chapter, last.undo)
        return Change(replace(self.cursor, tip=nodes[-1].id), nodes)

    def _and_the_rest(self, runner: Runner, edit: list[Step | Pause]) -> Iterator[Step | Pause]:
        yield from edit
        if isinstance(last := edit[-1], Step):
            runner = self._with_rules_of(runner, last.position)
            if call := unfinished_call(runner.ruleset, last.position):
                yield from runner.run(last.position, call)

    def _confirm(self, correcting: bool) -> None:
        if self.cursor.view != self.cursor.head and not correcting:
            raise LookingBack(
                "You are looking at an earlier step. A change here replaces what came after it."
            )

    def _record(self, parent: Node, events: Iterable[Step | Pause], chapter: Chapter) -> tuple[Node, ...]:
        return self._record_with(parent, events, chapter, replace(self.cursor, view=self.cursor.head))

    def _record_with(
        self, parent: Node, events: Iterable[Step | Pause], chapter: Chapter, undo: Cursor | None
    ) -> tuple[Node, ...]:
        return tuple(map(self.on_step, self.history.record(parent, events, self.node_count, chapter, undo)))

    @staticmethod
    def _change(nodes: tuple[Node, ...], shown: int) -> Change:
        head = nodes[shown - 1].id
        return Change(Cursor(head, head, nodes[-1].id), nodes)


def _gist(question: Json, position: AnyPosition) -> tuple[object, ...]:
    options = [option["value"] for option in question["question"]["options"]]
    return question["text"], options, [(unit.id, unit.at, unit.hp) for unit in position.units]
