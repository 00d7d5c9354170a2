"""How far a unit is from a target, by the first of three measures that gives a route."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from webapp.engine.fields import Range
from webapp.engine.words import hexes, move_points
from webapp.hexes.board import Board
from webapp.hexes.ground import Ground
from webapp.hexes.search import NO_ROUTE, Field
from webapp.rulesets.squads.model import Battle, Fighter
from webapp.rulesets.squads.movement import ground_of, hexes_in_range
from webapp.rulesets.squads.targets import Target


class Measure(IntEnum):
    ROUND_UNITS = 0
    THROUGH_UNITS = 1
    DISTANCE = 2


def in_words(measure: Measure, amount: int) -> str:
    return hexes(amount) if measure == Measure.DISTANCE else move_points(amount)


def how_far(way: tuple[Measure, int]) -> str:
    caveat = ["", ", but units bar the way", ", with no route"][way[0]]
    return f"{in_words(*way)} away{caveat}"


@dataclass(frozen=True)
class Approach:
    battle: Battle
    target: Target
    measure: Measure
    field: Field | None

    def left(self, place: int) -> int:
        return self.field.left(place) if self.field else self.battle.distance(place, self.target.at)

    def onward(self, place: int) -> tuple[int, ...]:
        return self.field.onward(place) if self.field else (place,)


_areas_of = lru_cache(maxsize=512)(Ground.areas_of)


@lru_cache(maxsize=64)
def _areas_near_any(ground: Ground, board: Board, foes: frozenset[int], span: Range) -> frozenset[int]:
    return frozenset[int]().union(*(ground.areas_of(hexes_in_range(board, foe, span)) for foe in foes))


class Approaches:
    """One unit's, to any target."""

    def __init__(self, battle: Battle, unit: Fighter) -> None:
        self._battle, self._unit, self._ground = battle, unit, ground_of(battle, unit)
        self._areas = self._ground.areas_of(battle.board.links[unit.at])
        self._found: dict[int, Approach] = {}

    def to(self, target: Target) -> Approach:
        if target.at not in self._found:
            self._found[target.at] = self._search(target)
        return self._found[target.at]

    def length(self, target: Target) -> tuple[Measure, int]:
        way = self.to(target)
        return way.measure, way.left(self._unit.at)

    def _search(self, target: Target) -> Approach:
        battle, unit, ground = self._battle, self._unit, self._ground
        is_unit = isinstance(target, Fighter)
        goals = hexes_in_range(battle.board, target.at, unit.range) if is_unit else frozenset({target.at})
        if unit.at not in goals and self._areas.isdisjoint(_areas_of(ground, goals)):
            return Approach(battle, target, Measure.DISTANCE, None)
        free = goals - (battle.by_hex.keys() & goals - {unit.at})
        round_units = ground.field(free, battle.foe_hexes(unit))
        if round_units.left(unit.at) != NO_ROUTE:
            return Approach(battle, target, Measure.ROUND_UNITS, round_units)
        return Approach(battle, target, Measure.THROUGH_UNITS, ground.field(goals))

    def at_best(self, targets: Sequence[Target]) -> Iterator[tuple[tuple[Measure, int], int]]:
        """No approach beats these, as a hex costs at least 1. The targets are all foes, or all places."""
        battle, unit = self._battle, self._unit
        distances = battle.board.grid.distances(unit.at, [target.at for target in targets])
        slack = unit.range.most if isinstance(targets[0], Fighter) else 0
        measure = Measure.ROUND_UNITS
        if slack and min(distances) > slack and self._is_cut_off():
            measure, slack = Measure.DISTANCE, 0
        for index in sorted(range(len(targets)), key=distances.__getitem__):
            yield (measure, distances[index] - slack), index

    def _is_cut_off(self) -> bool:
        battle, unit = self._battle, self._unit
        return self._areas.isdisjoint(
            _areas_near_any(self._ground, battle.board, battle.foe_hexes(unit), unit.range)
        )
