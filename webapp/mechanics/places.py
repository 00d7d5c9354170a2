"""Words for bases, posts and waypoints.

They need a position with `bases`, units with `captures`, `post` and `waypoint`, and an actor with `sight`
and `waypoints`.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from webapp.engine import P, Unfit
from webapp.hexes.search import CLOSED, NO_ROUTE
from webapp.mechanics.activation import Pass
from webapp.mechanics.filters import Filter
from webapp.mechanics.plans import Stuck, Verdict
from webapp.mechanics.selectors import Selector
from webapp.mechanics.targets import Place
from webapp.mechanics.verbs import Verb, move_onto
from webapp.words import hexes


def _bases(actor: Any, own: bool) -> list[Place]:
    return [
        Place(it.id, it.name, it.at) for it in actor.position.bases if (it.side == actor.unit.side) == own
    ]


def _post(unit: Any) -> int:
    return int(unit.at if unit.post is None else unit.post)


def _place(actor: Any, what: str, at: int) -> Place:
    return Place(actor.position.hex_name(at), f"its {what} at {actor.position.hex_name(at)}", at)


def _waypoint(actor: Any) -> list[Place]:
    waypoints = actor.waypoints
    return [_place(actor, "waypoint", waypoints[actor.unit.waypoint % len(waypoints)])] if waypoints else []


def _near_its_post(actor: Any) -> Filter[Any]:
    position, unit, sight = actor.position, actor.unit, actor.sight

    def says(foe: Any) -> str:
        far, post = hexes(position.distance(_post(unit), foe.at)), position.hex_name(_post(unit))
        return f"{foe.label} is {far} from the post at {post}; {unit.label} guards up to {sight}."

    return Filter(actor.rules.POST, lambda foe: position.distance(_post(unit), foe.at) <= sight, says)


def _in_its_way(actor: Any) -> Filter[Any]:
    """Foes that, as the only wall among units, make the route to the nearest base of another side dearer."""
    ground, unit = actor.ground, actor.unit
    routes = [
        (ground.field(frozenset({base.at})).left(unit.at), actor.position.distance(unit.at, base.at), base.at)
        for base in _bases(actor, own=False)
    ]
    cost, _, base_hex = min(routes, default=(NO_ROUTE, 0, 0))
    goal = frozenset({base_hex})
    corridor = () if cost == NO_ROUTE else ground.field(goal).corridor(unit.at)
    return Filter(
        actor.rules.BLOCKERS,
        lambda foe: foe.at in corridor and ground.field(goal, frozenset({foe.at})).left(unit.at) > cost,
        lambda foe: f"{foe.label} does not make the way to the nearest base any dearer for {unit.label}.",
    )


PLACE_SELECTORS: Mapping[str, Selector] = {
    "blockers": Selector(
        "a foe in its way",
        "No foe blocks its way to a base",
        [_in_its_way],
        reason="blocks its way to the nearest base",
        cites="BLOCKERS",
    ),
    "foes-near-post": Selector(
        "a foe near its post",
        "No foe is near its post",
        [_near_its_post],
        reason="is near its post",
        cites="POST",
    ),
    "post": Selector(
        "its post", among=lambda actor: [_place(actor, "post", _post(actor.unit))], cites="POST"
    ),
    "waypoint": Selector(
        "its next waypoint", "Its squad has no waypoints", among=_waypoint, cites="WAYPOINTS"
    ),
    "own-bases": Selector("a base of its own", "Its side holds no base", among=partial(_bases, own=True)),
    "other-bases": Selector(
        "another side’s base", "No other side holds a base", among=partial(_bases, own=False)
    ),
}


def _capture(actor: Any, _selector: Selector) -> Verdict:
    if not actor.unit.captures:
        return Unfit("It cannot capture")
    return move_onto(actor, PLACE_SELECTORS["other-bases"], actor.rules.CAPTURING, "to take {}")


CAPTURE = Verb("capture a base", _capture)


def _heading_for_next(actor: Any, unit: Any) -> Any:
    return replace(unit, waypoint=(unit.waypoint + 1) % len(actor.waypoints))


def past_waypoints(position: P, actor: Any) -> P:
    """Each unit keeps its own next waypoint, in a loop."""
    unit, waypoints = position.by_id[actor.unit.id], actor.waypoints
    for _ in waypoints:
        at = waypoints[unit.waypoint % len(waypoints)]
        is_closed = actor.ground.costs[at] == CLOSED or at in position.by_hex
        if at != unit.at and not (is_closed and position.board.is_adjacent(unit.at, at)):
            break
        position = position.with_unit(unit := _heading_for_next(actor, unit))
    return position


def past_a_dead_end(position: P, read: Pass) -> P:
    """A unit that can get no closer to its waypoint tries the next one in the following turn."""
    verdicts = zip(read.priorities.rows, read.reading.passed_over, strict=False)
    if any(isinstance(verdict, Stuck) and row.on.among is _waypoint for row, verdict in verdicts):
        return position.with_unit(_heading_for_next(read.actor, position.by_id[read.actor.unit.id]))
    return position
