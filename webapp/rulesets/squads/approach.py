"""How far a unit is from a target, by the first of three measures that gives a route."""

from dataclasses import dataclass
from enum import IntEnum

from webapp.engine.words import hexes, move_points
from webapp.hexes.search import NO_ROUTE, Field
from webapp.rulesets.squads.model import Battle, Fighter
from webapp.rulesets.squads.movement import ground_of, hexes_in_range
from webapp.rulesets.squads.targets import Target


class Measure(IntEnum):
    ROUND_UNITS = 0
    THROUGH_UNITS = 1
    DISTANCE = 2


def in_words(measure: Measure, amount: int) -> str:
    return hexes(amount) if measure == Measure.DISTANCE else move_points(amount)


def how_far(way: tuple[Measure, int]) -> str:
    caveat = ["", ", but units bar the way", ", with no route"][way[0]]
    return f"{in_words(*way)} away{caveat}"


@dataclass(frozen=True)
class Approach:
    battle: Battle
    target: Target
    measure: Measure
    field: Field | None

    def left(self, place: int) -> int:
        return self.field.left(place) if self.field else self.battle.distance(place, self.target.at)

    def onward(self, place: int) -> tuple[int, ...]:
        return self.field.onward(place) if self.field else (place,)


def approach(battle: Battle, unit: Fighter, target: Target) -> Approach:
    ground = ground_of(battle, unit)
    is_unit = isinstance(target, Fighter)
    goals = hexes_in_range(battle.board, target.at, unit.range) if is_unit else frozenset({target.at})
    if not ground.connects(unit.at, goals):
        return Approach(battle, target, Measure.DISTANCE, None)
    free = frozenset(goal for goal in goals if goal == unit.at or goal not in battle.by_hex)
    round_units = ground.field(free, frozenset(foe.at for foe in battle.foes_of(unit)))
    if round_units.left(unit.at) != NO_ROUTE:
        return Approach(battle, target, Measure.ROUND_UNITS, round_units)
    return Approach(battle, target, Measure.THROUGH_UNITS, ground.field(goals))


def at_best(battle: Battle, unit: Fighter, target: Target) -> tuple[Measure, int]:
    """No approach can beat this, as every hex costs at least 1."""
    slack = unit.range.most if isinstance(target, Fighter) else 0
    return Measure.ROUND_UNITS, max(0, battle.distance(unit.at, target.at) - slack)
