"""K13 to K15: the route to a hex that is already chosen."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property

from webapp.engine import Answer, Aside, Explainer, Mark, Option, Question, Rationale, Rule, marks
from webapp.hexes.routes import TiedRoutes
from webapp.hexes.search import Route
from webapp.rulesets.skirmish.model import rules
from webapp.rulesets.skirmish.movement import Mover
from webapp.rulesets.skirmish.route_search import RouteSearch
from webapp.words import count, listing, move_points


def _count_through(routes: TiedRoutes, via: int) -> int:
    every, passing = {routes.start: 1}, {routes.start: 0}
    for stop in sorted(routes.before.keys() - {routes.start}, key=lambda stop: stop[1]):
        every[stop] = sum(every[one] for one in routes.before[stop])
        passing[stop] = every[stop] if stop[0] == via else sum(passing[one] for one in routes.before[stop])
    return passing[routes.end]


@dataclass(frozen=True)
class Trip:
    mover: Mover
    to: int

    @property
    def is_flight(self) -> bool:
        return self.to not in self.mover.on_foot

    @property
    def is_best(self) -> bool:
        return self.mover.game.skirmish.uses_best_path

    @property
    def _route_rules(self) -> tuple[Rule, ...]:
        return (rules.BEST_PATH, rules.MOST_COVER) if self.is_best else (rules.LEAST_PATH,)

    @property
    def rules(self) -> tuple[Rule, ...]:
        return (*self._route_rules, *((rules.WALK_FIRST, rules.FLYING) if self.is_flight else ()))

    @cached_property
    def search(self) -> RouteSearch:
        return RouteSearch(self.mover, self.to, self.is_flight, self.mover.unit.move)

    def _routes(self, best: bool) -> TiedRoutes:
        routes = self.search.routes(best)
        assert routes is not None
        return routes

    @cached_property
    def routes(self) -> TiedRoutes:
        return self._routes(self.is_best)

    def mark(self, route: Route) -> Mark:
        return marks.path(route, self.mover.unit, "flight" if self.is_flight else None)

    def settle(self, explainer: Explainer) -> Generator[Question, Answer, tuple[Route, tuple[Rule, ...]]]:
        """The route, and the rules that decided it."""
        game, unit = self.mover.game, self.mover.unit
        routes = self.routes
        drawn = routes.route()
        if not drawn.also_via:
            return drawn, self.rules
        forks = sorted(routes.hexes - {unit.at, self.to})
        options = [Option(game.hex_name(self.to), "As drawn", self.to)]
        options += [Option(game.hex_name(place), game.hex_name(place), place) for place in forks]
        text = f"{unit.label} has equal routes to {game.hex_name(self.to)}. Tap a hex to send it that way."
        cover = ", with the same cover" if self.is_best else ""
        rationale = Rationale(self._route_rules, (f"Each costs {move_points(drawn.cost)}{cover}.",))
        # A bare line, since a cost on each hex would hide the hexes to tap.
        shown = (marks.line(drawn.path, "later"), marks.outline([self.to], "place"))
        via = yield Question(
            "choice",
            text,
            tuple(options),
            about="route",
            marks=shown,
            explainers=(explainer,),
            rationale=rationale,
        )
        at = game.board.grid.parse(str(via))
        is_open = at != self.to and _count_through(routes, at) > 1
        return routes.route(at), (*self.rules, rules.FORKS) if is_open else self.rules

    def comparison(self, taken: Route) -> Aside:
        is_best = self.is_best
        own_name, other_name = ("Best Path", "Least Path") if is_best else ("Least Path", "Best Path")
        other = self._routes(not is_best).route()
        text = f"{own_name} {self._describe(taken)}. {other_name} {self._describe(other)}."
        if {*other.path, *other.also_via} == {*taken.path, *taken.also_via} and other.cost == taken.cost:
            other, text = taken, f"{other_name} is the same here: it {self._describe(taken)}."
        exposed = marks.area({*self.search.exposed(taken), *self.search.exposed(other)}, "threat", "No cover")
        return Aside(
            f"Compare {other_name}", text, (exposed, marks.path(other, self.mover.unit, "alternative"))
        )

    def _describe(self, route: Route) -> str:
        exposed = [self.mover.game.hex_name(place) for place in self.search.exposed(route)]
        which = f" ({listing(exposed, most=6)})" if exposed else ""
        return f"costs {route.cost}, with {count(len(exposed), 'exposed hex', 'exposed hexes')}{which}"

    def why_it_flies(self) -> tuple[str, ...]:
        if not self.is_flight:
            return ()
        where, cost = self.mover.game.hex_name(self.to), self.mover.cost_on_foot(self.to)
        if cost is None:
            return (f"Walking falls short: there is no way to {where} on foot.",)
        return (
            f"Walking falls short: {where} costs {cost} on foot, and its move is {self.mover.unit.move}.",
        )
