"""V13: where an enemy ship's move ends, and the move itself, which is planned afresh for each turn or hex."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import groupby, pairwise
from typing import Any

from webapp.engine import Asking, Criterion, Explanation, Flow, Json, Query, Rule, Step, altered, marks
from webapp.hexes.board import Board
from webapp.hexes.caches import board_cache
from webapp.hexes.headings import direction_names, turned
from webapp.hexes.search import NO_ROUTE, Route
from webapp.hexes.steering import Pose, PoseField, poses_on, steering_for
from webapp.mechanics import Selection, actions, criteria, filters, first_failure, select_hex
from webapp.rulesets.voyage import dice
from webapp.rulesets.voyage.actor import ShipActor
from webapp.rulesets.voyage.headings import select_heading, settle_heading
from webapp.rulesets.voyage.model import Bearing, Sea, Ship, rules
from webapp.words import count, listing


# Ships cross one another, so these three hold wherever the others are.
@board_cache(small=128, large=4)
def _reach(board: Board, flying: bool, start: Pose, moves: int) -> dict[Pose, int]:
    return steering_for(board, flying).reach(start, moves)


@board_cache(small=128, large=4)
def _course(board: Board, flying: bool, start: Pose, stop: Pose) -> list[Pose]:
    return steering_for(board, flying).course(start, stop)


@board_cache(small=128, large=4)
def _route(board: Board, flying: bool, *course: Pose) -> Route:
    return steering_for(board, flying).route([*course])


@dataclass(frozen=True)
class Passage:
    """A move toward a shot or a destination, with the dice that a ship has left."""

    actor: ShipActor
    field: PoseField
    """The moves still to go."""
    rule: Rule
    place: int
    purpose: str
    """Words that follow a verb: "toward its destination"."""
    arrival: str = "gets it there"
    behind: Sequence[Bearing] = ()
    """With the poses so far, it is counted from the first of them."""

    @property
    def start(self) -> Pose:
        return self.behind[0].pose if self.behind else self.actor.unit.pose

    @cached_property
    def moves(self) -> int:
        return dice.moves_in(self.actor.position.progress.dice) + len(self.behind[1:])

    @cached_property
    def costs(self) -> dict[Pose, int]:
        reach = _reach(self.actor.position.board, self.actor.unit.flying, self.start, self.moves)
        return {pose: cost for pose, cost in reach.items() if self.actor.may_stop_on(pose.at)}

    @cached_property
    def _ranked(self) -> list[tuple[int, int, Pose]]:
        """By the measures of `_criteria`, the best first."""
        return sorted((self.field.left(pose), cost, pose) for pose, cost in self.costs.items())

    @cached_property
    def best_stops(self) -> list[Pose]:
        return [pose for left, cost, pose in self._ranked if (left, cost) == self._ranked[0][:2]]

    @cached_property
    def best_poses(self) -> dict[int, Pose]:
        return {pose.at: pose for _, _, pose in reversed(self._ranked)}

    @cached_property
    def hexes(self) -> Selection[int]:
        sea, tests = self.actor.position, self._criteria(self.best_poses.__getitem__)
        return select_hex(sea, self.best_poses, (), tests, lambda at: self._why_out(*poses_on(at)))

    def headings(self, at: int) -> Selection[Pose]:
        poses = [pose for pose in poses_on(at) if pose in self.costs]
        return select_heading(self.actor.position, poses, self._criteria(lambda pose: pose), self._why_out)

    def explain(self, stop: Pose | None, query: Query) -> Explanation | None:
        """With no `stop`, the hex is still to be settled. Each hex is named with its best heading."""
        poses, words = self.best_poses | ({stop.at: stop} if stop else {}), self.actor.position.pose_words
        hexes = replace(self.hexes, pick=replace(self.hexes.pick, label=lambda at: words(poses[at])))
        if stop:
            headings = self.headings(stop.at).taking(stop, rules.SAILING)
            return hexes.taking(stop.at, rules.SAILING)(query) or headings(query)
        answer = hexes(query) or self.headings(hexes.winner)(query)
        return hexes.standing_of([hexes.winner]) if answer and answer.standing == "picked" else answer

    def _criteria(self, pose_of: Callable[[Any], Pose]) -> list[Criterion[Any]]:
        def to_go(moves: int) -> str:
            if moves == NO_ROUTE:
                return "leaves no way there"
            return f"leaves {count(moves, 'move')} to go" if moves else self.arrival

        def spent(moves: int) -> str:
            return f"takes {count(moves, 'move')}"

        return [
            criteria.least("fewest moves to go", self.rule, lambda it: self.field.left(pose_of(it)), to_go),
            criteria.least("fewest moves spent", rules.SAILING, lambda it: self.costs[pose_of(it)], spent),
        ]

    def _why_out(self, *poses: Pose) -> Explanation:
        sea, ship, steering, at = self.actor.position, self.actor.unit, self.actor.steering, poses[0].at
        standing = [filters.enterable(sea, ship, rules.SAILING), filters.vacant(sea, rules.SAILING)]
        if at != ship.at and (closed := first_failure(at, standing)):
            return closed
        field = PoseField(steering, poses)
        if (needed := field.left(self.start)) == NO_ROUTE:
            return Explanation(f"{ship.label} has no way by sea to {sea.hex_name(at)}.", rules.SAILING)
        there = sea.hex_name(at) if len(poses) > 1 else sea.pose_words(poses[0])
        cost = f"{there} is {count(needed, 'move')} from {sea.pose_words(self.start)}, counting turns"
        way = marks.path(steering.route(field.course(self.start)), ship, "alternative")
        return Explanation(f"{cost}; the dice of {ship.label} buy {self.moves}.", rules.SAILING, (way,))


def _settle_stop(passage: Passage) -> Asking[Pose]:
    if len(passage.best_stops) == 1:
        return passage.best_stops[0]
    sea, ship = passage.actor.position, passage.actor.unit
    text = f"{ship.label} has equally good moves {passage.purpose}. Where does it stop?"
    by = (rules.SAILING, passage.rule, rules.HEX_THEN_HEADING)
    aimed = [marks.outline([passage.place], "target")]
    hexes = yield from passage.hexes.settle(text, by, [partial(passage.explain, None)], aimed)
    headings = yield from settle_heading(
        sea, passage.headings(hexes.winner), f"{ship.label} stops", by, hexes
    )
    return headings.winner


def sail_on(passage: Passage) -> Flow[Sea]:
    """Keeps to the stop that was settled, unless the players have changed the position since."""
    sea, ship = passage.actor.position, passage.actor.unit
    wake, goal = sea.progress.wake, sea.progress.goal
    if not wake or wake[-1].pose != ship.pose:
        wake, goal = (Bearing.of(ship.pose),), None
    is_settled = goal is not None and goal.pose in passage.best_stops
    stop = goal.pose if goal and is_settled else (yield from _settle_stop(passage))
    sea, step = _next_leg(passage, wake, stop)
    if not is_settled:
        is_tied = len(passage.best_stops) > 1
        why = f"It will stop on {sea.pose_words(stop)}: no way there is shorter."
        if left := passage.field.left(stop):
            best = "one of the best stops" if is_tied else "the best stop"
            why = f"{sea.pose_words(stop)} is {best} in reach, with {count(left, 'move')} still to go."
        tie = [rules.HEX_THEN_HEADING] * is_tied
        step = altered(step, rules=(*step.rules, *tie), reasons=(*step.reasons, why))
    yield step
    return sea


def _explain_leg(passage: Passage, wake: Sequence[Bearing], stop: Pose, query: Query) -> Explanation | None:
    """The stop was picked where the move began, unless the players have changed the position since."""
    whole = replace(passage, behind=wake)
    return (whole if stop in whole.best_stops else passage).explain(stop, query)


def _next_leg(passage: Passage, behind: Sequence[Bearing], stop: Pose) -> tuple[Sea, Step]:
    """One move, or as many as get it clear of ships that it crosses. The last tells of the whole move."""
    actor, sea, ship = passage.actor, passage.actor.position, passage.actor.unit
    course = _course(sea.board, ship.flying, ship.pose, stop)
    end = next(index for index, pose in enumerate(course) if index and actor.may_stop_on(pose.at))
    leg, ahead = course[: end + 1], course[end + 1 :]
    wake = (*behind, *map(Bearing.of, leg[1:]))
    route = _route(sea.board, ship.flying, *(bearing.pose for bearing in wake))
    rolled, receipt = dice.pay_for_moves(sea.progress.dice, tuple(a.at == b.at for a, b in pairwise(leg)))
    after = sea.with_unit(ship.posed(leg[-1]))
    after = after.with_acting(
        dice=rolled, wake=wake if ahead else (), goal=Bearing.of(stop) if ahead else None
    )
    drawn = [marks.path(route, ship)] * (len(route.path) > 1) + course_marks(course[end:])
    total = route.cost + len(ahead)
    return after, Step(
        "helm" if ahead else "move",
        f"{ship.label} {_leg_words(sea, leg)}: move {route.cost} of {total} {passage.purpose}.",
        after,
        ship.id,
        {} if ahead else sailing_facts(sea, ship.posed(stop), route),
        rules=(passage.rule, rules.SAILING, *terrain_rules(sea, _hexes_of(leg)[1:])),
        reasons=(f"It spends {receipt}.",),
        marks=(*drawn, marks.outline([passage.place], "target")),
        explainers=(partial(_explain_leg, passage, behind, stop),),
    )


def terrain_rules(sea: Sea, entered: Iterable[int]) -> list[Rule]:
    """The house default, if it spared the ship a terrain's cost."""
    return [rules.NO_DEFENCE] * any(sea.board.terrain(at).cost > 1 for at in entered)


def _leg_words(sea: Sea, leg: list[Pose]) -> str:
    start, end = leg[0], leg[-1]
    if len(leg) == 2 and start.at == end.at:
        return turn_words(sea, start.heading, end.heading)
    crossed = listing([sea.by_hex[at].label for at in _hexes_of(leg[1:-1])])
    return f"sails {sea.hex_name(start.at)} → {sea.hex_name(end.at)}{crossed and f' across {crossed}'}"


def turn_words(sea: Sea, before: int, after: int) -> str:
    way = {turned(before, -1): " left", turned(before, 1): " right"}.get(after, "")
    return f"turns{way} to face {sea.facing_word(after)}"


def _hexes_of(course: Sequence[Pose]) -> list[int]:
    return [at for at, _ in groupby(pose.at for pose in course)]


def course_marks(course: Sequence[Pose]) -> list[marks.Mark]:
    return [marks.line(hexes, "later")] if len(hexes := _hexes_of(course)) > 1 else []


def sailing_facts(sea: Sea, arrived: Ship, route: Route) -> Json:
    facing = direction_names(sea.board.grid)[arrived.facing]
    return actions.move_facts(sea, route, arrived.flying) | {"facing": facing}
