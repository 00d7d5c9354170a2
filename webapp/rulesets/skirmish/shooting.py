"""What a unit can shoot at."""

from webapp.engine import Unfit
from webapp.hexes.sight import is_in_sight
from webapp.rulesets.skirmish.movement import Mover

NO_RANGED_WEAPON = Unfit("It has no ranged weapon")
IN_A_DOME = Unfit("It is in a Dome, and must leave")


def covers(mover: Mover, start: int, end: int) -> bool:
    game = mover.game
    return mover.unit.range.holds(game.distance(start, end)) and is_in_sight(game.board, start, end)


def why_no_shot(mover: Mover) -> Unfit | None:
    if mover.unit.range.most < 2:
        return NO_RANGED_WEAPON
    if why := mover.unit.why_unable("cannot-attack"):
        return Unfit(why)
    return IN_A_DOME if mover.game.is_dome(mover.unit.at) else None
