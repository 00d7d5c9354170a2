"""Each unit keeps its own next waypoint, in a loop."""

from dataclasses import replace

from webapp.hexes.search import CLOSED
from webapp.rulesets.squads.model import Battle, Fighter
from webapp.rulesets.squads.movement import ground_of


def heading_for_next(battle: Battle, unit: Fighter) -> Fighter:
    return replace(unit, waypoint=(unit.waypoint + 1) % len(battle.band_of(unit).waypoints))


def _has_reached(battle: Battle, unit: Fighter, place: int) -> bool:
    is_closed = ground_of(battle, unit).costs[place] == CLOSED or place in battle.by_hex
    return place == unit.at or (is_closed and battle.board.is_adjacent(unit.at, place))


def pass_reached(battle: Battle, unit: Fighter) -> Battle:
    waypoints = battle.band_of(unit).waypoints
    for _ in waypoints:
        if not _has_reached(battle, unit, waypoints[unit.waypoint % len(waypoints)]):
            break
        unit = heading_for_next(battle, unit)
        battle = battle.with_unit(unit)
    return battle
