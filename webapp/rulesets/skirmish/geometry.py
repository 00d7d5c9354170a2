"""Threat, routes and sight, for the overlays and the ruler."""

from dataclasses import replace
from itertools import takewhile

from webapp.engine import Geometry, Sightline, centre_to_centre, marks, over_terrain
from webapp.hexes.search import Route
from webapp.rulesets.skirmish.model import Fighter, Skirmish, SkirmishTurn
from webapp.rulesets.skirmish.movement import Mover
from webapp.rulesets.skirmish.rows import acting_order
from webapp.rulesets.skirmish.shooting import covers, why_no_shot


def threat(game: Skirmish, unit: Fighter) -> set[int]:
    """A shot from where it stands, or a melee after its move. A foe may stack on those who act after it."""
    if not unit.can_attack or unit.why_unable("skips-turn"):
        return set()
    earlier = takewhile(lambda foe: foe.id != unit.id, acting_order(game))
    mover = Mover(replace(game, turn=SkirmishTurn(done=tuple(foe.id for foe in earlier))), unit)
    board = game.board
    struck = {near for stop in mover.stops for near in board.links[stop]}
    in_range = () if why_no_shot(mover) else board.grid.within(unit.at, unit.range.most)
    shot = {place for place in in_range if covers(mover, unit.at, place)}
    return {place for place in struck | shot if board.terrain(place).admits(flying=True)}


def route(game: Skirmish, unit: Fighter | None, start: int, end: int) -> Route | None:
    """K11, K12, K16: the other side blocks a walk, and a flier flies if one move on foot falls short."""
    if unit is None:
        return over_terrain(game, None, start, end)
    walk = over_terrain(game, None, start, end, Mover(game, unit).barred(flying=False) - {end})
    if not unit.flying or (walk and walk.cost <= unit.move):
        return walk
    return over_terrain(game, unit, start, end)


def sight(game: Skirmish, start: int, end: int) -> Sightline:
    """K16: nothing sees into a Dome or out of one."""
    dome = next((place for place in (end, start) if game.is_dome(place)), None)
    if dome is None or start == end:
        return centre_to_centre(game, start, end)
    drawn = (marks.outline([dome], "blocker"), marks.line((start, end), "blocked"))
    return Sightline(f"the Dome on {game.hex_name(dome)}", drawn)


GEOMETRY = Geometry(threat=threat, route=route, sight=sight)
