"""What the overlays and the ruler need from a ruleset. The defaults follow the rules that all share."""

from collections.abc import Callable, Collection, Container, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from webapp.engine.display import marks
from webapp.engine.display.marks import Mark
from webapp.engine.model.position import AnyPosition, P, Unit
from webapp.hexes.board import Wall
from webapp.hexes.ground import NOWHERE, ground_for
from webapp.hexes.search import NO_ROUTE, Route
from webapp.hexes.sight import obstructions
from webapp.words import listing, terrain_on


@dataclass(frozen=True)
class Sightline:
    blocked_by: str
    """Empty if it is clear. Otherwise words like "the rock on G4"."""
    marks: tuple[Mark, ...]


def centre_to_centre(
    position: AnyPosition, start: int, end: int, blockers: Container[int | None] = ()
) -> Sightline:
    found = obstructions(position.board, start, end, blockers)
    drawn = (marks.wall(*one) if isinstance(one, tuple) else marks.outline([one], "blocker") for one in found)
    line = marks.line((start, end), "blocked" if found else "sight")
    return Sightline(listing([_name(position, one) for one in found]), (*drawn, line) if start != end else ())


def _name(position: AnyPosition, obstruction: int | Wall) -> str:
    if isinstance(obstruction, tuple):
        return f"the wall between {listing([position.hex_name(place) for place in obstruction])}"
    if (unit := position.by_hex.get(obstruction)) and not position.board.terrain(obstruction).blocks_sight:
        return f"{unit.label} on {position.hex_name(obstruction)}"
    return terrain_on(position.board, obstruction)


def over_terrain(
    position: AnyPosition, unit: Unit | None, start: int, end: int, blocked: frozenset[int] = NOWHERE
) -> Route | None:
    """The cheapest route, in which units count only if their hexes are `blocked`."""
    ground = ground_for(position.board, unit is not None and unit.flying, NO_ROUTE)
    reach = ground.reach(start, NO_ROUTE, blocked)
    return reach.route(end) if end in reach.spent else None


@dataclass(frozen=True, kw_only=True)
class Geometry(Generic[P]):
    reach: Callable[[P, Any], Mapping[int, int]] = lambda _position, _unit: {}
    """Where a unit may go in one move, and the cost of each hex."""
    threat: Callable[[P, Any], Collection[int]] = lambda _position, _unit: ()
    """The hexes that a unit of either side could attack in its next turn, its move included."""
    distance: Callable[[P, int, int], int | None] = lambda position, start, end: position.distance(start, end)
    """As range is counted. None if there is no way round."""
    route: Callable[[P, Any, int, int], Route | None] = over_terrain
    """However many turns it takes. It is given the unit that stands on the first hex, or None."""
    sight: Callable[[P, int, int], Sightline] = centre_to_centre
    wake_zone: Callable[[P, str], Collection[int]] | None = None
    """For the id of anyone in the turn order: where a foe would wake it or be spotted by it."""
