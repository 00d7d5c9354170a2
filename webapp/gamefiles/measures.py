"""The ways in which a row can measure how far off a target is."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from typing import Any

from webapp.engine import Unit
from webapp.gamefiles.actor import GameActor
from webapp.hexes.floods import Flood, SparseFlood, flood_from
from webapp.hexes.ground import NOWHERE, Ground
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import Target
from webapp.mechanics.approach import Approach, Approaches, Measure

MEASURES = {
    "route": "The cheapest way to attack it round foes, or else through all units, or else by distance.",
    "walk": "Round every unit, friend or foe.",
    "detour": "Round every unit, and round each hex next to a foe other than the target.",
    "terrain": "Over the terrain alone, as if no unit were there.",
    "distance": "The plain count of hexes.",
}
MEASURE_WORDS = {
    "route": "",
    "walk": " round other units",
    "detour": " that keeps clear of other foes",
    "terrain": " over the terrain",
    "distance": " as the crow flies",
}
_NO_WAY = {
    "walk": "It has no way to {} that is free of other units",
    "detour": "It has no way to {} that keeps clear of other units",
    "terrain": "The terrain leaves it no way to {}",
}


@lru_cache(maxsize=96)
def _flood(ground: Ground, origin: int, closed: frozenset[int]) -> Flood | SparseFlood:
    # A flood counts from 1, as 0 is its mark for a closed hex.
    return flood_from(ground.links, ground.costs_without(closed), {origin: 1})


def _closed(actor: GameActor, by: str, target_hex: int | None, gone: frozenset[int]) -> frozenset[int]:
    if by == "terrain":
        return NOWHERE
    position = actor.position
    closed = position.by_hex.keys() - gone
    if by == "detour":
        closed.update(
            *(position.board.links[at] for at in position.foe_hexes(actor.unit) - gone - {target_hex})
        )
    return frozenset(closed - {actor.unit.at})


def flood(
    actor: GameActor, origin: int, by: str, target_hex: int | None = None, gone: Collection[int] = ()
) -> Callable[[int], int]:
    """The least cost from an origin, which is free, to any hex.

    Units on the `gone` hexes are imagined away.
    """
    key = (by, target_hex if by == "detour" else None, frozenset(gone))
    cost_to = _flood(actor.ground, origin, actor.remembered(key, lambda: _closed(actor, *key))).cost_to
    return lambda at: NO_ROUTE if (counted := cost_to(at)) == NO_ROUTE else counted - 1


def goal_hexes(actor: GameActor, target: Target) -> Collection[int]:
    """Those with a foe in range, those beside a friend, or a place's own."""
    if not isinstance(target, Unit):
        return (target.at,)
    is_foe = target.side != actor.unit.side
    return actor.hexes_in_range(target.at) if is_foe else actor.position.board.links[target.at]


def cost(actor: GameActor, target: Target, by: str, gone: Collection[int] = ()) -> int:
    if by == "distance":
        return actor.position.distance(actor.unit.at, target.at)
    if by == "route":
        return actor.remembered("route", lambda: Approaches(actor)).length(target)[1]
    if actor.unit.at in (goals := goal_hexes(actor, target)):
        return 0
    if actor.ground.areas_of(actor.position.board.links[actor.unit.at]).isdisjoint(
        actor.ground.areas_of(goals)
    ):
        return NO_ROUTE  # Searching would flood all of its own area to learn that.
    return min(map(flood(actor, actor.unit.at, by, target.at, gone), goals), default=NO_ROUTE)


def finite(amount: int) -> Any:
    return math.inf if amount == NO_ROUTE else amount


class Flooded(Approaches):
    """A goal hex scores 0, and any other what it costs to come there from the target's own hex."""

    stops_only_on_a_route = True

    def __init__(self, actor: GameActor, by: str, needs_route: bool = False) -> None:
        self._own, self._by, self._needs_route = actor, by, needs_route

    def why_no_way(self, target: Target) -> str | None:
        is_cut_off = self.length(target)[1] == NO_ROUTE
        if is_cut_off or (self._needs_route and self.to(target).left(self._own.unit.at) == NO_ROUTE):
            return _NO_WAY[self._by].format(target.label)
        return None

    @property
    def _measure(self) -> Measure:
        return Measure.PLAIN if self._by == "distance" else Measure.ROUND_UNITS

    def to(self, target: Target) -> Approach:
        actor = self._own
        if self._by == "distance":
            return Approach(target, Measure.PLAIN, lambda at: actor.position.distance(at, target.at))
        goals, from_target = goal_hexes(actor, target), flood(actor, target.at, self._by, target.at)
        return Approach(target, self._measure, lambda at: 0 if at in goals else from_target(at))

    def length(self, target: Target) -> tuple[Measure, int]:
        actor = self._own
        return self._measure, actor.remembered((self._by, target.id), lambda: cost(actor, target, self._by))

    def _at_best(self, targets: Sequence[Target]) -> Iterator[tuple[tuple[Measure, int], int]]:
        unit = self._own.unit
        distances = self._own.position.board.grid.distances(unit.at, [target.at for target in targets])
        slack = 0 if self._by == "distance" else unit.range.most
        for index in sorted(range(len(targets)), key=distances.__getitem__):
            yield (self._measure, distances[index] - slack), index
