"""All that the rest of Hexplain knows about a ruleset."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal

from webapp.engine.display import Details, Group, Marker, Token
from webapp.engine.errors import Fault
from webapp.engine.fields import Json
from webapp.engine.steps import Flow, P
from webapp.engine.terrain import STANDARD_TERRAIN
from webapp.hexes.board import Terrain

Parameter = Literal["unit", "target", "hex"]


@dataclass(frozen=True)
class Procedure(Generic[P]):
    parameters: tuple[Parameter, ...]
    run: Callable[..., Flow[P]]
    """Takes the position, then a unit or a hex for each parameter."""


@dataclass(frozen=True)
class Activation(Generic[P]):
    flow: Flow[P]
    actor: str | None = None
    """Whose turn it is. Skipping adds the actor to `turn.done`, as the flow does when that turn is over."""
    actor_label: str = ""


@dataclass(frozen=True, kw_only=True)
class Display(Generic[P]):
    tokens: Callable[[P], Sequence[Token]]
    markers: Callable[[P], Sequence[Marker]]
    turn_order: Callable[[P, str | None], Sequence[Group]]
    """Takes the id of whoever is acting."""
    details: Callable[[P, str, Sequence[Json] | None], Details | None]
    """Takes the selected id, and the rows that it last read in this turn."""


@dataclass(frozen=True, kw_only=True)
class Ruleset(Generic[P]):
    title: str
    position_type: type[P]
    terrain: Mapping[str, Terrain] = field(default_factory=lambda: STANDARD_TERRAIN)
    faults: Callable[[P], Iterable[Fault]]
    set_up: Callable[[P], P]
    """Fills in what a scenario file may leave out. Doing so twice changes nothing more."""
    begin_turn: Callable[[P], P]
    next_activation: Callable[[P], Activation[P] | None]
    """What `position.turn` says comes next, or None when the turn is over."""
    procedures: Mapping[str, Procedure[P]] = field(default_factory=dict)
    display: Display[P]


AnyRuleset = Ruleset[Any]
