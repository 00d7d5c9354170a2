"""Why a foe did not go by way of some hex."""

from dataclasses import dataclass, replace

from webapp.engine import Explainer, Explanation, Query, marks, pick_best
from webapp.hexes.search import NO_ROUTE, Route
from webapp.rulesets.skirmish.model import rules
from webapp.rulesets.skirmish.routes import Trip
from webapp.words import move_points


@dataclass(frozen=True)
class RouteExplainer:
    """To why a hex is not the destination, it adds how a route through that hex fared."""

    trip: Trip
    of_destination: Explainer
    taken: Route | None = None
    """None while the players are choosing among equal routes."""

    def __call__(self, query: Query) -> Explanation | None:
        explanation, at = self.of_destination(query), query.at
        if explanation is None or query.id or at is None or at in (self.trip.actor.unit.at, self.trip.to):
            return explanation
        if (of_route := self._on_the_way(at) or self._detour(at)) is None:
            return explanation
        of_stopping = f"{self.trip.actor.unit.label} does not stop there. {explanation.text} "
        return replace(
            explanation,
            text=("" if self._is_about_the_way(at, explanation) else of_stopping) + of_route.text,
            rule=of_route.rule or explanation.rule,
            marks=of_route.marks or explanation.marks,
        )

    def _is_about_the_way(self, at: int, as_destination: Explanation) -> bool:
        """Where it could not stop anyway, a fork on offer or another first step is meant as a route."""
        actor = self.trip.actor
        is_other_start = actor.position.board.is_adjacent(actor.unit.at, at) and at not in self._route.path
        return as_destination.standing == "barred" and (self.taken is None or is_other_start)

    @property
    def _route(self) -> Route:
        return self.taken or self.trip.routes.route()

    def _name(self, place: int) -> str:
        return self.trip.actor.position.hex_name(place)

    def _drawn(self, route: Route) -> tuple[marks.Mark, ...]:
        return (marks.path(route, self.trip.actor.unit, "alternative"),)

    def _on_the_way(self, at: int) -> Explanation | None:
        trip, name = self.trip, self._name(at)
        if self.taken and at in self.taken.path:
            way = "flies over" if trip.is_flight else "passes through"
            return Explanation(f"{trip.actor.unit.label} {way} {name} on the way.")
        if at not in trip.routes.hexes:
            return None
        tie = f"One of the equally good routes to {self._name(trip.to)} passes {name}"
        how = ", but that tie is for the players to settle, and it went to another" if self.taken else ""
        return Explanation(f"{tie}{how}.", rules.LEAST_PATH, self._drawn(trip.routes.through(at).route()))

    def _detour(self, at: int) -> Explanation | None:
        trip = self.trip
        if rival := trip.search.through(at, trip.is_best):
            return self._beaten(rival, at)
        return self._needless_flight(at) or self._cover_too_far(at)

    def _beaten(self, rival: Route, at: int) -> Explanation:
        taken, way = self._route, "Best Path" if self.trip.is_best else "Least Path"
        names = {taken: way, rival: f"the route through {self._name(at)}"}
        pick = pick_best(names, self.trip.search.tests(self.trip.is_best), names.__getitem__)
        loss = pick.loss_of(rival)
        says = loss.criterion.says or str
        text = f"On the way to {self._name(self.trip.to)}, {way} {says(loss.best)}"
        return Explanation(
            f"{text}; {names[rival]} {says(loss.measure)}.", loss.criterion.rule, self._drawn(rival)
        )

    def _needless_flight(self, at: int) -> Explanation | None:
        trip, unit = self.trip, self.trip.actor.unit
        if not unit.flying or trip.is_flight:
            return None
        if (flight := replace(trip.search, by_air=True).through(at, best=False)) is None:
            return None
        by_air = f"Flying over {self._name(at)} to {self._name(trip.to)} would cost {flight.cost}"
        text = f"{by_air}, but {unit.label} walks when it can, and walking costs {self._route.cost}."
        return Explanation(text, rules.WALK_FIRST, self._drawn(flight))

    def _cover_too_far(self, at: int) -> Explanation | None:
        """Best Path looks wrong when it passes cover by, so that is explained even beyond the foe's move."""
        trip, unit = self.trip, self.trip.actor.unit
        if not (trip.is_best and trip.search.cover(at) and at in trip.actor.stops):
            return None
        search = replace(trip.search, budget=NO_ROUTE)
        if (rival := search.through(at, best=False)) is None or rival.cost <= unit.move:
            return None
        way = f"Going through the cover on {self._name(at)} to {self._name(trip.to)}"
        text = f"{way} would cost {move_points(rival.cost)}; {unit.label} has {unit.move}."
        return Explanation(text, rules.MOST_COVER, self._drawn(rival))
