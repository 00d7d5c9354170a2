"""E2, E6, E8: which level comes next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from webapp.engine import Criterion, Pick, pick_best
from webapp.mechanics import Filter, passing
from webapp.rulesets.pool import bags
from webapp.rulesets.pool.keys import LEVELS
from webapp.rulesets.pool.model import Battle, Requirement, rules
from webapp.words import ordinal

_HIGHEST: Criterion[int] = Criterion(
    "highest level", rules.HIGHEST_LEVEL, lambda level: -level, lambda cost: f"costs {-cost} EP"
)


@dataclass(frozen=True)
class Draw:
    pick: Pick[int]
    filters: Sequence[Filter[int]]
    require: Requirement
    chips: Mapping[int, int]
    """How many of each could come out."""

    @property
    def level(self) -> int:
        return self.pick.winner


def paid_from(left: int) -> Filter[int]:
    return Filter(
        rules.HIGHEST_LEVEL,
        lambda level: level <= left,
        lambda level: f"Level {level} costs {level} EP; the pool has {left} left.",
    )


def capped_at(cap: int, nth: int) -> Filter[int]:
    return Filter(
        rules.DELVE,
        lambda level: level <= cap,
        lambda level: (
            f"Level {level} is too high: the challenge scale caps the {ordinal(nth)} enemy at {cap}."
        ),
    )


def supplied(battle: Battle, require: Requirement) -> Filter[int]:
    lack = f"left has {require} at" if require else "is left for"
    return Filter(
        rules.SHORTFALL,
        lambda level: any(bags.drawable(battle, level, require)),
        lambda level: f"No chip {lack} level {level}.",
    )


def requirements(battle: Battle, require: Requirement) -> list[Requirement]:
    """Ordinary draws fill a shortfall only once no level has a match."""
    return [require, Requirement()] if battle.pool.fill_shortfall else [require]


def next_draw(battle: Battle, limits: Sequence[Filter[int]], require: Requirement) -> Draw | None:
    for wanted in requirements(battle, require):
        filters = [*limits, supplied(battle, wanted)]
        if levels := passing(LEVELS, filters):
            pick = pick_best(levels, [_HIGHEST], lambda level: f"level {level}")
            return Draw(pick, filters, wanted, dict(bags.drawable(battle, pick.winner, wanted)))
    return None
