"""E13: walking, range and sight."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from webapp.engine import Explanation, Rule
from webapp.engine.model.terrain import STANDARD_TERRAIN, with_hidden
from webapp.hexes.board import Board
from webapp.hexes.ground import Ground
from webapp.hexes.search import CLOSED, NO_ROUTE, Reach
from webapp.mechanics import Filter, first_failure, passing
from webapp.rulesets.pool.model import Battle, Fighter, rules
from webapp.words import hexes

TERRAIN = {
    symbol: replace(kind, cost=1, cover=0, blocks_sight=False) for symbol, kind in STANDARD_TERRAIN.items()
}
"""Terrain decides only who may enter, and the board's key should say no more."""

TARGETABLE: Filter[Fighter] = Filter(
    rules.CONDITIONS, lambda foe: foe.is_targetable, lambda foe: f"{foe.why_unable('cannot-be-targeted')}."
)


@lru_cache(maxsize=16)
def _level_ground(board: Board, flying: bool) -> Ground:
    return Ground(board, {key: 1 if kind.admits(flying) else CLOSED for key, kind in board.legend.items()})


@lru_cache(maxsize=16)
def _other_range_ground(board: Board, flying: bool) -> Ground | None:
    """As the other kind of mover would count range, and through thin walls. None if that is alike."""
    if board.walls or any(board.legend[symbol].enter == "fliers" for symbol in set(board.symbols)):
        return _level_ground(replace(board, walls=frozenset()), not flying)
    return None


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


def tile_name(battle: Battle, at: int) -> str:
    return next((tile.name for tile in battle.tiles if at in tile.hexes), "the ground outside the tiles")


@dataclass(frozen=True)
class Actor:
    """A unit in a position, with what it can walk to, see and hit."""

    battle: Battle
    unit: Fighter
    counts_over: Ground | None = None
    sees_off_tile: bool | None = None
    """These two try out another reading of E13. See `defaults_behind`."""

    @cached_property
    def ground(self) -> Ground:
        return _level_ground(with_hidden(self.battle.board, self.battle.hidden), self.unit.flying)

    @cached_property
    def _range_ground(self) -> Ground:
        return self.counts_over or self.ground

    def _other_readings(self) -> Iterator[tuple[Rule, "Actor"]]:
        battle, unit = self.battle, self.unit
        if ground := _other_range_ground(with_hidden(battle.board, battle.hidden), unit.flying):
            yield rules.IMPASSABLE, replace(self, counts_over=ground)
        if battle.tiles:
            yield from ((rules.OFF_TILE, replace(self, sees_off_tile=sees)) for sees in (True, False))
        if marked := [one for one in (unit, *battle.foes_of(unit)) if one.conditions]:
            for one in marked:
                battle = battle.with_unit(replace(one, conditions=()))
            yield rules.CONDITIONS, Actor(battle, battle.by_id[unit.id])

    def defaults_behind(self, outcome: Callable[["Actor"], object]) -> list[Rule]:
        """A house default decided an outcome if reading the printed rule another way would change it."""
        others = list(self._other_readings())
        real = outcome(self) if others else None
        return list(dict.fromkeys(rule for rule, other in others if outcome(other) != real))

    def credited(self, explanation: Explanation, outcome: Callable[["Actor"], object]) -> Explanation:
        return replace(explanation, rule=next(iter(self.defaults_behind(outcome)), explanation.rule))

    @cached_property
    def blocked(self) -> frozenset[int]:
        return frozenset(self.battle.by_hex) - {self.unit.at}

    @cached_property
    def foes(self) -> list[Fighter]:
        """Those that can be targeted."""
        return passing(self.battle.foes_of(self.unit), [TARGETABLE])

    @cached_property
    def _sight(self) -> tuple[list[int], set[tuple[int, int]]]:
        return _sight_lines(self.battle.board, tuple(tile.hexes for tile in self.battle.tiles))

    def walk(self, steps: int = NO_ROUTE) -> Reach:
        return self.ground.reach(self.unit.at, steps, self.blocked)

    @cached_property
    def whole_walk(self) -> Reach:
        return self.walk()

    def range_to(self, foe: Fighter, start: int) -> int:
        return self.range_between(foe.at, start)

    def range_between(self, origin: int, start: int, most: int = NO_ROUTE) -> int:
        """Through units, and round what this unit cannot enter. Either end may be such a hex."""
        counts = _counts_from(self._range_ground, origin, most)
        if start in counts:
            return counts[start]
        return min(
            (counts[near] + 1 for near in self._range_ground.links[start] if near in counts), default=NO_ROUTE
        )

    def sees(self, start: int, end: int) -> bool:
        tile_of, pairs = self._sight
        if self.sees_off_tile is not None and not (tile_of[start] and tile_of[end]):
            return self.sees_off_tile
        return (tile_of[start], tile_of[end]) in pairs

    def spans(self, origin: int, other: int) -> bool:
        """Whether they are in range of each other. Calls with the same `origin` share a search."""
        span = self.unit.range
        is_near = self.battle.distance(origin, other) <= span.most
        return is_near and span.holds(self.range_between(origin, other, span.most))

    def covers(self, origin: int, other: int) -> bool:
        return all(filter_.admits((self, origin, other)) for filter_ in _SHOT_FILTERS)

    def can_target(self, foe: Fighter, start: int) -> bool:
        return self.covers(foe.at, start)

    def why_no_shot(self, foe: Fighter, start: int) -> Explanation | None:
        barred = first_failure((self, foe.at, start), _SHOT_FILTERS)
        return barred and self.credited(barred, lambda actor: actor.can_target(foe, start))

    def targets_from(self, start: int) -> list[Fighter]:
        return [foe for foe in self.foes if self.can_target(foe, start)]

    @cached_property
    def targets(self) -> list[Fighter]:
        return self.targets_from(self.unit.at)

    def overlooked(self) -> tuple[str, ...]:
        """A sentence on each foe that a condition shields."""
        whys = (foe.why_unable("cannot-be-targeted") for foe in self.battle.foes_of(self.unit))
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
                for place in _counts_from(self._range_ground, foe.at, most)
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


_Shot = tuple[Actor, int, int]
"""The attacker, its target's hex, and the hex that it would attack from."""


def _why_out_of_range(shot: _Shot) -> str:
    actor, end, start = shot
    battle, unit, far = actor.battle, actor.unit, actor.range_between(end, start)
    foe, origin = battle.by_hex[end].label, unit.label if start == unit.at else battle.hex_name(start)
    if far == NO_ROUTE:
        return f"{foe} is cut off from {origin}: range finds no way round."
    way = " by the way round" if far > battle.distance(start, end) else ""
    return f"{foe} is {hexes(far)} from {origin}{way}, and the range of {unit.label} is {unit.range}."


def _why_unseen(shot: _Shot) -> str:
    actor, end, start = shot
    battle = actor.battle
    tiles = f"{tile_name(battle, end)} does not touch {tile_name(battle, start)}"
    return f"{battle.by_hex[end].label} is in range of {battle.hex_name(start)}, but out of sight: {tiles}."


_SHOT_FILTERS: tuple[Filter[_Shot], ...] = (
    Filter(rules.RANGE_AND_SIGHT, lambda shot: Actor.spans(*shot), _why_out_of_range),
    Filter(rules.RANGE_AND_SIGHT, lambda shot: Actor.sees(*shot), _why_unseen),
)
