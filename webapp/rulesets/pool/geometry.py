"""The overlays and the ruler, counted by E13. A hidden hex is closed and out of sight, whatever it holds."""

from webapp.engine import Geometry, Sightline, marks
from webapp.hexes.search import NO_ROUTE, Route
from webapp.rulesets.pool.model import Battle, Fighter
from webapp.rulesets.pool.reach import Actor, tile_name


def threat(battle: Battle, unit: Fighter) -> set[int]:
    actor, found = Actor(battle, unit), set[int]()
    if unit.can_attack and unit.at not in battle.hidden:
        for stop in actor.walk(unit.move_now).spent:
            near = (at for at in battle.board.grid.within(stop, unit.range.most) if at not in found)
            found.update([at for at in near if _could_hold_a_unit(battle, at) and actor.covers(stop, at)])
    return found


def _could_hold_a_unit(battle: Battle, at: int) -> bool:
    return at not in battle.hidden and battle.board.terrain(at).admits(True)


def _actor_on(battle: Battle, at: int, unit: Fighter | None) -> Actor:
    """An empty hex measures as a walker would."""
    return Actor(battle, unit or Fighter(side="player", at=at))


def distance(battle: Battle, start: int, end: int) -> int | None:
    if not battle.hidden.isdisjoint((start, end)):
        return None
    counted = _actor_on(battle, start, battle.by_hex.get(start)).range_between(start, end)
    return None if counted == NO_ROUTE else counted


def route(battle: Battle, unit: Fighter | None, start: int, end: int) -> Route | None:
    if not battle.hidden.isdisjoint((start, end)):
        return None
    actor = _actor_on(battle, start, unit)
    walk = actor.ground.reach(start, NO_ROUTE, actor.blocked - {end})
    return walk.route(end) if end in walk.spent else None


def sight(battle: Battle, start: int, end: int) -> Sightline:
    blocked_by = ""
    if not battle.hidden.isdisjoint((start, end)):
        blocked_by = "a hidden tile"
    elif not _actor_on(battle, start, None).sees(start, end):
        blocked_by = (
            f"the gap between {tile_name(battle, start)} and {tile_name(battle, end)}, which do not touch"
        )
    line = marks.line((start, end), "blocked" if blocked_by else "sight")
    return Sightline(blocked_by, (line,) if start != end else ())


GEOMETRY = Geometry(threat=threat, distance=distance, route=route, sight=sight)
