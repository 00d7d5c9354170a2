"""E13: walking, range and sight. A hidden hex is closed and out of sight, whatever it holds."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

from webapp.engine import Explanation, Rule, Sightline, marks, terrain
from webapp.hexes.board import Board
from webapp.hexes.caches import board_cache
from webapp.hexes.ground import Ground
from webapp.hexes.search import CLOSED, NO_ROUTE, Reach, Route
from webapp.mechanics import Actor, filters, first_failure
from webapp.rulesets.pool.model import Battle, Fighter, rules
from webapp.words import hexes

TERRAIN = {
    key: replace(it, cost=1, cover=0, blocks_sight=False) for key, it in terrain.STANDARD_TERRAIN.items()
}
"""Terrain decides only who may enter, and the board's key should say no more."""


@board_cache(small=16, large=4)
def _level_ground(board: Board, flying: bool) -> Ground:
    return Ground(board, {key: 1 if kind.admits(flying) else CLOSED for key, kind in board.legend.items()})


@board_cache(small=16, large=4)
def _other_range_ground(board: Board, flying: bool) -> Ground | None:
    """As the other kind of mover would count range, and through thin walls. None if that is alike."""
    if board.walls or any(board.legend[symbol].enter == "fliers" for symbol in set(board.symbols)):
        return _level_ground(replace(board, walls=frozenset()), not flying)
    return None


@lru_cache(maxsize=128)
def _counts_from(ground: Ground, place: int, most: int) -> Mapping[int, int]:
    return ground.reach(place, most).spent


@lru_cache(maxsize=8)
def _walk(ground: Ground, start: int, steps: int, blocked: frozenset[int]) -> Reach:
    """Other readings of the rules take the same walk."""
    return ground.reach(start, steps, blocked)


@lru_cache(maxsize=16)
def _sight_lines(board: Board, tiles: tuple[tuple[int, ...], ...]) -> tuple[list[int], set[tuple[int, int]]]:
    """Each hex's tile, and the pairs of tiles that see each other. Hexes on no tile make one more."""
    tile_of = [0] * board.grid.size
    for number, places in enumerate(tiles, 1):
        for place in places:
            tile_of[place] = number
    pairs = {(number, number) for number in range(len(tiles) + 1)}
    for place in (place for places in tiles for place in places if board.exists(place)):
        for near in filter(board.exists, board.grid.neighbours[place]):
            pairs |= {(tile_of[place], tile_of[near]), (tile_of[near], tile_of[place])}
    return tile_of, pairs


def _tile_name(battle: Battle, at: int) -> str:
    return next((tile.name for tile in battle.tiles if at in tile.hexes), "the ground outside the tiles")


