"""Moving and turning ships by hand. The real board is the truth, so neither is rationed."""

from dataclasses import replace

from webapp.engine import marks
from webapp.engine.errors import Refusal
from webapp.engine.procedures import place
from webapp.engine.steps import Flow, Step
from webapp.engine.words import count
from webapp.hexes.headings import parse_heading
from webapp.hexes.steering import Pose, steering_for
from webapp.rulesets.voyage import rules, sailing
from webapp.rulesets.voyage.model import Sea, Ship


def stops_in_reach(sea: Sea, ship: Ship) -> dict[int, Pose]:
    """For each free hex within its `move`, the pose that takes the fewest moves."""
    reach = steering_for(sea.board, ship.flying).reach(ship.pose, ship.move)
    dearest_first = sorted(reach, key=lambda pose: (reach[pose], pose), reverse=True)
    return {pose.at: pose for pose in dearest_first if pose.at not in sea.by_hex}


def move(sea: Sea, ship: Ship, to: int) -> Flow[Sea]:
    if ship.side != "player":
        raise Refusal(f"{ship.label} is an enemy, and sails only in the enemies’ turn.")
    if (stop := stops_in_reach(sea, ship).get(to)) is None:
        note = f"That is beyond its {count(ship.move, 'move')}, so it keeps its heading."
        return (yield from place(sea, ship, to, () if to == ship.at else (note,)))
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
        rules=(rules.SAILING,),
        marks=(marks.path(route, ship),),
    )
    return sea


def face(sea: Sea, ship: Ship, direction: str) -> Flow[Sea]:
    try:
        heading = parse_heading(sea.board.grid, direction)
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    sea = sea.with_unit(replace(ship, facing=heading))
    yield Step("face", f"{ship.label} {sailing.turn_words(sea, ship.facing, heading)}.", sea, ship.id)
    return sea
