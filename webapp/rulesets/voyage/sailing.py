"""V13: a ship's move, shown one turn or hex at a time. It is planned afresh before each."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise

from webapp.engine import Answer, Flow, Json, Mark, Pick, Question, Rationale, Rule, Step, marks
from webapp.engine.decisions.questions import choose_hex
from webapp.hexes.headings import direction_names, turned
from webapp.hexes.search import Route
from webapp.hexes.steering import Pose, steering_for
from webapp.mechanics.actions import move_facts
from webapp.rulesets.voyage import dice
from webapp.rulesets.voyage.gunnery import is_free_for
from webapp.rulesets.voyage.headings import choose_heading
from webapp.rulesets.voyage.model import Bearing, Sea, Ship, Use, rules
from webapp.rulesets.voyage.stops import Aim, Passage
from webapp.words import count, listing


def _settle(passage: Passage) -> Generator[Question, Answer, Pose]:
    sea, ship, tied = passage.sea, passage.ship, passage.stops.winners
    text = f"{ship.label} has equally good moves {passage.aim.purpose}. Where does it stop?"
    rationale = Rationale.of_tie(passage.stops, passage.aim.rule, rules.SAILING, rules.HEX_THEN_HEADING)
    aimed = [marks.outline([passage.aim.place], "target")]
    place = yield from choose_hex(
        sea.board.grid, text, [pose.at for pose in tied], rationale, aimed, [partial(passage.explainer, tied)]
    )
    text = (
        f"{ship.label} stops on {sea.hex_name(place)}. These headings are equally good: which does it take?"
    )
    there = [pose for pose in tied if pose.at == place]
    return (yield from choose_heading(sea, text, there, rationale, [partial(passage.explainer, there)]))


def sail_on(passage: Passage) -> Flow[Sea]:
    """Keeps to the goal that was settled, unless the players have changed the position since."""
    sea, ship, aim, stops = passage.sea, passage.ship, passage.aim, passage.stops
    wake, goal = sea.progress.wake, sea.progress.goal
    if not wake or wake[-1].pose != ship.pose:
        sea, goal = sea.noting(wake=(Bearing.of(ship.pose),)), None
    if goal and goal.pose in stops.winners:
        chosen, reasons = goal.pose, []
    else:
        chosen = yield from _settle(passage)
        reasons = [_why_there(sea, aim, chosen, stops)]
    tie = (rules.HEX_THEN_HEADING,) if reasons and len(stops.winners) > 1 else ()
    after, step = _next_leg(sea, ship, aim, chosen)
    explainer = partial(passage.explain_leg, [bearing.pose for bearing in sea.progress.wake], chosen)
    yield replace(step, rules=(*step.rules, *tie), reasons=(*step.reasons, *reasons), explainers=(explainer,))
    return after


def _next_leg(sea: Sea, ship: Ship, aim: Aim, goal: Pose) -> tuple[Sea, Step]:
    """The last leg is the `move` step, whose fields tell of the whole move."""
    steering = steering_for(sea.board, ship.flying)
    course = steering.course(ship.pose, goal)
    leg = _first_leg(sea, ship, course)
    ahead, wake = course[len(leg) :], (*sea.progress.wake, *map(Bearing.of, leg[1:]))
    route = steering.route([bearing.pose for bearing in wake])
    rolled, receipt = dice.pay_for_moves(sea.progress.dice, _uses(leg))
    after = sea.with_unit(ship.posed(leg[-1])).noting(dice=rolled, wake=wake, goal=Bearing.of(goal))
    if not ahead:
        after = after.noting(wake=(), goal=None)
    return after, Step(
        "helm" if ahead else "move",
        f"{ship.label} {_leg_words(sea, leg)}: move {route.cost} of {route.cost + len(ahead)} {aim.purpose}.",
        after,
        ship.id,
        {} if ahead else sailing_facts(sea, ship.posed(goal), route),
        rules=(aim.rule, rules.SAILING, *level_going(sea, hexes_of(leg)[1:])),
        reasons=(f"It spends {receipt}.",),
        marks=(*_marks(ship, route, [leg[-1], *ahead]), marks.outline([aim.place], "target")),
    )


def level_going(sea: Sea, entered: Sequence[int]) -> tuple[Rule, ...]:
    return (rules.NO_DEFENCE,) if any(sea.board.terrain(at).cost > 1 for at in entered) else ()


def _why_there(sea: Sea, aim: Aim, goal: Pose, stops: Pick[Pose]) -> str:
    best = "one of the best stops" if len(stops.winners) > 1 else "the best stop"
    if left := aim.field.left(goal):
        return f"{sea.pose_words(goal)} is {best} in reach, with {count(left, 'move')} still to go."
    return f"It will stop on {sea.pose_words(goal)}: no way there is shorter."


def _first_leg(sea: Sea, ship: Ship, course: list[Pose]) -> list[Pose]:
    """One move, or as many as it takes to get clear of ships that it crosses."""
    clear = next(index for index, pose in enumerate(course) if index and is_free_for(sea, ship, pose.at))
    return course[: clear + 1]


def _uses(leg: list[Pose]) -> list[Use]:
    return ["turn" if before.at == after.at else "sail" for before, after in pairwise(leg)]


def _leg_words(sea: Sea, leg: list[Pose]) -> str:
    start, end = leg[0], leg[-1]
    if len(leg) == 2 and start.at == end.at:
        return turn_words(sea, start.heading, end.heading)
    crossed = [sea.by_hex[place].label for place in hexes_of(leg[1:-1])]
    across = f" across {listing(crossed)}" if crossed else ""
    return f"sails {sea.hex_name(start.at)} → {sea.hex_name(end.at)}{across}"


def turn_words(sea: Sea, before: int, after: int) -> str:
    way = {turned(before, -1): " left", turned(before, 1): " right"}.get(after, "")
    return f"turns{way} to face {sea.facing_word(after)}"


def hexes_of(course: Sequence[Pose]) -> list[int]:
    return [place for place, _ in groupby(pose.at for pose in course)]


def sailing_facts(sea: Sea, arrived: Ship, route: Route) -> Json:
    return {
        **move_facts(sea, route, arrived.flying),
        "facing": direction_names(sea.board.grid)[arrived.facing],
    }


def _marks(ship: Ship, route: Route, ahead: Sequence[Pose]) -> Iterator[Mark]:
    if len(route.path) > 1:
        yield marks.path(route, ship)
    if len(later := hexes_of(ahead)) > 1:
        yield marks.line(later, "later")
