"""S17: where a unit can move, and the hexes that its foes threaten."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from webapp.engine.fields import Range
from webapp.engine.survey import over_terrain
from webapp.hexes.board import Board
from webapp.hexes.grid import Grid
from webapp.hexes.ground import Ground, ground_for
from webapp.hexes.search import Reach, Route
from webapp.rulesets.squads.model import Battle, Fighter

_LONG_RANGE = 8
"""Beyond it, listing all that a foe threatens is slower than testing the hexes that matter."""


@dataclass(frozen=True)
class Moves:
    reach: Reach
    stops: dict[int, int]
    """The cost of each hex on which the move may end, the unit's own included."""


def ground_of(battle: Battle, unit: Fighter) -> Ground:
    return ground_for(battle.board, unit.flying, unit.move)


def moves_of(battle: Battle, unit: Fighter) -> Moves:
    foes = frozenset(foe.at for foe in battle.foes_of(unit))
    zone = (
        {near for foe in foes for near in battle.board.links[foe]} if battle.options.zone_of_control else ()
    )
    reach = ground_of(battle, unit).reach(unit.at, unit.move_now, foes, zone)
    held = battle.by_hex
    return Moves(reach, {to: cost for to, cost in reach.spent.items() if to == unit.at or to not in held})


def route_round_foes(battle: Battle, unit: Fighter | None, start: int, end: int) -> Route | None:
    """Over any number of turns, so zones of control do not count."""
    foes = frozenset(foe.at for foe in battle.foes_of(unit)) if unit else frozenset()
    return over_terrain(battle, unit, start, end, foes - {end})


def is_in_range(board: Board, start: int, span: Range, end: int) -> bool:
    """S18: an attack needs range alone, but a thin wall stops one between neighbours."""
    return span.holds(board.grid.distance(start, end)) and not board.has_wall(start, end)


@lru_cache(maxsize=4096)
def hexes_in_range(board: Board, centre: int, span: Range) -> frozenset[int]:
    """Those that can be attacked from `centre`, which are also those from which it can be attacked."""
    around = board.grid.within(centre, span.most)
    return frozenset(place for place in around if is_in_range(board, centre, span, place))


def threat_area(battle: Battle, unit: Fighter) -> set[int]:
    """The threat area of those foes that could touch the unit's reach, with the unit off the board."""
    battle = battle.without_unit(unit)
    threat: set[int] = set()
    for foe in battle.foes_of(unit):
        if foe.can_attack and battle.distance(unit.at, foe.at) <= unit.move + foe.move + foe.range.most:
            threat |= _threatened_by(battle, foe, unit)
    return threat


def _threatened_by(battle: Battle, foe: Fighter, unit: Fighter) -> set[int]:
    if foe.range.most <= _LONG_RANGE:
        return attackable_by(battle, foe)
    board, stops = battle.board, moves_of(battle, foe).stops
    around = board.grid.within(unit.at, unit.move)
    return {place for place in around if any(is_in_range(board, stop, foe.range, place) for stop in stops)}


def attackable_by(battle: Battle, unit: Fighter) -> set[int]:
    """In its next turn, from wherever it can move to."""
    stops = moves_of(battle, unit).stops if unit.can_attack else ()
    return set[int]().union(*(hexes_in_range(battle.board, stop, unit.range) for stop in stops))


def distance_to_players(battle: Battle, place: int) -> int:
    """S16: to the nearest. Players seldom move during a turn, so the answers are kept."""
    return _distance_to_any(battle.board.grid, place, battle.player_hexes)


@lru_cache(maxsize=8192)
def _distance_to_any(grid: Grid, place: int, hexes: frozenset[int]) -> int:
    return min((grid.distance(place, other) for other in hexes), default=0)


def distance_to_nearest(battle: Battle, place: int, foes: Iterable[Fighter]) -> int:
    """0 if there are none, so that every hex ties."""
    return min((battle.distance(place, foe.at) for foe in foes), default=0)
