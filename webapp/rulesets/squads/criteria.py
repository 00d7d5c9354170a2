"""The criteria that several picks share."""

from collections.abc import Callable
from typing import TypeVar

from webapp.engine.picks import Criterion
from webapp.engine.rules import Rule
from webapp.engine.words import hexes, move_points
from webapp.rulesets.squads import rules
from webapp.rulesets.squads.model import Battle, Fighter
from webapp.rulesets.squads.movement import Moves, distance_to_nearest, with_distances

T = TypeVar("T")


def board_order(hex_of: Callable[[T], int]) -> Criterion[T]:
    return Criterion("board order", rules.TIES, hex_of, None)


FIRST_HEX: Criterion[int] = board_order(lambda place: place)


def nearest_to(battle: Battle, origin: int, hex_of: Callable[[T], int], rule: Rule) -> Criterion[T]:
    return Criterion(
        "nearest", rule, lambda it: battle.distance(origin, hex_of(it)), lambda far: f"is {hexes(far)} away"
    )


def cheapest(moves: Moves, rule: Rule) -> Criterion[int]:
    return Criterion("cheapest", rule, moves.stops.__getitem__, lambda cost: f"costs {move_points(cost)}")


def farthest_from_foes(battle: Battle, unit: Fighter, rule: Rule) -> Criterion[int]:
    foes = battle.foes_of(unit)
    horizon = distance_to_nearest(battle, unit.at, foes) + 2 * unit.move
    near = [foe for foe, far in with_distances(battle, unit.at, foes) if far <= horizon]
    return Criterion(
        "farthest from the nearest foe",
        rule,
        lambda place: -distance_to_nearest(battle, place, near),
        lambda far: f"is {hexes(-far)} from the nearest foe",
    )


def outside(threat: set[int], rule: Rule) -> Criterion[int]:
    return Criterion(
        "outside the threat area",
        rule,
        threat.__contains__,
        lambda inside: "could be attacked next turn" if inside else "is out of danger",
    )
