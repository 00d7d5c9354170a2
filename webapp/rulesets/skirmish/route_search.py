"""K13 and K15: the searches for Least Path and Best Path."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import add

from webapp.engine import Criterion, pick_best
from webapp.hexes.routes import TiedRoutes, tied_routes
from webapp.hexes.search import CLOSED, NO_ROUTE, Links, Route
from webapp.mechanics import criteria
from webapp.rulesets.skirmish.actor import SkirmishActor
from webapp.rulesets.skirmish.model import rules
from webapp.words import count, move_points


@dataclass(frozen=True)
class RouteSearch:
    actor: SkirmishActor
    to: int
    by_air: bool
    budget: int
    via: int | None = None
    """A hex that the routes must pass. They then run over two copies of the board, joined only there."""

    def cover(self, place: int) -> int:
        board = self.actor.position.board
        return board.terrain(place % board.grid.size).cover

    def exposed(self, route: Route) -> list[int]:
        return [place for place in route.path[1:] if not self.cover(place)]

    def tests(self, best: bool) -> list[Criterion[Route]]:
        """They pick among the routes that the searches find, and say why any other route lost."""
        rule = rules.MOST_COVER if best else rules.LEAST_PATH
        exposure: Criterion[Route] = criteria.least(
            "fewest exposed hexes",
            rule,
            lambda route: len(self.exposed(route)),
            lambda many: f"enters {count(many, 'hex', 'hexes')} with no cover",
        )
        weakest: Criterion[Route] = criteria.most(
            "best worst cover",
            rule,
            lambda route: min(filter(None, map(self.cover, route.path[1:])), default=NO_ROUTE),
            lambda cover: (
                "enters no weak cover" if cover == NO_ROUTE else f"has cover {cover} at its weakest"
            ),
        )
        cheapest: Criterion[Route] = criteria.least(
            "cheapest", rule, lambda route: route.cost, lambda cost: f"costs {move_points(cost)}"
        )
        return [exposure, weakest, cheapest] if best else [cheapest]

    @cached_property
    def _links(self) -> Links:
        links, via = self.actor.position.board.links, self.via
        if via is None:
            return links
        size = len(links)
        after = [tuple(via if near == via else near + size for near in around) for around in links]
        before = [*links]
        before[via] += after[via]
        return [*before, *after]

    def _doubled(self, costs: Sequence[int]) -> list[int]:
        """A route neither meets its end before `via`, nor comes back to its start after it."""
        doubled = [*costs, *costs]
        doubled[self.to] = doubled[self.actor.unit.at + len(costs)] = CLOSED
        return doubled

    @cached_property
    def _on_the_way(self) -> list[int]:
        """No other hex can be on a route within the budget."""
        grid, start = self.actor.position.board.grid, self.actor.unit.at
        near = grid.within(start, self.budget)
        detours = map(add, grid.distances(start, near), grid.distances(self.to, near))
        return [place for place, length in zip(near, detours, strict=True) if length <= self.budget]

    def _search(self, counts_exposure: bool, least_cover: int = 0) -> TiedRoutes | None:
        usual = self.actor.ground_by(self.by_air).costs_without(self.actor.blocked_by(self.by_air))
        costs = [CLOSED] * len(usual)
        for place in self._on_the_way:
            if not (least_cover and 0 < self.cover(place) < least_cover):
                costs[place] = usual[place]
        costs, end = (costs, self.to) if self.via is None else (self._doubled(costs), self.to + len(costs))
        return tied_routes(
            self._links,
            costs,
            self.actor.unit.at,
            end,
            self.budget,
            lambda place: counts_exposure and not self.cover(place),
        )

    def routes(self, best: bool) -> TiedRoutes | None:
        """Each Best Path search shuts out the weakest cover that the last used. The strictest wins a tie."""
        if not best:
            return self._search(counts_exposure=False)
        found, least_cover = list[tuple[Route, TiedRoutes]](), 0
        while routes := self._search(True, least_cover):
            found.insert(0, (routes.route(), routes))
            covers = {self.cover(place) for place in routes.hexes - {self.actor.unit.at}} - {0}
            if not covers:
                break
            least_cover = min(covers) + 1
        pick = pick_best((route for route, _ in found), self.tests(best), str)
        return next((routes for route, routes in found if route in pick.winners), None)

    def through(self, via: int, best: bool) -> Route | None:
        """None if no route passes `via`, or if the finest that does has to double back."""
        if (routes := replace(self, via=via).routes(best)) is None:
            return None
        route, size = routes.route(), self.actor.position.board.grid.size
        path = tuple(place % size for place in route.path)
        return Route(path, route.spent, ()) if len(set(path)) == len(path) else None
