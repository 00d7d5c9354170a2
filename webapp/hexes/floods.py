"""Bucket-queue searches from some starts, which go only as far as they are asked to.

A cost belongs to the hex entered, not to the step, so the first route to touch a hex is a cheapest one.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Container, Mapping, Sequence
from functools import lru_cache

from webapp.hexes.grid import SMALL_BOARD

Links = Sequence[Sequence[int]]
Buckets = defaultdict[int, list[int]]
"""The hexes to spread from, by their cost."""

KnownCost = Callable[[int], int | None]

CLOSED = 0
"""The cost of a hex that cannot be entered."""
NO_ROUTE = 1 << 29
_WIDE = 0.08
"""The share of a large board past which a search is taken to its end."""


class Flood:
    """Over a list the size of the board, which is the quickest to search."""

    def __init__(
        self, links: Links, costs: Sequence[int], starts: Mapping[int, int], buckets: Buckets
    ) -> None:
        self.links, self.costs = links, costs
        self.marks = _unreached(bytes(costs)).copy()
        """For each hex: the cost of reaching it, or until then what it costs to enter, below zero."""
        self.buckets = buckets
        for place, cost in starts.items():
            self.marks[place] = cost
        self.known_cost: KnownCost = self.marks.__getitem__

    def spread(self) -> int:
        """From the cheapest hexes that are waiting, whose cost it returns."""
        links, marks, buckets = self.links, self.marks, self.buckets
        for place in buckets.pop(spent := min(buckets)):
            for near in links[place]:
                if marks[near] < 0:
                    marks[near] = total = spent - marks[near]
                    buckets[total].append(near)
        return spent

    def cost_to(self, place: int) -> int:
        while (mark := self.marks[place]) < 0 and self.buckets:
            self.spread()
        return mark if mark > 0 else NO_ROUTE


def spread(
    links: Links, costs: Sequence[int], reached: dict[int, int], buckets: Buckets, stops: Container[int] = ()
) -> None:
    """As `Flood.spread`, over a dictionary. One of `stops` is reached, but not spread from."""
    for place in buckets.pop(spent := min(buckets)):
        for near in links[place]:
            if near not in reached and costs[near]:
                reached[near] = total = spent + costs[near]
                if near not in stops:
                    buckets[total].append(near)


class SparseFlood:
    """On a large board such a list costs more to make and to keep than most searches do.

    This starts in a dictionary. If it grows wide it is finished over a list, and kept as an array.
    """

    def __init__(
        self, links: Links, costs: Sequence[int], starts: Mapping[int, int], buckets: Buckets
    ) -> None:
        self.links, self.costs = links, costs
        self._reached, self._buckets = dict(starts), buckets
        self.known_cost: KnownCost = self._reached.get

    def _finish(self) -> None:
        whole = Flood(self.links, self.costs, self._reached, self._buckets)
        while whole.buckets:
            dearest = whole.spread()
        self._reached = {}
        self.known_cost = array("h" if dearest < 1 << 15 else "i", whole.marks).__getitem__

    def cost_to(self, place: int) -> int:
        while self._buckets and place not in self._reached:
            if len(self._reached) < _WIDE * len(self.costs):
                spread(self.links, self.costs, self._reached, self._buckets)
            else:
                self._finish()
        cost = self.known_cost(place)
        return cost if cost and cost > 0 else NO_ROUTE


@lru_cache(maxsize=8)
def _unreached(costs: bytes) -> list[int]:
    """What each hex costs to enter, below zero."""
    return [-cost for cost in costs]


def flood_from(links: Links, costs: Sequence[int], starts: Mapping[int, int]) -> Flood | SparseFlood:
    """Its `known_cost` searches no further, and is None or at most 0 for a hex that it has not reached."""
    buckets: Buckets = defaultdict(list)
    for place, cost in starts.items():
        buckets[cost].append(place)
    return (Flood if len(costs) <= SMALL_BOARD else SparseFlood)(links, costs, starts, buckets)
