"""How far a unit is from a target, by the first of three measures that gives a route."""

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache, partial
from typing import NamedTuple

from webapp.engine import Criterion, Rule, Unit
from webapp.engine.model.fields import Range
from webapp.hexes.board import Board
from webapp.hexes.ground import Ground
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics.actor import Actor, hexes_in_range
from webapp.mechanics.targets import Target
from webapp.words import hexes, move_points


class Measure(IntEnum):
    ROUND_UNITS = 0
    THROUGH_UNITS = 1
    DISTANCE = 2
    PLAIN = 3
    """Distance, where a row asks for it."""


def in_words(measure: Measure, amount: int) -> str:
    return hexes(amount) if measure >= Measure.DISTANCE else move_points(amount)


def how_far(way: tuple[Measure, int]) -> str:
    caveat = ["", ", but units bar the way", ", with no route", ""][way[0]]
    return "cut off" if way[1] == NO_ROUTE else f"{in_words(*way)} away{caveat}"


class Approach(NamedTuple):
    target: Target
    measure: Measure
    left: Callable[[int], int]
    """How far it is from a hex."""
    onward: Callable[[int], tuple[int, ...]] = lambda _at: ()
    """The route from a hex."""


_areas_of = lru_cache(maxsize=256)(Ground.areas_of)


@lru_cache(maxsize=64)
def _areas_near_any(ground: Ground, board: Board, foes: frozenset[int], span: Range) -> frozenset[int]:
    return frozenset[int]().union(*(ground.areas_of(hexes_in_range(board, foe, span)) for foe in foes))


class Approaches:
    """One unit's, to any target."""

    stops_only_on_a_route = False

    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._areas = actor.ground.areas_of(actor.position.board.links[actor.unit.at])
        self._found: dict[int, Approach] = {}

    def to(self, target: Target) -> Approach:
        if target.at not in self._found:
            self._found[target.at] = self._search(target)
        return self._found[target.at]

    def length(self, target: Target) -> tuple[Measure, int]:
        way = self.to(target)
        return way.measure, way.left(self._actor.unit.at)

    def why_no_way(self, _target: Target) -> str | None:
        """The last measure always gives one."""
        return None

    def nearest(self, rule: Rule) -> Criterion[Target]:
        return Criterion(
            "nearest by route", rule, self.length, lambda way: f"is {how_far(way)}", self._at_best
        )

    def _search(self, target: Target) -> Approach:
        actor = self._actor
        position, start, ground = actor.position, actor.unit.at, actor.ground
        goals = actor.hexes_in_range(target.at) if isinstance(target, Unit) else frozenset({target.at})
        if start not in goals and self._areas.isdisjoint(_areas_of(ground, goals)):
            return Approach(target, Measure.DISTANCE, partial(position.board.grid.distance, target.at))
        round_units = ground.field(goals - (position.by_hex.keys() & goals - {start}), actor.blocked)
        if round_units.left(start) != NO_ROUTE:
            return Approach(target, Measure.ROUND_UNITS, round_units.left, round_units.onward)
        through = ground.field(goals)
        return Approach(target, Measure.THROUGH_UNITS, through.left, through.onward)

    def _at_best(self, targets: Sequence[Target]) -> Iterator[tuple[tuple[Measure, int], int]]:
        """No approach beats these, as a hex costs at least 1. The targets are all units, or all places."""
        unit, first = self._actor.unit, targets[0]
        places = [target.at for target in targets]
        distances = self._actor.position.board.grid.distances(unit.at, places)
        measure, slack = Measure.ROUND_UNITS, unit.range.most if isinstance(first, Unit) else 0
        if (
            isinstance(first, Unit)
            and self._is_cut_off()
            and min(distances) > slack
            and self._actor.position.foe_hexes(unit).issuperset(places)
        ):
            measure, slack = Measure.DISTANCE, 0
        for index in sorted(range(len(targets)), key=distances.__getitem__):
            yield (measure, distances[index] - slack), index

    def _is_cut_off(self) -> bool:
        position, unit = self._actor.position, self._actor.unit
        near_foes = _areas_near_any(self._actor.ground, position.board, position.foe_hexes(unit), unit.range)
        return self._areas.isdisjoint(near_foes)