@dataclass(frozen=True)
class PoolActor(Actor):
    position: Battle
    unit: Fighter
    range_ground: Ground | None = None
    sees_off_tile: bool | None = None
    """These two try out another reading of E13. See `defaults_behind`."""

    @classmethod
    def on(cls, battle: Battle, at: int, unit: Fighter | None = None) -> Self:
        """With no unit, it measures as a walker would."""
        return cls(battle, unit or Fighter(side="player", at=at))

    def ground_within(self, _dearest: int) -> Ground:
        return _level_ground(terrain.with_hidden(self.position.board, self.position.hidden), self.unit.flying)

    @cached_property
    def blocked(self) -> frozenset[int]:
        return frozenset(self.position.by_hex) - {self.unit.at}

    def walk(self, steps: int) -> Reach:
        return _walk(self.ground, self.unit.at, steps, self.blocked)

    @cached_property
    def whole_walk(self) -> Reach:
        return self.walk(NO_ROUTE)

    def why_no_route(self, at: int) -> Explanation | None:
        if at in self.whole_walk.spent:
            return None
        battle, unit, rule = self.position, self.unit, rules.RANGE_AND_SIGHT
        closed = first_failure(at, [filters.enterable(battle, unit, rule), filters.vacant(battle, rule)])
        text = f"{unit.label} has no route to {battle.hex_name(at)}: terrain, walls or units close every way."
        return closed or Explanation(text, rule)

    def counts_from(self, centre: int, most: int) -> Mapping[int, int]:
        return _counts_from(self.range_ground or self.ground, centre, most)

    def range_between(self, start: int, end: int, most: int = NO_ROUTE) -> int:
        """Through units, and round hexes between that it cannot enter. Calls for one `end` share a search."""
        if start in (counts := self.counts_from(end, most)):
            return counts[start]
        beside = (self.range_ground or self.ground).links[start]
        return min((counts[near] + 1 for near in beside if near in counts), default=NO_ROUTE)

    def gap(self, start: int, foe: Fighter) -> tuple[bool, int]:
        """Whether range finds no way round, and then the range or else the plain distance."""
        counted = self.range_between(start, foe.at)
        return (True, self.position.distance(start, foe.at)) if counted == NO_ROUTE else (False, counted)

    def is_in_range(self, start: int, end: int) -> bool:
        span = self.unit.range
        is_near = self.position.distance(start, end) <= span.most
        return is_near and span.holds(self.range_between(start, end, span.most))

    @cached_property
    def _sight(self) -> tuple[list[int], set[tuple[int, int]]]:
        return _sight_lines(self.position.board, tuple(tile.hexes for tile in self.position.tiles))

    def sees(self, start: int, end: int) -> bool:
        tile_of, pairs = self._sight
        if self.sees_off_tile is not None and not (tile_of[start] and tile_of[end]):
            return self.sees_off_tile
        return (tile_of[start], tile_of[end]) in pairs

    def can_hit(self, start: int, end: int) -> bool:
        return self.is_in_range(start, end) and self.sees(start, end)

    def why_cannot_hit(self, start: int, end: int, label: str) -> str:
        battle, unit, far = self.position, self.unit, self.range_between(start, end)
        if self.is_in_range(start, end):
            tiles = f"{_tile_name(battle, end)} does not touch {_tile_name(battle, start)}"
            return f"{label} is in range of {battle.hex_name(start)}, but out of sight: {tiles}."
        origin = unit.label if start == unit.at else battle.hex_name(start)
        if far == NO_ROUTE:
            return f"{label} is cut off from {origin}: range finds no way round."
        way = " by the way round" if far > battle.distance(start, end) else ""
        return f"{label} is {hexes(far)} from {origin}{way}, and the range of {unit.label} is {unit.range}."

    def hexes_in_range(self, centre: int) -> frozenset[int]:
        return frozenset(self._covered_from(centre, set()))

    def attackable(self) -> set[int]:
        found = set[int]()
        for stop in self.stops if self.unit.can_attack and self.unit.at not in self.position.hidden else ():
            found.update(self._covered_from(stop, found))
        return found

    def _covered_from(self, centre: int, known: set[int]) -> list[int]:
        board = self.position.board
        near = set(board.grid.within(centre, self.unit.range.most)) - known - self.position.hidden
        return [at for at in near if board.terrain(at).admits(True) and self.can_hit(at, centre)]

    @property
    def foes(self) -> list[Fighter]:
        """Those that can be targeted."""
        return self.position.targets_of(self.unit)

    def foes_near(self, start: int, steps: int = 0) -> list[Fighter]:
        """All that could be in range after so many steps."""
        return self.position.within(start, steps + self.unit.range.most, self.foes)

    def targets_from(self, start: int) -> list[Fighter]:
        return [foe for foe in self.foes_near(start) if self.can_hit(start, foe.at)]

    @cached_property
    def targets(self) -> list[Fighter]:
        return self.targets_from(self.unit.at)

    def priority_of(self, foe: Fighter) -> int:
        """It goes for the least."""
        return foe.hp if self.unit.priority == "weakest" else -foe.hp

    def _other_readings(self) -> Iterator[tuple[Rule, "PoolActor"]]:
        battle, unit = self.position, self.unit
        if ground := _other_range_ground(terrain.with_hidden(battle.board, battle.hidden), unit.flying):
            yield rules.IMPASSABLE, replace(self, range_ground=ground)
        if battle.tiles:
            yield from ((rules.OFF_TILE, replace(self, sees_off_tile=sees)) for sees in (True, False))
        if marked := [one for one in (unit, *battle.foes_of(unit)) if one.conditions]:
            for one in marked:
                battle = battle.with_unit(replace(one, conditions=()))
            yield rules.CONDITIONS, PoolActor(battle, battle.by_id[unit.id])

    def defaults_behind(self, outcome: Callable[["PoolActor"], object]) -> list[Rule]:
        """A house default decided an outcome if reading the printed rule another way would change it."""
        others = list(self._other_readings())
        real = outcome(self) if others else None
        return list(dict.fromkeys(rule for rule, other in others if outcome(other) != real))

    def credited(self, explanation: Explanation, outcome: Callable[["PoolActor"], object]) -> Explanation:
        return replace(explanation, rule=next(iter(self.defaults_behind(outcome)), explanation.rule))


def _distance(battle: Battle, start: int, end: int) -> int | None:
    if not battle.hidden.isdisjoint((start, end)):
        return None
    counted = PoolActor.on(battle, start, battle.by_hex.get(start)).range_between(end, start)
    return None if counted == NO_ROUTE else counted


def _route(battle: Battle, unit: Fighter | None, start: int, end: int) -> Route | None:
    return PoolActor.on(battle, start, unit).route_to(end) if battle.hidden.isdisjoint((start, end)) else None


def _sightline(battle: Battle, start: int, end: int) -> Sightline:
    blocked_by = ""
    if not battle.hidden.isdisjoint((start, end)):
        blocked_by = "a hidden tile"
    elif not PoolActor.on(battle, start).sees(start, end):
        tiles = f"{_tile_name(battle, start)} and {_tile_name(battle, end)}"
        blocked_by = f"the gap between {tiles}, which do not touch"
    line = marks.line((start, end), "blocked" if blocked_by else "sight")
    return Sightline(blocked_by, (line,) if start != end else ())


GEOMETRY = PoolActor.geometry(distance=_distance, route=_route, sight=_sightline)
