"""V8 and V16: a ship's range and pattern, and from where it could hit a target."""

from webapp.engine import Mark, Rule, Sightline, centre_to_centre, marks
from webapp.hexes.headings import HEADINGS
from webapp.hexes.patterns import origins_covering, pattern_hexes
from webapp.hexes.sight import crossed_hexes, is_in_sight
from webapp.hexes.steering import Pose, PoseField, steering_for
from webapp.rulesets.voyage.art import PORT
from webapp.rulesets.voyage.model import Sea, Ship, rules


def is_in_port(sea: Sea, ship: Ship) -> bool:
    return sea.board.symbols[ship.at] == PORT


def is_free_for(sea: Sea, ship: Ship, place: int) -> bool:
    return sea.by_hex.get(place, ship).id == ship.id


def has_line_of_fire(sea: Sea, ship: Ship, start: int, end: int) -> bool:
    """As for sight, but other ships block it too."""
    return is_in_sight(sea.board, start, end, sea.by_hex.keys() - {ship.at})


def line_of_fire(sea: Sea, start: int, end: int) -> Sightline:
    """With what blocks it, for a ship that is on `start`."""
    return centre_to_centre(sea, start, end, sea.by_hex.keys() - {start})


def tracing(sea: Sea, start: int, end: int) -> tuple[Rule, ...]:
    """The house default, unless the line is plainly clear or plainly blocked by a ship, land or a storm."""
    others = sea.by_hex.keys() - {start, end}
    lines = (
        [at for at in crossed_hexes(sea.board.grid, start, end, nudge) if at is not None] for nudge in (-1, 1)
    )
    blocked = [[at for at in line if at in others or sea.board.terrain(at).blocks_sight] for line in lines]
    is_plain = (
        not any(blocked)
        if is_in_sight(sea.board, start, end, others)
        else all({*it} - {start, end} for it in blocked)
    )
    return () if is_plain else (rules.GRAZING,)


def covered(sea: Sea, ship: Ship, pose: Pose) -> list[int]:
    return pattern_hexes(sea.board.grid, sea.card_of(ship).pattern or (), *pose)


def firing_field(sea: Sea, ship: Ship, target: Ship) -> PoseField:
    """The moves that it takes to bring the target into the pattern, with a clear line of fire."""
    steering, pattern = steering_for(sea.board, ship.flying), sea.card_of(ship).pattern or ()
    poses = [
        Pose(place, heading)
        for heading in HEADINGS
        for place in origins_covering(sea.board.grid, pattern, target.at, heading)
    ]
    stations = {
        place
        for place in {pose.at for pose in poses}
        if (steering.is_open[place] or place == ship.at)
        and is_free_for(sea, ship, place)
        and has_line_of_fire(sea, ship, place, target.at)
    }
    return steering.field(frozenset(pose for pose in poses if pose.at in stations))


def range_mark(sea: Sea, ship: Ship) -> Mark:
    near = sea.board.grid.within(ship.at, sea.card_of(ship).engagement or 0)
    return marks.area(filter(sea.board.exists, near), "watch", "Engagement range")


def pattern_mark(sea: Sea, ship: Ship) -> Mark:
    return marks.area(filter(sea.board.exists, covered(sea, ship, ship.pose)), "threat", "Firing pattern")
