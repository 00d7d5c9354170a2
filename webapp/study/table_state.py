"""All that is going on at one table: the real game, its what-ifs, notes on steps, and a lesson's result."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Annotated, Literal

from pydantic import Field

from webapp.engine.decisions.questions import Topic
from webapp.engine.history.game import Change, Game
from webapp.engine.history.tree import Cursor, History, Node
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Json
from webapp.engine.turns.runner import Runner

MOST_WHAT_IFS = 6
MOST_NOTES = 300
HEXES_IN_A_NOTE = {"ping": (1,), "arrow": (2,), "note": (0, 1)}
REAL = 0
"""The real game's number among the lines. What-ifs count from 1."""
_STILL_HIDDEN = "something that is still hidden in the real game"


@dataclass(frozen=True)
class WhatIf:
    number: Annotated[int, Field(ge=1)]
    fork: int
    """The last step that it shares with the line that it left."""
    cursor: Cursor
    redo: tuple[Cursor, ...] = ()


@dataclass(frozen=True)
class Note:
    id: str
    node: int
    who: str
    kind: Literal["ping", "arrow", "note"]
    hexes: tuple[str, ...] = ()
    text: str = ""


@dataclass(frozen=True)
class Grade:
    """On a guess at a lesson's question."""

    asked_at: int
    shown_at: int
    is_right: bool | None
    """None if the answer was shown without a guess, or the guess could not be checked."""
    text: str
    why_not: Json | None = None


@dataclass(frozen=True)
class SavedState:
    cursor: Cursor = Cursor()  # noqa: RUF009
    """In the real game."""
    redo: tuple[Cursor, ...] = ()
    automatic: tuple[Topic, ...] = ("chance", "damage")
    """The topics of question that answer themselves."""
    what_ifs: tuple[WhatIf, ...] = ()
    line: int = REAL
    """The one that the table is looking at, and that commands change."""
    notes: tuple[Note, ...] = ()
    lesson: str = ""
    """The name of the built-in lesson that the table was started from."""
    verdict: Grade | None = None


