"""Moving and turning ships by hand. The real board is the truth, so neither is rationed."""

from dataclasses import replace

from webapp.engine import Flow, Refusal, Step, marks
from webapp.engine.corrections.placing import place, why_illegal
from webapp.hexes.headings import parse_heading
from webapp.hexes.steering import Pose, steering_for
from webapp.rulesets.voyage import sailing
from webapp.rulesets.voyage.model import Sea, Ship, rules
from webapp.words import count


def most_moves(sea: Sea, ship: Ship) -> int:
    """An enemy's dice give it a move each at best."""
    if ship.side == "player":
        return ship.move_now
    return 0 if ship.why_unable("cannot-move") else sea.card_of(ship).dice


def stops_in_reach(sea: Sea, ship: Ship) -> dict[int, Pose]:
    """For each free hex that it could sail to, the pose that takes the fewest moves."""
    reach = steering_for(sea.board, ship.flying).reach(ship.pose, most_moves(sea, ship))
    dearest_first = sorted(reach, key=lambda pose: (reach[pose], pose), reverse=True)
    return {pose.at: pose for pose in dearest_first if pose.at not in sea.by_hex}


def moves_to_stops(sea: Sea, ship: Ship) -> dict[int, int]:
    reach = steering_for(sea.board, ship.flying).reach(ship.pose, most_moves(sea, ship))
    return {at: reach[pose] for at, pose in stops_in_reach(sea, ship).items()}


def move(sea: Sea, ship: Ship, to: int) -> Flow[Sea]:
    """An enemy is only put there: it keeps its heading, and in its turn the dice that it has left."""
    stop = stops_in_reach(sea, ship).get(to)
    if stop is None or ship.side == "enemy":
        return (yield from place(sea, ship, to, () if stop else _why_too_far(sea, ship, to)))
    steering = steering_for(sea.board, ship.flying)
    route = steering.route(steering.course(ship.pose, stop))
    sea = sea.with_unit(ship.posed(stop))
    way = f"{sea.hex_name(ship.at)} → {sea.pose_words(stop)}"
    yield Step(
        "move",
        f"{ship.label} sails {way}, for {route.cost} of its {count(ship.move, 'move')}.",
        sea,
        ship.id,
        sailing.sailing_facts(sea, ship.posed(stop), route),
        rules=(rules.SAILING, *sailing.level_going(sea, route.path[1:])),
        marks=(marks.path(route, ship),),
    )
    return sea


def _why_too_far(sea: Sea, ship: Ship, to: int) -> tuple[str]:
    if ship.why_unable("cannot-move"):
        return why_illegal(sea, ship, to)
    return (f"That is beyond its {count(most_moves(sea, ship), 'move')}, so it keeps its heading.",)


def face(sea: Sea, ship: Ship, direction: str) -> Flow[Sea]:
    try:
        heading = parse_heading(sea.board.grid, direction)
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    sea = sea.with_unit(replace(ship, facing=heading))
    text = f"{ship.label} {sailing.turn_words(sea, ship.facing, heading)}."
    yield Step(
        "face",
        text,
        sea,
        ship.id,
        reasons=why_illegal(sea, ship, ship.at) if ship.why_unable("cannot-move") else (),
    )
    return sea
