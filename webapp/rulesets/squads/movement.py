"""S17: where a unit can move, and the hexes that its foes threaten."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol, TypeVar

from webapp.engine.fields import Range
from webapp.engine.survey import over_terrain
from webapp.hexes.board import Board
from webapp.hexes.grid import Grid
from webapp.hexes.ground import Ground, ground_for
from webapp.hexes.search import Reach, Route
from webapp.rulesets.squads.model import Battle, Fighter


class _Placed(Protocol):
    @property
    def at(self) -> int: ...


T = TypeVar("T", bound=_Placed)

_LONG_RANGE = 8
"""Beyond it, listing all that a foe threatens is slower than testing the hexes that matter."""


@dataclass(frozen=True)
class Moves:
    reach: Reach
    stops: dict[int, int]
    """The cost of each hex on which the move may end, the unit's own included."""


def ground_of(battle: Battle, unit: Fighter) -> Ground:
    return ground_for(battle.board, unit.flying, unit.move)


@lru_cache(maxsize=8)
def _beside(board: Board, places: frozenset[int]) -> set[int]:
    return {near for place in places for near in board.links[place]}


def moves_of(battle: Battle, unit: Fighter) -> Moves:
    foes = battle.foe_hexes(unit)
    zone = _beside(battle.board, foes) if battle.options.zone_of_control else ()
    reach = ground_of(battle, unit).reach(unit.at, unit.move_now, foes, zone)
    held = battle.by_hex
    return Moves(reach, {to: cost for to, cost in reach.spent.items() if to == unit.at or to not in held})


def route_round_foes(battle: Battle, unit: Fighter | None, start: int, end: int) -> Route | None:
    """Over any number of turns, so zones of control do not count."""
    foes = battle.foe_hexes(unit) if unit else frozenset()
    return over_terrain(battle, unit, start, end, foes - {end})


def is_in_range(board: Board, start: int, span: Range, end: int) -> bool:
    """S18: an attack needs range alone, but a thin wall stops one between neighbours."""
    return span.holds(board.grid.distance(start, end)) and not board.has_wall(start, end)


@lru_cache(maxsize=4096)
def hexes_in_range(board: Board, centre: int, span: Range) -> frozenset[int]:
    """Those that can be attacked from `centre`, which are also those from which it can be attacked."""
    if span.most == 1:
        return frozenset(board.links[centre])
    grid = board.grid
    walled_off = set(grid.neighbours[centre]).difference(board.links[centre])
    too_near = grid.within(centre, span.least - 1) if span.least > 1 else [centre]
    return frozenset(grid.within(centre, span.most)).difference(too_near, walled_off)


def foe_hexes_in_range(battle: Battle, unit: Fighter) -> Collection[int]:
    foes = battle.foe_hexes(unit)
    if unit.range.most <= _LONG_RANGE:
        return foes & hexes_in_range(battle.board, unit.at, unit.range)
    return {at for at in foes if is_in_range(battle.board, unit.at, unit.range, at)}


def threat_area(battle: Battle, unit: Fighter) -> set[int]:
    """The threat area of those foes that could touch the unit's reach, with the unit off the board."""
    foes = with_distances(battle, unit.at, battle.foes_of(unit))
    near = [foe for foe, far in foes if far <= unit.move + foe.move + foe.range.most and foe.can_attack]
    battle = battle.lifted(unit) if near else battle
    return set[int]().union(*(_threatened_by(battle, foe, unit) for foe in near))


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


def with_distances(battle: Battle, start: int, others: Sequence[T]) -> Iterator[tuple[T, int]]:
    return zip(others, battle.board.grid.distances(start, [other.at for other in others]), strict=True)


def distance_to_players(battle: Battle, place: int) -> int:
    """S16: to the nearest. Players seldom move during a turn, so the answers are kept."""
    return _distance_to_any(battle.board.grid, place, battle.player_hexes)


@lru_cache(maxsize=8192)
def _distance_to_any(grid: Grid, place: int, hexes: frozenset[int]) -> int:
    return min(grid.distances(place, hexes), default=0)


def distance_to_nearest(battle: Battle, place: int, foes: Iterable[Fighter]) -> int:
    """0 if there are none, so that every hex ties."""
    return min(battle.board.grid.distances(place, [foe.at for foe in foes]), default=0)
