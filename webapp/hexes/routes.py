"""All the equally good routes between two hexes, when some hexes are worse to enter than others."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from webapp.hexes.graphs import connected
from webapp.hexes.search import NO_ROUTE, Links, Route

Stop = tuple[int, int]
"""A hex, and the cost of getting there. Two equally good routes may reach one hex at different costs."""


@dataclass(frozen=True)
class TiedRoutes:
    start: Stop
    end: Stop
    before: Mapping[Stop, Sequence[Stop]]
    """For each stop on any of the routes, those from which it is entered."""
    penalty: int

    @property
    def hexes(self) -> set[int]:
        return {place for place, _ in self.before}

    def through(self, via: int) -> "TiedRoutes":
        """Those that pass a hex."""
        before = {
            stop: self.before[stop]
            for waypoint in self.before
            if waypoint[0] == via
            for stop in connected(waypoint, self.before.__getitem__)
        }
        passed = {stop for stop in before if stop[0] == via}
        for stop in sorted(self.before.keys() - before.keys(), key=lambda stop: stop[1]):
            if entered_from := [one for one in self.before[stop] if one in passed]:
                before[stop] = entered_from
                passed.add(stop)
        return replace(self, before=before)

    def route(self) -> Route:
        """The one that takes the first hex in board order at each fork."""
        ordered, stops = sorted(self.before), [self.start]
        while stops[-1] != self.end:
            stops.append(next(stop for stop in ordered if stops[-1] in self.before[stop]))
        path, spent = zip(*stops, strict=True)
        return Route(path, spent, tuple(sorted(self.hexes.difference(path))))


def tied_routes(
    links: Links, costs: Sequence[int], start: int, end: int, budget: int, penalty: Callable[[int], int]
) -> TiedRoutes | None:
    """Of the routes within budget, those whose hexes add up to the least penalty, then the cheapest."""
    arrivals: defaultdict[int, dict[int, int]] = defaultdict(dict, {0: {start: 0}})
    kept: dict[Stop, int] = {}
    least: dict[int, int] = {}
    while arrivals and least.get(end) != 0:
        spent = min(arrivals)
        for place, suffered in arrivals.pop(spent).items():
            if suffered < least.get(place, NO_ROUTE):  # Otherwise a cheaper way here is at least as good.
                least[place] = kept[place, spent] = suffered
                for near in links[place]:
                    if costs[near] and spent + costs[near] <= budget:
                        later = arrivals[spent + costs[near]]
                        later[near] = min(later.get(near, NO_ROUTE), suffered + penalty(near))
    if end not in least:
        return None

    def entered_from(stop: Stop) -> list[Stop]:
        place, spent = stop
        earlier = ((near, spent - costs[place]) for near in links[place])
        return [one for one in earlier if spent and kept.get(one) == kept[stop] - penalty(place)]

    last = max(stop for stop in kept if stop[0] == end)
    return TiedRoutes(
        (start, 0), last, {stop: entered_from(stop) for stop in connected(last, entered_from)}, least[end]
    )
