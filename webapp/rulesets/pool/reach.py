"""E13: walking, range and sight."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from webapp.engine.terrain import STANDARD_TERRAIN, with_hidden
from webapp.hexes.board import Board
from webapp.hexes.ground import Ground
from webapp.hexes.search import CLOSED, NO_ROUTE, Reach
from webapp.rulesets.pool.model import Battle, Fighter

TERRAIN = {
    symbol: replace(kind, cost=1, cover=0, blocks_sight=False) for symbol, kind in STANDARD_TERRAIN.items()
}
"""Terrain decides only who may enter, and the board's key should say no more."""


@lru_cache(maxsize=16)
def _level_ground(board: Board, flying: bool) -> Ground:
    return Ground(board, {key: 1 if kind.admits(flying) else CLOSED for key, kind in board.legend.items()})


@lru_cache(maxsize=128)
def _counts_from(ground: Ground, place: int, most: int) -> Mapping[int, int]:
    return ground.reach(place, most).spent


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


@dataclass(frozen=True)
class Actor:
    """A unit in a position, with what it can walk to, see and hit."""

    battle: Battle
    unit: Fighter

    @cached_property
    def ground(self) -> Ground:
        return _level_ground(with_hidden(self.battle.board, self.battle.hidden), self.unit.flying)

    @cached_property
    def blocked(self) -> frozenset[int]:
        return frozenset(self.battle.by_hex) - {self.unit.at}

    @cached_property
    def foes(self) -> list[Fighter]:
        """Those that can be targeted."""
        return [foe for foe in self.battle.foes_of(self.unit) if foe.is_targetable]

    @cached_property
    def _sight(self) -> tuple[list[int], set[tuple[int, int]]]:
        return _sight_lines(self.battle.board, tuple(tile.hexes for tile in self.battle.tiles))

    def walk(self, steps: int = NO_ROUTE) -> Reach:
        return self.ground.reach(self.unit.at, steps, self.blocked)

    def range_to(self, foe: Fighter, start: int, most: int = NO_ROUTE) -> int:
        """Through units, and round what this unit cannot enter. Either end may be such a hex."""
        counts = _counts_from(self.ground, foe.at, most)
        if start in counts:
            return counts[start]
        return min(
            (counts[near] + 1 for near in self.ground.links[start] if near in counts), default=NO_ROUTE
        )

    def sees(self, start: int, end: int) -> bool:
        tile_of, pairs = self._sight
        return (tile_of[start], tile_of[end]) in pairs

    def has_in_range(self, foe: Fighter, start: int) -> bool:
        span = self.unit.range
        is_near = self.battle.distance(start, foe.at) <= span.most
        return is_near and span.holds(self.range_to(foe, start, span.most))

    def can_target(self, foe: Fighter, start: int) -> bool:
        return self.has_in_range(foe, start) and self.sees(start, foe.at)

    def targets_from(self, start: int) -> list[Fighter]:
        return [foe for foe in self.foes if self.can_target(foe, start)]

    @cached_property
    def targets(self) -> list[Fighter]:
        return self.targets_from(self.unit.at)

    def overlooked(self) -> tuple[str, ...]:
        """A sentence on each foe that a condition shields."""
        whys = (foe.why_not("cannot-be-targeted") for foe in self.battle.foes_of(self.unit))
        return tuple(f"{why}." for why in whys if why)

    def vantage_points(self, walk: Reach) -> list[int]:
        """The hexes of `walk` from which it would have a target."""
        most = self.unit.range.most
        horizon = max(walk.spent.values()) + most
        return sorted(
            {
                place
                for foe in self.foes
                if self.battle.distance(self.unit.at, foe.at) <= horizon
                for place in _counts_from(self.ground, foe.at, most)
                if place in walk.spent and self.can_target(foe, place)
            }
        )

    def in_range_and_sight(self) -> list[int]:
        counts = _counts_from(self.ground, self.unit.at, self.unit.range.most)
        return [
            at for at, far in counts.items() if self.unit.range.holds(far) and self.sees(self.unit.at, at)
        ]

    def appeal(self, foe: Fighter) -> int:
        """Its priority goes for the least."""
        return foe.hp if self.unit.priority == "weakest" else -foe.hp
