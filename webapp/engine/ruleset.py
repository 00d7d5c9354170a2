"""All that the rest of Hexplain knows about a ruleset."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal

from webapp.engine.art import GLYPHS, Glyph
from webapp.engine.display import Display, Token, with_distinct_initials
from webapp.engine.editing import Editing
from webapp.engine.errors import Fault
from webapp.engine.fields import Answer
from webapp.engine.questions import Topic
from webapp.engine.steps import Flow, P
from webapp.engine.survey import Survey
from webapp.engine.terrain import STANDARD_TERRAIN, with_hidden
from webapp.hexes.board import Board, Terrain

Parameter = tuple[str, Literal["unit", "hex", "number", "word"]]
"""A name for messages, and a type."""

UNIT: Parameter = ("UNIT", "unit")
HEX: Parameter = ("HEX", "hex")


@dataclass(frozen=True)
class Procedure(Generic[P]):
    parameters: tuple[Parameter, ...]
    run: Callable[..., Flow[P]]
    """Takes the position, then one parsed argument for each parameter."""
    is_stepped: bool = False
    """Whether a table steps through it, as through a turn, or sees its whole result at once."""


@dataclass(frozen=True)
class Activation(Generic[P]):
    flow: Flow[P]
    actor: str | None = None
    """Whose turn it is. Skipping adds the actor to `turn.done`, as the flow does when that turn is over."""
    actor_label: str = ""


@dataclass(frozen=True, kw_only=True)
class Pieces(Generic[P]):
    """What the corrections that every ruleset has need to know about its units."""

    reach: Callable[[P, Any], Mapping[int, int]] = lambda _position, _unit: {}
    """Where a unit may go in one move, and the cost of each hex."""
    add: Callable[[P, Any], P] = lambda position, unit: position.with_unit(unit)
    """Takes a copy of a unit on the board, and drops what the two cannot share."""
    restore: Callable[[P, Any], P] | None = None
    """Takes a fallen unit with its new hex, where that needs more than `add` does."""
    remove: Callable[[P, Any], P] = lambda position, unit: position.without_unit(unit)
    carry_over: Callable[[P, P], P] = lambda fresh, _last: fresh
    """Brings settings from the last battle into the next, which already has the party."""


@dataclass(frozen=True, kw_only=True)
class Ruleset(Generic[P]):
    title: str
    summary: str = ""
    """A few words that tell a newcomer whether it suits their game."""
    position_type: type[P]
    terrain: Mapping[str, Terrain] = field(default_factory=lambda: STANDARD_TERRAIN)
    faults: Callable[[P], Iterable[Fault]]
    set_up: Callable[[P], P]
    """Fills in what a scenario file may leave out. Doing so twice changes nothing more."""
    roll_results: Callable[[P], Sequence[Answer]] | None = None
    """All that its dice and draws can give, for `check` to hold `rolls` to. The file opens either way."""
    begin_turn: Callable[[P], P]
    next_activation: Callable[[P], Activation[P] | None]
    """What `position.turn` says comes next, or None when the turn is over."""
    procedures: Mapping[str, Procedure[P]] = field(default_factory=dict)
    unfinished: Callable[[P], str | None] = lambda _position: None
    """Names the stepped procedure, other than a turn, that is under way. Calling it carries on."""
    pieces: Pieces[P] = field(default_factory=Pieces)
    survey: Survey[P] = Survey(threat=lambda _position, _unit: ())  # noqa: RUF009
    editing: Editing[P] = field(default_factory=Editing)
    asks: tuple[Topic, ...] = ()
    display: Display[P]

    @property
    def glyphs(self) -> Mapping[str, Glyph]:
        return {**GLYPHS, **self.display.glyphs}

    def tokens(self, position: P) -> list[Token]:
        return with_distinct_initials(self.display.tokens(position))

    def visible_board(self, position: P) -> Board:
        return with_hidden(position.board, frozenset(self.display.hidden_hexes(position)))


AnyRuleset = Ruleset[Any]