@dataclass(frozen=True)
class TableState:
    history: History
    saved: SavedState
    node_count: int
    on_step: Callable[[Node], Node] = lambda node: node
    unsaved: tuple[Node, ...] = ()

    def __post_init__(self) -> None:
        # An earlier release let a what-if uncover anything, and a table may have been stored looking at it.
        if self.saved.line != REAL and self._gives_away(self.what_if(self.saved.line).cursor.tip):
            object.__setattr__(self, "saved", replace(self.saved, line=REAL))

    def _gives_away(self, last: int, history: History | None = None) -> bool:
        """Whether the line to `last` uncovers, off the real line, what the real game keeps hidden."""
        history, head = history or self.history, self.saved.cursor.head
        if not (secrets := history.secrets(head)):
            return False
        return any(history.uncovers(node, secrets) for node in history.since_parting(last, head)[0])

    @cached_property
    def game(self) -> Game:
        return self.game_of(self.saved.line)

    @property
    def lines(self) -> list[int]:
        """Those that may be looked at. The one in view comes first."""
        what_ifs = (one.number for one in self.saved.what_ifs if not self._gives_away(one.cursor.tip))
        return list(dict.fromkeys([self.saved.line, REAL, *what_ifs]))

    def what_if(self, number: int) -> WhatIf:
        if found := next((one for one in self.saved.what_ifs if one.number == number), None):
            return found
        raise Refusal(f"There is no what-if {number}.")

    def game_of(self, line: int) -> Game:
        if line == REAL:
            return Game(self.history, self.saved.cursor, self.node_count, self.saved.redo, self.on_step)
        what_if = self.what_if(line)
        if self._gives_away(what_if.cursor.tip):
            raise Refusal(f"What-if {line} shows {_STILL_HIDDEN}. It opens again once that is revealed.")
        redo = () if any(self._gives_away(cursor.tip) for cursor in what_if.redo) else what_if.redo
        return Game(self.history, what_if.cursor, self.node_count, redo, self.on_step)

    def seen_from(self, node_id: int | None) -> Game:
        """For looking around alone: the game from any step that has been shown, with nothing provisional."""
        if node_id is None:
            return self.game
        if not 0 <= node_id < self.node_count:
            raise Refusal("This table has no such step.")
        node, head = self.history.node(node_id), node_id
        lines = [self.game_of(line) for line in self.lines]
        if reached := next((it for it in lines if self.history.leads_to(node, it.cursor.head)), None):
            head = reached.cursor.head
        elif any(self.history.leads_to(node, it.cursor.tip) for it in lines):
            raise Refusal("The table has not come to that step yet.")
        elif self.history.position(node_id).real_until is not None:
            raise Refusal("That step was in a what-if, and can no longer be shown.")
        elif self._is_withheld(node_id, lines):
            raise Refusal("That step has been undone or replaced.")
        return Game(self.history, Cursor(head, node_id, head), self.node_count, (), self.on_step)

    def _is_withheld(self, abandoned: int, lines: list[Game]) -> bool:
        history = self.history
        dropped = min((history.since_parting(abandoned, line.cursor.head)[0] for line in lines), key=len)
        return (
            # A step that was worked out and dropped used the very dice that the game will throw next.
            any(node.throws_dice for node in dropped)
            or not history.secrets(self.saved.cursor.head) <= history.secrets(abandoned)
            or self._gives_away(abandoned)
        )

    def to_the_end(self, seen: Game) -> Game:
        """With the table's provisional steps too, as far as they give away no dice."""
        last = self.game.foreseeable.id if seen.cursor.head == self.game.cursor.head else seen.cursor.head
        return replace(seen, cursor=Cursor(last, seen.cursor.view, last))

    def with_saved(self, saved: SavedState) -> "TableState":
        return replace(self, saved=saved)

    def after(self, change: Change) -> "TableState":
        """With a change made to the line in view."""
        saved = self.saved
        if saved.line == REAL:
            return self._with_nodes(change, replace(saved, cursor=change.cursor, redo=change.redo))
        changed = replace(self.what_if(saved.line), cursor=change.cursor, redo=change.redo)
        if change.nodes and change.nodes[0].depth <= self.history.node(changed.fork).depth + 1:
            raise Refusal("That step is from before this what-if began. Start another what-if from it.")
        what_ifs = tuple(changed if one.number == saved.line else one for one in saved.what_ifs)
        return self._with_nodes(change, replace(saved, what_ifs=what_ifs))

    def _with_nodes(self, change: Change, saved: SavedState) -> "TableState":
        history, node_count = self.history.with_unsaved(change.nodes), self.node_count + len(change.nodes)
        if saved.line != REAL and self._gives_away(change.cursor.tip, history):
            raise Refusal(f"That would uncover {_STILL_HIDDEN}, and a what-if may not.")
        return TableState(history, saved, node_count, self.on_step, (*self.unsaved, *change.nodes))

    def with_what_if(self, runner: Runner, node_id: int | None) -> "TableState":
        if len(what_ifs := self.saved.what_ifs) >= MOST_WHAT_IFS:
            raise Refusal(f"A table keeps up to {MOST_WHAT_IFS} what-ifs. Discard one first.")
        game = self.seen_from(node_id)
        change, taken = game.what_if(runner, self.saved.cursor.head), {one.number for one in what_ifs}
        new = WhatIf(next(n for n in count(1) if n not in taken), game.cursor.view, change.cursor)
        return self._with_nodes(change, replace(self.saved, what_ifs=(*what_ifs, new), line=new.number))

    def switched_to(self, line: int) -> "TableState":
        self.game_of(line)
        return self.with_saved(replace(self.saved, line=line))

    def without_what_if(self, number: int) -> "TableState":
        gone, saved = self.what_if(number), self.saved
        what_ifs = tuple(one for one in saved.what_ifs if one != gone)
        return self.with_saved(
            replace(saved, what_ifs=what_ifs, line=REAL if saved.line == number else saved.line)
        )

    def with_note(self, note: Note) -> "TableState":
        """Each person's ping replaces their last one on that step."""
        if note.kind == "note" and not note.text:
            raise Refusal("Write something in the note first.")
        grid = self.seen_from(note.node).position.board.grid
        try:
            note = replace(note, hexes=tuple(grid.name(grid.parse(name)) for name in note.hexes))
        except ValueError as error:
            raise Refusal(f"{error}.") from None
        if len(note.hexes) not in HEXES_IN_A_NOTE[note.kind] or len(set(note.hexes)) < len(note.hexes):
            raise Refusal("A ping is on one hex, an arrow joins two, and a note is on one or none.")
        old_ping = (note.node, note.who, "ping") if note.kind == "ping" else None
        kept = [one for one in self.saved.notes if (one.node, one.who, one.kind) != old_ping]
        if len(kept) >= MOST_NOTES:
            raise Refusal(f"A table keeps up to {MOST_NOTES} notes, pings and arrows. Remove some first.")
        return self.with_saved(replace(self.saved, notes=(*kept, note)))

    def notes_on(self, node_id: int) -> list[Note]:
        return [note for note in self.saved.notes if note.node == node_id]
