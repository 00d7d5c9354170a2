"""The overlays and the ruler, as ships count them."""

from collections.abc import Collection

from webapp.engine import Geometry
from webapp.hexes.search import NO_ROUTE, Route
from webapp.hexes.steering import poses_on, steering_for
from webapp.mechanics import passing
from webapp.rulesets.voyage import players, sights
from webapp.rulesets.voyage.gunnery import covered, has_line_of_fire, is_free_for, line_of_fire
from webapp.rulesets.voyage.model import Sea, Ship


def wake_zone(sea: Sea, enemy_id: str) -> Collection[int]:
    """Where an enemy ship would spot a player's. An enemy on deck spots nothing."""
    if not isinstance(ship := sea.foes.get(enemy_id), Ship):
        return ()
    near = sea.board.grid.within(ship.at, sea.card_of(ship).engagement or 0)
    others = (sights.ship_on(sea, at) for at in near if at != ship.at and sea.board.terrain(at).admits(True))
    return {other.at for other in passing(others, sights.spotting_filters(sea, ship))}


def threat(sea: Sea, ship: Ship) -> Collection[int]:
    return _enemy_threat(sea, ship) if ship.side == "enemy" else _player_threat(sea, ship)


def _enemy_threat(sea: Sea, ship: Ship) -> set[int]:
    """On its best roll, which keeps one die for the damage."""
    if not (dice := sea.card_of(ship).dice):
        return set()
    reach = steering_for(sea.board, ship.flying).reach(
        ship.pose, min(dice - 1, players.most_moves(sea, ship))
    )
    spotted = wake_zone(sea, ship.id)
    return {
        at
        for pose in reach
        if is_free_for(sea, ship, pose.at)
        for at in covered(sea, ship, pose)
        if at in spotted and at != pose.at and has_line_of_fire(sea, ship, pose.at, at)
    }


def _player_threat(sea: Sea, ship: Ship) -> set[int]:
    """The table decides a player's attacks, so this goes by the ship's `range` and the line of fire."""
    found = set[int]()
    for stop in (ship.at, *players.stops_in_reach(sea, ship)) if ship.can_attack else ():
        for at in set(sea.board.grid.within(stop, ship.range.most)) - found:
            is_near = ship.range.holds(sea.distance(stop, at)) and sea.board.terrain(at).admits(True)
            if is_near and has_line_of_fire(sea, ship, stop, at):
                found.add(at)
    return found


def route(sea: Sea, ship: Ship | None, start: int, end: int) -> Route | None:
    """Turns count. From an empty hex, it sets out on the best heading."""
    steering = steering_for(sea.board, ship is not None and ship.flying)
    field = steering.field(poses_on(end))
    first = ship.pose if ship else min(sorted(poses_on(start)), key=field.left)
    return None if field.left(first) == NO_ROUTE else steering.route(field.course(first))


GEOMETRY = Geometry(threat=threat, route=route, sight=line_of_fire, wake_zone=wake_zone)
