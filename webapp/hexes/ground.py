"""A board as one kind of mover finds it, with the searches that such movers can share."""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache

from webapp.hexes.board import Board, Terrain
from webapp.hexes.caches import board_cache
from webapp.hexes.graphs import connected
from webapp.hexes.search import CLOSED, Field, Reach

_CACHED_HEXES = 2_400_000
"""Bounds the memory of one ground's fields, which take 2 to 8 bytes a hex on a large board."""

NOWHERE: frozenset[int] = frozenset()


class Ground:
    def __init__(self, board: Board, cost_by_symbol: dict[str, int]) -> None:
        self.links = board.links
        self.costs = bytes(map(cost_by_symbol.__getitem__, board.symbols))
        self.costs_without = lru_cache(maxsize=8)(self._close)
        self._fields = lru_cache(maxsize=min(256, _CACHED_HEXES // len(self.costs)))(self._search)

    def _close(self, blocked: frozenset[int]) -> Sequence[int]:
        costs = bytearray(self.costs)
        for place in blocked:
            costs[place] = CLOSED
        return bytes(costs)

    def _search(self, goals: frozenset[int], blocked: frozenset[int]) -> Field:
        return Field(self.links, self.costs_without(blocked), goals)

    def field(self, goals: frozenset[int], blocked: frozenset[int] = NOWHERE) -> Field:
        return self._fields(goals, blocked)

    def reach(
        self, start: int, budget: int, blocked: frozenset[int] = NOWHERE, stops: Collection[int] = ()
    ) -> Reach:
        return Reach(self.links, self.costs_without(blocked), start, budget, stops)

    @cached_property
    def _areas(self) -> list[int]:
        """A number for each connected area, and 0 for closed hexes."""
        areas, costs = [0] * len(self.costs), self.costs
        for first, cost in enumerate(costs):
            if cost and not areas[first]:
                for place in connected(first, lambda at: filter(costs.__getitem__, self.links[at])):
                    areas[place] = first + 1
        return areas

    def areas_of(self, places: Collection[int]) -> frozenset[int]:
        """Comparing areas saves searching a whole one to learn that no route leads out of it."""
        return frozenset(map(self._areas.__getitem__, places)) - {0}


@board_cache(small=64, large=16)
def ground_for(board: Board, flying: bool, dearest: int) -> Ground:
    """The ground for a mover that cannot pay more than `dearest` for one hex."""
    costs = tuple((symbol, _cost(terrain, flying, dearest)) for symbol, terrain in board.legend.items())
    return _shared_ground(board, costs)


def _cost(terrain: Terrain, flying: bool, dearest: int) -> int:
    cost = 1 if flying else terrain.cost
    return cost if terrain.admits(flying) and cost <= dearest else CLOSED


@board_cache(small=32, large=8)
def _shared_ground(board: Board, costs: tuple[tuple[str, int], ...]) -> Ground:
    return Ground(board, dict(costs))
