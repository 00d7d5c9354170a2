"""K13 to K15: the route to a hex that is already chosen."""

from dataclasses import dataclass, replace
from functools import cached_property

from webapp.engine import Aside, Asking, Explainer, Option, Question, Rationale, Rule, marks
from webapp.hexes.ground import ground_for
from webapp.hexes.routes import TiedRoutes
from webapp.hexes.search import NO_ROUTE, Route
from webapp.rulesets.skirmish.actor import SkirmishActor
from webapp.rulesets.skirmish.model import rules
from webapp.rulesets.skirmish.route_search import RouteSearch
from webapp.words import count, listing, move_points


@dataclass(frozen=True)
class Trip:
    actor: SkirmishActor
    to: int

    @property
    def is_flight(self) -> bool:
        return self.to not in self.actor.on_foot

    @property
    def is_best(self) -> bool:
        return self.actor.position.skirmish.uses_best_path

    @property
    def _route_rules(self) -> tuple[Rule, ...]:
        return (rules.BEST_PATH, rules.MOST_COVER) if self.is_best else (rules.LEAST_PATH,)

    @property
    def rules(self) -> tuple[Rule, ...]:
        return (*self._route_rules, *((rules.WALK_FIRST, rules.FLYING) if self.is_flight else ()))

    @cached_property
    def search(self) -> RouteSearch:
        return RouteSearch(self.actor, self.to, self.is_flight, self.actor.unit.move)

    def _routes(self, best: bool) -> TiedRoutes:
        routes = self.search.routes(best)
        assert routes is not None
        return routes

    @cached_property
    def routes(self) -> TiedRoutes:
        return self._routes(self.is_best)

    def settle(self, explainer: Explainer) -> Asking[tuple[Route, tuple[Rule, ...]]]:
        """The route, and the rules that decided it. Each hex that is tapped leaves the routes through it."""
        routes, tapped = self.routes, list[int]()
        while (drawn := routes.route()).also_via:
            via = yield self._question(routes, tapped, explainer)
            if (at := self.actor.position.board.grid.parse(str(via))) == self.to:
                break
            routes, tapped = routes.through(at), [*tapped, at]
        route = replace(drawn, also_via=tuple(sorted(self.routes.hexes.difference(drawn.path))))
        return route, (*self.rules, rules.FORKS) if tapped and drawn.also_via else self.rules

    def _question(self, routes: TiedRoutes, tapped: list[int], explainer: Explainer) -> Question:
        name, unit, drawn = self.actor.position.hex_name, self.actor.unit, routes.route()
        options = [Option(name(self.to), "As drawn", self.to)]
        options += [
            Option(name(at), name(at), at) for at in sorted(routes.hexes - {unit.at, self.to, *tapped})
        ]
        way = f"{name(self.to)} by {listing([*map(name, tapped)])}" if tapped else name(self.to)
        which = "another" if tapped else "a"
        cover = ", with the same cover" if self.is_best else ""
        return Question(
            "choice",
            f"{unit.label} has equal routes to {way}. Tap {which} hex to send it that way.",
            tuple(options),
            about="route",
            # A bare line, since a cost on each hex would hide the hexes to tap.
            marks=(marks.line(drawn.path, "later"), marks.outline([self.to, *tapped], "place")),
            explainers=(explainer,),
            rationale=Rationale(self._route_rules, (f"Each costs {move_points(drawn.cost)}{cover}.",)),
            is_follow_up=bool(tapped),
        )

    def comparison(self, taken: Route) -> Aside:
        is_best = self.is_best
        own_name, other_name = ("Best Path", "Least Path") if is_best else ("Least Path", "Best Path")
        other = self._routes(not is_best).route()
        text = f"{own_name} {self._describe(taken)}. {other_name} {self._describe(other)}."
        if {*other.path, *other.also_via} == {*taken.path, *taken.also_via} and other.cost == taken.cost:
            other, text = taken, f"{other_name} is the same here: it {self._describe(taken)}."
        exposed = marks.area({*self.search.exposed(taken), *self.search.exposed(other)}, "threat", "No cover")
        return Aside(
            f"Compare {other_name}", text, (exposed, marks.path(other, self.actor.unit, "alternative"))
        )

    def _describe(self, route: Route) -> str:
        exposed = [self.actor.position.hex_name(place) for place in self.search.exposed(route)]
        which = f" ({listing(exposed, most=6)})" if exposed else ""
        return f"costs {route.cost}, with {count(len(exposed), 'exposed hex', 'exposed hexes')}{which}"

    def why_it_flies(self) -> tuple[str, ...]:
        if not self.is_flight:
            return ()
        game, foe = self.actor.position, self.actor.unit
        way = ground_for(game.board, False, NO_ROUTE).field(frozenset({self.to}), self.actor.blocked)
        where, cost = game.hex_name(self.to), way.left(foe.at)
        if cost == NO_ROUTE:
            return (f"Walking falls short: there is no way to {where} on foot.",)
        return (f"Walking falls short: {where} costs {cost} on foot, and its move is {foe.move}.",)
