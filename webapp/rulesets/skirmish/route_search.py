"""K13 and K15: the searches for Least Path and Best Path."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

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

    @cached_property
    def _covers(self) -> list[int]:
        board = self.actor.position.board
        return [board.legend[symbol].cover for symbol in board.symbols]

    def cover(self, place: int) -> int:
        return self._covers[place % len(self._covers)]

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

    def _search(self, counts_exposure: bool, least_cover: int = 0) -> TiedRoutes | None:
        costs = self.actor.ground_by(self.by_air).costs_without(self.actor.blocked_by(self.by_air))
        if least_cover:
            hexes = zip(self._covers, costs, strict=True)
            costs = [CLOSED if 0 < cover < least_cover else cost for cover, cost in hexes]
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
        """Each Best Path search shuts out cover below a level. Of equals the strictest is taken."""
        if not best:
            return self._search(counts_exposure=False)
        levels = {terrain.cover for terrain in self.actor.position.board.legend.values() if terrain.cover}
        searches = (self._search(True, level) for level in sorted({NO_ROUTE, *levels}, reverse=True))
        found = [(routes.route(), routes) for routes in searches if routes]
        pick = pick_best((route for route, _ in found), self.tests(best), str)
        return next((routes for route, routes in found if route in pick.winners), None)

    def through(self, via: int, best: bool) -> Route | None:
        """None if no route passes `via`, or if the finest that does has to double back."""
        if (routes := replace(self, via=via).routes(best)) is None:
            return None
        route, size = routes.route(), self.actor.position.board.grid.size
        path = tuple(place % size for place in route.path)
        return Route(path, route.spent, ()) if len(set(path)) == len(path) else None
