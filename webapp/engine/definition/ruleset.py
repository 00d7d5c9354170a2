"""All that the rest of Hexplain knows about a ruleset."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, NamedTuple

from webapp.engine.decisions.questions import Topic
from webapp.engine.decisions.rules import Rulebook
from webapp.engine.decisions.steps import Flow
from webapp.engine.definition.editing import Editing
from webapp.engine.definition.geometry import Geometry
from webapp.engine.display.art import GLYPHS, Glyph
from webapp.engine.display.pieces import ALONE, Marker, Token
from webapp.engine.display.stances import shared_stances
from webapp.engine.display.styling import styled
from webapp.engine.display.views import Display
from webapp.engine.display.widgets import Action
from webapp.engine.model.checks import unit_faults
from webapp.engine.model.errors import Fault
from webapp.engine.model.fields import Answer, Side
from webapp.engine.model.position import AnyPosition, P, number_namesakes
from webapp.engine.model.terrain import STANDARD_TERRAIN, Landscape, with_hidden
from webapp.hexes.board import Board, Terrain

Parameter = tuple[str, Literal["unit", "hex", "number", "word"] | tuple[str, ...]]
"""A name for messages, and a type or the words that it may be."""

UNIT: Parameter = ("UNIT", "unit")
HEX: Parameter = ("HEX", "hex")
AMOUNT: Parameter = ("AMOUNT", "number")


def one_of(*words: str) -> Parameter:
    return "|".join(words), words


@dataclass(frozen=True)
class Procedure(Generic[P]):
    parameters: tuple[Parameter, ...]
    run: Callable[..., Flow[P]]
    """Takes the position, then one parsed argument for each parameter."""
    is_stepped: bool = False
    """Whether a table steps through it, as through a turn, or sees its whole result at once."""


@dataclass
class Activation(Generic[P]):
    flow: Flow[P]
    actor: str | None = None
    """Whose turn it is. Skipping adds the actor to `turn.done`, as the flow does when that turn is over."""
    actor_label: str = ""
    heeds_stun: bool = True
    """False for what happens even to an actor that skips its turn."""


class Participant(NamedTuple):
    """Whoever has a place in the turn order: a unit, a base or a card."""

    id: str
    label: str
    note: str = ""
    """Shown beside it while the turn has nothing to say of it."""
    is_idle: bool = False
    """It will not act as things stand, and `note` says why."""


@dataclass
class ActingGroup:
    title: str
    members: Sequence[Participant]
    note: str = ""

    @classmethod
    def of(cls, title: str, units: Iterable[Any], note: str = "") -> "ActingGroup":
        return cls(title, [Participant(unit.id, unit.label) for unit in units], note)


def labels_in(groups: Iterable[ActingGroup]) -> dict[str, str]:
    """Of each member, by id and in order."""
    return {one.id: one.label for group in groups for one in group.members}


@dataclass(frozen=True)
class Result:
    """How a battle has ended. It is announced, and stops nobody from playing on."""

    winner: Side
    text: str


def last_side_standing(position: AnyPosition, has_enemies_left: bool) -> Result | None:
    """A side that never had a unit has not lost, so an empty board is no victory."""
    fallen = {unit.side for unit in position.fallen}
    if not position.players:
        return (
            Result("enemy", "The players have lost: the whole party has fallen.")
            if "player" in fallen
            else None
        )
    is_won = "enemy" in fallen and not has_enemies_left
    return Result("player", "The players have won: no enemy is left.") if is_won else None


@dataclass(frozen=True, kw_only=True)
class UnitHooks(Generic[P]):
    """What the corrections that every ruleset has need to know about its units."""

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
    for_players_of: str = ""
    """The games, or the kind of game, that it is modelled on. Its card in the lobby says so."""
    position_type: type[P]
    landscape_type: type[Landscape] = Landscape
    """A subclass, where its terrain has keys of its own."""
    terrain: Mapping[str, Terrain] = field(default_factory=lambda: STANDARD_TERRAIN)
    rules: Rulebook = field(default_factory=Rulebook)
    faults: Callable[[P], Iterable[Fault]] = unit_faults
    set_up: Callable[[P], P] = lambda position: replace(position, units=(*number_namesakes(position.units),))
    """Fills in what a scenario file may leave out. Doing so twice changes nothing more."""
    roll_results: Callable[[P], Sequence[Answer]] | None = None
    """All that its dice and draws can give, for `check` to hold `rolls` to. The file opens either way."""
    acting_groups: Callable[[P], Sequence[ActingGroup]]
    """Everyone who takes an enemy turn, in order."""
    turn_takers: Callable[[P], Sequence[str]] | None = None
    """Their ids in any order, where those are much quicker to find than the groups."""
    begin_turn: Callable[[P], P]
    next_activation: Callable[[P], Activation[P] | None]
    """What `position.turn` says comes next, or None when the turn is over."""
    end_round: Callable[[P], tuple[P, str]] = lambda position: (position, "")
    """What ends with a round, however it comes to end. Any words replace the usual sentence."""
    procedures: Mapping[str, Procedure[P]] = field(default_factory=dict)
    unfinished: Callable[[P], str | None] = lambda _position: None
    """Names the stepped procedure, other than a turn, that is under way. Calling it carries on."""
    next_action: Callable[[P], Action | None] = lambda _position: None
    """What the primary button does in place of an enemy turn, such as "Deploy". A disabled one says what is
    being waited for. If its procedure is called `play`, the page's Enemy turn runs that too."""
    result: Callable[[P], Result | None] | None = None
    """By default a side wins when the other has nobody left to take a turn."""
    unit_hooks: UnitHooks[P] = field(default_factory=UnitHooks)
    geometry: Geometry[P] = field(default_factory=Geometry)
    editing: Editing[P] = field(default_factory=Editing)
    asks: tuple[Topic, ...] = ()
    display: Display[P]

    @property
    def glyphs(self) -> Mapping[str, Glyph]:
        return {**GLYPHS, **self.display.glyphs}

    def participants(self, position: P) -> dict[str, str]:
        return labels_in(self.acting_groups(position))

    def actors(self, position: P) -> Collection[str]:
        """The participants' ids."""
        return (self.turn_takers or self.participants)(position)

    def group_of(self, position: P, actor: str) -> ActingGroup | None:
        groups = self.acting_groups(position)
        return next((group for group in groups if any(one.id == actor for one in group.members)), None)

    def result_of(self, position: P) -> Result | None:
        if self.result:
            return self.result(position)
        return last_side_standing(position, bool(position.enemies or self.acting_groups(position)))

    def tokens(self, position: P) -> list[Token]:
        """Ready to draw."""
        return styled(position, self.display.tokens(position), self.display.markers(position))

    def markers(self, position: P) -> list[Marker]:
        """Ready to draw."""
        markers = self.display.markers(position)
        stances = shared_stances(self.display.tokens(position) if markers else (), markers)
        return [replace(marker, stance=stances.get(marker.id, ALONE)) for marker in markers]

    def visible_board(self, position: P) -> Board:
        return with_hidden(position.board, frozenset(self.display.hidden_hexes(position)))


AnyRuleset = Ruleset[Any]
