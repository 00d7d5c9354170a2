"""Cheapest routes: where one move can go, and how far it is to some goals."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from webapp.hexes.floods import CLOSED, NO_ROUTE, Links, flood_from, spread
from webapp.hexes.graphs import connected

__all__ = ["CLOSED", "NO_ROUTE", "Field", "Links", "Reach", "Route"]


@dataclass(frozen=True)
class Route:
    path: tuple[int, ...]
    spent: tuple[int, ...]
    """The cost so far on each hex of the path."""
    also_via: tuple[int, ...]
    """Hexes off the path that lie on an equally cheap route."""

    @property
    def cost(self) -> int:
        return self.spent[-1]


class Reach:
    """Where one move can go. Entering one of `stops` ends the move; starting on one does not."""

    def __init__(
        self, links: Links, costs: Sequence[int], start: int, budget: int, stops: Collection[int] = ()
    ) -> None:
        self.start = start
        self._links, self._costs, self._stops = links, costs, stops
        reached, buckets = {start: 0}, defaultdict(list, {0: [start]})
        while buckets and min(buckets) < budget:
            spread(links, costs, reached, buckets, stops)
        self.spent = {place: cost for place, cost in reached.items() if cost <= budget}

    def _cheapest_ways_in(self, there: int) -> list[int]:
        start, spent, stops = self.start, self.spent, self._stops
        before = spent[there] - self._costs[there]
        ways = [here for here in self._links[there] if spent.get(here) == before] if there != start else []
        return [here for here in ways if here == start or here not in stops] if stops else ways

    def corridor(self, end: int) -> set[int]:
        """Every hex on a cheapest route to `end`."""
        return connected(end, self._cheapest_ways_in)

    def route(self, end: int) -> Route:
        """The cheapest route to `end` that takes the first hex in board order at each fork."""
        onward, waiting = {end: end}, [end]
        for there in waiting:
            for here in self._cheapest_ways_in(there):
                if here not in onward:
                    waiting.append(here)
                onward[here] = min(there, onward.get(here, there))
        path = [self.start]
        while path[-1] != end:
            path.append(onward[path[-1]])
        spent = tuple(map(self.spent.__getitem__, path))
        return Route(tuple(path), spent, tuple(sorted(onward.keys() - path)))


class Field:
    """The cost left from any hex to the nearest of some goals. Units with the same goals can share one."""

    def __init__(self, links: Links, costs: Sequence[int], goals: Collection[int]) -> None:
        self._goals = goals
        self._flood = flood_from(links, costs, {goal: costs[goal] for goal in goals if costs[goal]})

    def left(self, place: int) -> int:
        if place in self._goals:
            return 0
        flood = self._flood
        if flood.costs[place] == CLOSED:  # A unit can leave a hex that it could not enter.
            return min(map(flood.cost_to, flood.links[place]), default=NO_ROUTE)
        cost = flood.cost_to(place)
        return cost if cost == NO_ROUTE else cost - flood.costs[place]

    def next_hexes(self, place: int) -> list[int]:
        """The neighbours that begin a cheapest route from `place`, in board order."""
        left = self.left(place)
        if left in (0, NO_ROUTE):
            return []
        known_cost = self._flood.known_cost  # Whatever is cheaper than this hex has been reached.
        return [near for near in self._flood.links[place] if known_cost(near) == left]

    def onward(self, place: int) -> tuple[int, ...]:
        """One cheapest route from `place` to a goal, or just `place` if there is none."""
        path, left, flood = [place], self.left(place), self._flood
        while left not in (0, NO_ROUTE):
            for near in flood.links[path[-1]]:
                if flood.known_cost(near) == left:
                    path.append(near)
                    left -= flood.costs[near]
                    break
        return tuple(path)

    def corridor(self, place: int) -> set[int]:
        """Every hex on a cheapest route from `place` to a goal."""
        return connected(place, self.next_hexes)
